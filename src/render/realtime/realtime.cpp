#include "render/realtime/realtime.hpp"

#include "luxel/error.hpp"
#include "render/pixel_runs.hpp"
#include "render/realtime/reconstruction.hpp"
#include "render/realtime/sampling.hpp"
#include "scene/changes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace luxel::render {
namespace {

static_assert(static_cast<std::uint32_t>(Restart::camera_cut) == shared::restart_cut);

// Room for the lists of any ordinary edit, since an allocation would delay its frame.
constexpr std::uint64_t usual_list_bytes = 16384;
// The next frame may look from the sky into glass, so the pace is believed only up to this many
// times the first. On a discrete GPU at the usual bounces, that holds 3840 by 2160.
constexpr double most_growth = 72.0;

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
    : device_(&device), tracer_(tracer), buffers_(device, settings),
      pacer_(settings.bounces + settings.smooth_bounces,
             device.info().kind == DeviceKind::discrete) {
    std::ranges::generate(lists_, [&] { return create_lists(device, usual_list_bytes); });
}

const Realtime::Showing& Realtime::showing() const {
    if (!showing_) {
        throw std::logic_error("a profile is used before it is shown a stage");
    }
    return *showing_;
}

const Frame& Realtime::last_frame() const {
    if (!last_) {
        throw InputError("the renderer has no frame yet");
    }
    return *last_;
}

void Realtime::show(const Stage& stage, bool is_cut) {
    FrameBuffers buffers = buffers_.fitted_to(*device_, Features(stage));
    if (buffers.foreign_colors && !guides_) {
        guides_.emplace(*device_, buffers.size);
    }
    const FramePipelines pipelines(*device_, stage);
    if (primary_) {
        primary_->follow(*device_, stage);
    } else {
        primary_.emplace(*device_, stage, tracer_);
    }
    showing_ = {stage, pipelines};
    buffers_ = std::move(buffers);
    is_cut_ = is_cut_ || is_cut;
}

std::uint32_t Realtime::reason_to_restart() const {
    const Stage& stage = showing().stage;
    if (!last_ || !scene::is_same_world(*last_->moment.snapshot, stage.scene().snapshot())) {
        return shared::restart_start;
    }
    const bool is_cut =
        is_cut_ || last_->moment.camera.projection != stage.settings().camera.projection;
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

Frame Realtime::plan_frame() {
    const std::uint32_t restart = reason_to_restart();
    const bool goes_on = restart == shared::restart_none;
    const Moment moment(showing().stage, stats_.samples,
                        goes_on ? last_frame().moment.frames_since_restart + 1 : 0);
    Frame frame{.moment = moment,
                .buffers = buffers_,
                .interval = goes_on ? Interval(last_frame().moment, moment) : Interval(moment),
                .restart = restart};
    frame.lists = store_lists(frame.interval);
    if (!frame.lists || frame.interval.lamps_have_changed) {
        frame.interval = Interval(moment);
        frame.restart = shared::restart_edit;
    }
    if (frame.restart == shared::restart_none) {
        const Frame& last = last_frame();
        frame.specular_is_new =
            buffers_.specular.samples.allocation() != last.buffers.specular.samples.allocation();
        const bool is_still =
            !frame.interval.light_has_changed && frame.interval.reprojection.camera_has_moved == 0;
        frame.still_frames = is_still ? last.still_frames + 1 : 0;
    }
    return frame;
}

Realtime::Queued Realtime::submit(const std::function<void(const Steps&)>& record_frame) {
    const std::uint32_t places = tiled_threads(buffers_.size);
    Queued queued{.longest_run = std::min(pacer_.paths_within(most_growth), places)};
    const auto submit_step = [&](const Steps::Step& step) {
        queued.submissions.push_back(device_->submit(step));
    };
    if (queued.longest_run < places) {
        record_frame({submit_step, queued.longest_run});
    } else {
        submit_step([&](gpu::Commands& commands) {
            record_frame({[&](const Steps::Step& step) { step(commands); }, places});
        });
    }
    return queued;
}

void Realtime::queue_frame() {
    const Stage& stage = showing().stage;
    const FramePipelines& pipelines = showing().pipelines;
    const bool is_foreign = static_cast<bool>(buffers_.foreign_colors);
    if (is_foreign && !denoiser_) {
        throw InputError("Denoiser::host needs a call of set_denoiser");
    }
    Frame frame = plan_frame();

    // The passes may share one submission, so whatever may submit work is done first.
    std::optional<Stage> probed;
    if (frame.interval.light_has_changed && (!is_foreign || buffers_.receivers)) {
        probed = stage.seen_with(*device_, last_frame().moment.camera, frame.moment.environment);
    }
    const gpu::Pipeline* guiding = is_foreign ? &guide_pipeline(*device_, stage) : nullptr;

    Queued queued = submit([&](const Steps& steps) {
        if (probed) {
            record_probes(steps, pipelines, primary_.value(), *probed, frame, last_frame().moment);
        }
        record_sampling(steps, pipelines, primary_.value(), stage, frame);
        if (is_foreign) {
            steps.record([&](gpu::Commands& commands) {
                record_guides(commands.pass("guides", *guiding), stage, frame, guides_.value());
                denoiser_(commands, guides_.value(), facts_of(frame), buffers_.foreign_colors);
            });
        } else {
            record_reconstruction(steps, pipelines, stage, frame);
        }
    });
    queued.scene_version = frame.moment.snapshot->version;
    queued_.push_back(std::move(queued));
    last_ = std::move(frame);
    guides_are_filled_ = is_foreign;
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
    const Queued oldest = std::move(queued_.front());
    queued_.pop_front();
    FrameStats frame{.scene_version = oldest.scene_version};
    double longest_run_seconds = 0.0;
    for (const gpu::Submission& submission : oldest.submissions) {
        const gpu::SubmissionResult& result = device_->wait(submission);
        add_times(stats_, result);
        frame.seconds += result.seconds;
        for (const auto& [name, seconds] : result.pass_seconds) {
            frame.pass_seconds[name] += seconds;
        }
        if (result.pass_seconds.contains(lighting_pass)) {
            longest_run_seconds = std::max(longest_run_seconds, result.seconds);
        }
    }
    pacer_.observe(oldest.longest_run, longest_run_seconds);
    return frame;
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

void Realtime::set_denoiser(ForeignDenoiser denoiser) {
    denoiser_ = std::move(denoiser);
}

bool Realtime::can_give_guides() const {
    return guides_are_filled_ ||
           last_frame().moment.snapshot == showing().stage.scene().shared_snapshot();
}

const GuideBuffers& Realtime::guides() {
    const Frame& frame = last_frame();
    if (!can_give_guides()) {
        throw InputError("the scene has changed since the last frame, so its guides are lost");
    }
    if (!guides_) {
        guides_.emplace(*device_, buffers_.size);
    }
    if (!guides_are_filled_) {
        const Stage stage =
            showing().stage.seen_with(*device_, frame.moment.camera, frame.moment.environment);
        const gpu::Pipeline& pipeline = guide_pipeline(*device_, stage);
        device_->submit([&](gpu::Commands& commands) {
            record_guides(commands.pass("guides", pipeline), stage, frame, guides_.value());
        });
        guides_are_filled_ = true;
    }
    return *guides_;
}

FrameFacts Realtime::last_facts() const {
    return facts_of(last_frame());
}

const gpu::Pipeline& Realtime::read_out_pipeline() const {
    const gpu::Constants signals{
        {"has_specular_signal", static_cast<bool>(last_frame().buffers.specular)}};
    return gpu::compiled(showing().stage.image_pipeline(*device_, "read_out", signals));
}

void Realtime::record_read_out(gpu::Pass pass, shared::ReadOutPass subject,
                               const gpu::Buffer& output) const {
    const Stage& stage = showing().stage;
    const FrameBuffers& buffers = last_frame().buffers;
    const std::uint32_t number = last_frame().number();
    subject.samples = pass.read(buffers.diffuse.samples);
    subject.g_buffer = pass.read(buffers.diffuse.g_buffer.now(number));
    subject.light = pass.read(buffers.diffuse.light.now(number));
    subject.motion = pass.read(buffers.diffuse.motion);
    subject.colors = pass.read(buffers.diffuse.colors.now(number));
    subject.specular_colors = pass.read(buffers.specular.colors.now(number));
    subject.foreign_colors = pass.read(buffers.foreign_colors);
    subject.layer_means = pass.read(buffers.layer_means.now(number));
    subject.values = subject.guides = pass.write(output);
    stage.view().bind(pass);
    pass.set("read_out", subject);
    pass.launch(subject.pixel_count);
}

gpu::Buffer Realtime::read_out(std::uint32_t subject) {
    const FrameBuffers& buffers = last_frame().buffers;
    if (buffers.foreign_colors && subject != shared::reads_foreign_color) {
        throw InputError("under a host's denoiser there is no history for that AOV to come from");
    }
    gpu::Buffer output = buffers.foreign_colors ? buffers.foreign_picture
                                                : buffers.diffuse.light.last(last_frame().number());
    const gpu::Pipeline& pipeline = read_out_pipeline();
    device_->submit([&](gpu::Commands& commands) {
        record_read_out(commands.pass("read-out", pipeline),
                        {.subject = subject, .pixel_count = buffers.size.x * buffers.size.y},
                        output);
    });
    return output;
}

gpu::Buffer Realtime::radiance() {
    return read_out(buffers_.foreign_colors ? shared::reads_foreign_color : shared::reads_color);
}

Image Realtime::aov(Aov which) {
    const RenderSettings& settings = showing().stage.settings();
    const auto read = [&](std::uint32_t subject) {
        return read_image(*device_, read_out(subject), settings);
    };
    // Our own motion vectors follow what glass and mirrors show.
    const bool takes_own_motion =
        buffers_.diffuse.motion && (!last_frame().buffers.specular || !can_give_guides());
    if (which >= Aov::noisy || (which == Aov::motion && !takes_own_motion)) {
        return read_guide(*device_, guides(), buffers_.size, which);
    }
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
    if (stage.settings().anti_aliasing || last_frame().buffers.specular) {
        // The G-buffer's rays then miss the pixels' centres, or go on through glass.
        trace_guides(*device_, stage, visit);
        return;
    }
    const Moment& moment = last_frame().moment;
    const gpu::Pipeline& pipeline = read_out_pipeline();
    read_pixel_runs<shared::Guide>(
        *device_, buffers_.size.x * buffers_.size.y,
        [&](gpu::Commands& commands, const PixelRun& run) {
            record_read_out(commands.pass("read-out", pipeline),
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
