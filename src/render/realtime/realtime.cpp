#include "render/realtime/realtime.hpp"

#include "luxel/error.hpp"
#include "render/pixel_runs.hpp"
#include "scene/changes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace luxel::render {
namespace {

static_assert(static_cast<std::uint32_t>(Restart::camera_cut) == shared::restart_cut);

// Room for the lists of any ordinary edit, since an allocation would delay its frame.
constexpr std::uint64_t usual_list_bytes = 16384;

gpu::Buffer create_lists(gpu::Device& device, std::uint64_t bytes) {
    return device.create_buffer(
        bytes, {"a frame's changes", gpu::Category::staging, gpu::Memory::parameters});
}

Image first_channel(const Image& image) {
    Image single(image.width, image.height, 1);
    for (std::size_t pixel = 0; pixel < single.values.size(); ++pixel) {
        single.values[pixel] = image.values[pixel * image.channels];
    }
    return single;
}

} // namespace

Realtime::Realtime(gpu::Device& device, const TracerSettings& tracer,
                   const RenderSettings& settings)
    : device_(&device), tracer_(tracer), buffers_(device, settings) {
    std::ranges::generate(lists_, [&] { return create_lists(device, usual_list_bytes); });
}

const Realtime::Showing& Realtime::showing() const {
    if (!showing_) {
        throw std::logic_error("a profile is used before it is shown a stage");
    }
    return *showing_;
}

const Moment& Realtime::last_moment() const {
    if (!last_) {
        throw InputError("the renderer has no frame yet");
    }
    return *last_;
}

void Realtime::show(const Stage& stage, bool is_cut) {
    if (stage.has_emitters()) {
        buffers_.make_room_for_emission(*device_);
    }
    const FramePipelines pipelines(*device_, stage);
    if (primary_) {
        primary_->follow(*device_, stage);
    } else {
        primary_.emplace(*device_, stage, tracer_);
    }
    showing_ = {stage, pipelines};
    is_cut_ = is_cut_ || is_cut;
}

std::uint32_t Realtime::reason_to_restart() const {
    const Stage& stage = showing().stage;
    if (!last_ || !scene::is_same_world(*last_->snapshot, stage.scene().snapshot())) {
        return shared::restart_start;
    }
    const bool is_cut = is_cut_ || last_->camera.projection != stage.settings().camera.projection;
    return is_cut ? shared::restart_cut : shared::restart_none;
}

gpu::Buffer Realtime::store_lists(const Interval& interval) {
    const auto motions = std::as_bytes(std::span(interval.moved_instances));
    const auto bricks = std::as_bytes(std::span(interval.edited_bricks));
    gpu::Buffer& lists = lists_.at(stats_.samples % lists_.size());
    // Lavapipe reads the entry after the last.
    const std::uint64_t bytes = motions.size() + bricks.size() + sizeof(shared::InstanceMotion);
    if (lists.size() < bytes) {
        try {
            lists = create_lists(*device_, std::bit_ceil(bytes));
        } catch (const BudgetError&) {
            return {};
        }
    }
    std::ranges::copy(bricks, std::ranges::copy(motions, lists.mapped().begin()).out);
    return lists;
}

void Realtime::queue_frame() {
    const Stage& stage = showing().stage;
    const FramePipelines& pipelines = showing().pipelines;
    std::uint32_t restart = reason_to_restart();
    const std::uint32_t frames_since_restart =
        restart == shared::restart_none ? frames_since_restart_ + 1 : 0;
    Moment moment(stage, stats_.samples, frames_since_restart);
    Interval interval =
        restart == shared::restart_none ? Interval(last_moment(), moment) : Interval();
    const gpu::Buffer lists = store_lists(interval);
    if (!lists) {
        interval = {};
        restart = shared::restart_edit;
    }
    const bool is_still = restart == shared::restart_none && !interval.light_has_changed &&
                          interval.parameters.camera_has_moved == 0;
    const std::uint32_t still_frames = is_still ? still_frames_ + 1 : 0;

    // Probes share the frame's submission, so whatever may submit work is done first.
    std::optional<Stage> probed;
    if (interval.light_has_changed) {
        probed = stage.seen_with(*device_, last_moment().camera, moment.environment);
    }

    FrameBuffers buffers = buffers_;
    std::swap(buffers.now, buffers.last);
    gpu::Submission submission = device_->submit([&](gpu::Commands& commands) {
        if (probed) {
            record_probes(commands, pipelines, *probed, buffers, last_moment());
        }
        record_frame(
            commands, pipelines,
            {stage, buffers, primary_.value(), moment, interval, lists, restart, still_frames});
    });
    queued_.push_back({std::move(submission), moment.snapshot->version});
    last_ = std::move(moment);
    buffers_ = std::move(buffers);
    frames_since_restart_ = frames_since_restart;
    still_frames_ = still_frames;
    is_cut_ = false;
    ++stats_.samples;
    if (queued_.size() > gpu::frames_in_flight) {
        std::ignore = finish_frame();
    }
}

