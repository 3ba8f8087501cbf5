#include "render/realtime/reconstruction.hpp"

#include <array>
#include <cmath>

namespace luxel::render {
namespace {

constexpr std::array filter_steps{1, 2, 4, 8, 16};
// A step blurs a penumbra this many times as wide, which widens it by about a tenth.
constexpr float steps_in_a_penumbra = 3.0F;
constexpr float frames_alike_under_reuse = 2.0F;

/// The passes of one signal.
struct Reconstruction {
    const Stage& stage;
    const Frame& frame;
    const SignalBuffers& signal;
    std::uint32_t restart;

    void accumulate(gpu::Pass pass) const {
        const std::uint32_t number = frame.number();
        const Interval& interval = frame.interval;
        stage.view().bind(pass);
        frame.bind_reprojection(pass);
        pass.set("temporal",
                 shared::TemporalPass{
                     .samples = pass.read(signal.samples),
                     .g_buffer = pass.read(signal.g_buffer.now(number)),
                     .last_g_buffer = pass.read(signal.g_buffer.last(number)),
                     .last_light = pass.read(signal.light.last(number)),
                     .changes = pass.read(frame.buffers.changes),
                     .edited_bricks =
                         pass.read(frame.lists, std::span(interval.moved_instances).size_bytes()),
                     .light = pass.write(signal.light.now(number)),
                     .motion = pass.write(signal.motion),
                     .lobes = write_if_kept(pass, signal.lobes),
                     .brick_mask = interval.brick_mask,
                     .edited_count = static_cast<std::uint32_t>(interval.edited_bricks.size()),
                     .restart = restart,
                     .patches_in_a_row = frame.patches_in_a_row(),
                     .frame = number});
        pass.launch(tiled_threads(frame.buffers.size));
    }

    void filter_step(gpu::Pass pass, int step, const gpu::Buffer& source,
                     const gpu::Buffer& target) const {
        // As a still picture converges, its penumbrae need less and less blur.
        const float sharpening =
            std::pow(1.0F + (static_cast<float>(frame.still_frames) / 4.0F), 0.25F);
        const bool is_resampled = &signal == &frame.buffers.diffuse && frame.buffers.receivers;
        stage.view().bind(pass);
        pass.set("filter",
                 shared::FilterPass{
                     .g_buffer = pass.read(signal.g_buffer.now(frame.number())),
                     .lobes = pass.read(signal.lobes),
                     .source = pass.read(source),
                     .target = pass.write(target),
                     .step = step,
                     .least_penumbra =
                         std::sqrt(steps_in_a_penumbra * sharpening * static_cast<float>(step)),
                     .reuse_correlation = is_resampled ? frames_alike_under_reuse : 1.0F});
        pass.launch(tiled_threads(frame.buffers.size));
    }

    /// Returns the buffer that holds the filtered light. The history stays unfiltered.
    [[nodiscard]] gpu::Buffer filter(const Steps& steps, const FramePipelines& pipelines) const {
        const std::uint32_t number = frame.number();
        gpu::Buffer source = signal.light.now(number);
        std::array targets{signal.light.last(number), signal.g_buffer.last(number)};
        for (const int step : filter_steps) {
            const gpu::Pipeline& pipeline = step == 1 ? *pipelines.first_filter : *pipelines.filter;
            steps.record([&](gpu::Commands& commands) {
                filter_step(commands.pass("filter", pipeline), step, source, targets[0]);
            });
            source = targets[0];
            std::swap(targets[0], targets[1]);
        }
        return source;
    }

    void anti_alias(gpu::Pass pass, const gpu::Buffer& light) const {
        const std::uint32_t number = frame.number();
        const FrameBuffers& buffers = frame.buffers;
        const RenderSettings& settings = stage.settings();
        const Interval& interval = frame.interval;
        stage.view().bind(pass);
        pass.set(
            "anti_alias",
            shared::AntiAliasPass{
                .samples = pass.read(signal.samples),
                .emission = pass.read(signal.emission),
                .g_buffer = pass.read(signal.g_buffer.now(number)),
                .light = pass.read(light),
                .motion = pass.read(signal.motion),
                .changes = pass.read(buffers.changes),
                .last_colors = pass.read(signal.colors.last(number)),
                .colors = pass.write(signal.colors.now(number)),
                .layers = pass.read(buffers.layers),
                .last_layer_means = pass.read(buffers.layer_means.last(number)),
                .layer_means = write_if_kept(pass, buffers.layer_means.now(number)),
                .sun_color = sun_color(frame.moment.environment),
                .within_pixel = frame.moment.lattice.within_pixel,
                .restarts = restart != shared::restart_none,
                .is_still =
                    interval.reprojection.camera_has_moved == 0 && !interval.surfaces_have_changed,
                .patches_in_a_row = frame.patches_in_a_row(),
                .interpolates = settings.anti_aliasing && settings.denoiser == Denoiser::native,
                .is_specular = &signal == &buffers.specular,
                .frame = number});
        pass.launch(tiled_threads(buffers.size));
    }

    void record(const Steps& steps, const FramePipelines& pipelines) const {
        steps.record([&](gpu::Commands& commands) {
            accumulate(commands.pass("temporal", *pipelines.temporal));
        });
        const gpu::Buffer light = pipelines.filter != nullptr ? filter(steps, pipelines)
                                                              : signal.light.now(frame.number());
        steps.record([&](gpu::Commands& commands) {
            anti_alias(commands.pass("anti-aliasing", *pipelines.anti_alias), light);
        });
    }
};

} // namespace

void record_reconstruction(const Steps& steps, const FramePipelines& pipelines, const Stage& stage,
                           const Frame& frame) {
    Reconstruction{stage, frame, frame.buffers.diffuse, frame.restart}.record(steps, pipelines);
    if (frame.buffers.specular) {
        const std::uint32_t restart = frame.specular_is_new ? shared::restart_start : frame.restart;
        Reconstruction{stage, frame, frame.buffers.specular, restart}.record(steps, pipelines);
    }
}

} // namespace luxel::render