FrameStats Realtime::finish_frame() {
    if (queued_.empty()) {
        throw InputError("no frame is queued");
    }
    const Queued oldest = queued_.front();
    queued_.pop_front();
    const gpu::SubmissionResult& result = device_->wait(oldest.submission);
    add_times(stats_, result);
    return {result.seconds, result.pass_seconds, oldest.scene_version};
}

void Realtime::render(std::uint32_t frames, const ProgressCallback& progress) {
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        queue_frame();
        if (progress && !progress(static_cast<double>(frame + 1) / frames)) {
            break;
        }
    }
    while (!queued_.empty()) {
        std::ignore = finish_frame();
    }
}

void Realtime::record_read_out(gpu::Commands& commands, shared::ReadOutPass subject,
                               const gpu::Buffer& output) const {
    const Stage& stage = showing().stage;
    gpu::Pass pass = commands.pass("read-out", stage.image_pipeline(*device_, "read_out"));
    subject.samples = pass.read(buffers_.samples);
    subject.g_buffer = pass.read(buffers_.now.g_buffer);
    subject.light = pass.read(buffers_.now.light);
    subject.motion = pass.read(buffers_.motion);
    subject.colors = pass.read(buffers_.now.colors);
    subject.layer_means = pass.read(buffers_.now.layer_means);
    subject.values = subject.guides = pass.write(output);
    stage.view().bind(pass);
    pass.set("read_out", subject);
    pass.launch(subject.pixel_count);
}

gpu::Buffer Realtime::read_out(std::uint32_t subject) {
    const glm::uvec2 size = last_moment().lattice.size;
    device_->submit([&](gpu::Commands& commands) {
        record_read_out(commands, {.subject = subject, .pixel_count = size.x * size.y},
                        buffers_.last.light);
    });
    return buffers_.last.light;
}

gpu::Buffer Realtime::radiance() {
    return read_out(shared::reads_color);
}

Image Realtime::aov(Aov which) {
    const RenderSettings& settings = showing().stage.settings();
    const auto read = [&](std::uint32_t subject) {
        return read_image(*device_, read_out(subject), settings);
    };
    switch (which) {
    case Aov::motion:
        return read(shared::reads_motion);
    case Aov::age:
        return first_channel(read(shared::reads_age));
    case Aov::restart:
        return first_channel(read(shared::reads_restart));
    default:
        return read(shared::reads_layer + layer_of(which, settings));
    }
}

void Realtime::visit_surfaces(const SurfaceVisitor& visit) {
    const Stage& stage = showing().stage;
    if (stage.settings().anti_aliasing) {
        // The G-buffer's rays then miss the pixels' centres.
        trace_guides(*device_, stage, visit);
        return;
    }
    const Moment& moment = last_moment();
    read_pixel_runs<shared::Guide>(
        *device_, buffers_.size.x * buffers_.size.y,
        [&](gpu::Commands& commands, const PixelRun& run) {
            record_read_out(commands,
                            {.subject = shared::reads_guide,
                             .first_pixel = run.first,
                             .pixel_count = run.count},
                            run.output);
        },
        [&](const shared::Guide& guide) { visit(decode(guide, moment.numbering)); });
}

RenderStats Realtime::stats() {
    RenderStats stats = stats_;
    stats.rays = counted_rays(*device_, buffers_.counters);
    return stats;
}

} // namespace luxel::render
