#include "render/realtime/frame.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace luxel::render {
namespace {

constexpr std::array filter_steps{1, 2, 4, 8, 16};
// A step blurs a penumbra this many times as wide, which widens it by about a tenth.
constexpr float steps_in_a_penumbra = 3.0F;

/// For a buffer that some settings do without.
gpu::Address write_if_kept(gpu::Pass& pass, const gpu::Buffer& buffer) {
    return buffer ? pass.write(buffer) : pass.read(buffer);
}

glm::vec3 sun_color(const Stage& stage) {
    const auto& sun = stage.settings().environment.sun;
    const float sum = sun ? sun->irradiance.r + sun->irradiance.g + sun->irradiance.b : 0.0F;
    return sum > 0.0F ? 3.0F * sun->irradiance / sum : glm::vec3(1.0F);
}

void trace_lighting(gpu::Pass pass, const Stage& stage, const FrameBuffers& buffers,
                    const shared::Lattice& lattice, const gpu::Buffer& samples) {
    stage.bind(pass);
    pass.set("lighting", shared::LightingPass{.counters = pass.write(buffers.counters),
                                              .samples = pass.write(samples),
                                              .g_buffer = pass.write(buffers.now.g_buffer),
                                              .emission = write_if_kept(pass, buffers.emission),
                                              .layers = write_if_kept(pass, buffers.layers),
                                              .lattice = lattice,
                                              .sun_color = sun_color(stage)});
    pass.launch(std::min(tiled_threads(lattice.size), most_path_threads));
}

/// Zero if the probes have not run.
std::uint32_t patches_in_a_row(const FramePlan& plan) {
    return plan.interval.light_has_changed ? plan.buffers.patch_count.x : 0;
}

void accumulate(gpu::Pass pass, const FramePlan& plan) {
    const FrameBuffers& buffers = plan.buffers;
    shared::TemporalPass temporal = plan.interval.parameters;
    temporal.counters = pass.write(buffers.counters);
    temporal.samples = pass.read(buffers.samples);
    temporal.g_buffer = pass.read(buffers.now.g_buffer);
    temporal.last_g_buffer = pass.read(buffers.last.g_buffer);
    temporal.last_light = pass.read(buffers.last.light);
    temporal.changes = pass.read(buffers.changes);
    temporal.moved_instances = pass.read(plan.lists);
    temporal.edited_bricks =
        pass.read(plan.lists, std::span(plan.interval.moved_instances).size_bytes());
    temporal.light = pass.write(buffers.now.light);
    temporal.motion = pass.write(buffers.motion);
    temporal.restart = plan.restart;
    temporal.patches_in_a_row = patches_in_a_row(plan);
    temporal.frame = plan.moment.lattice.frame;
    plan.stage.view().bind(pass);
    pass.set("temporal", temporal);
    pass.launch(tiled_threads(buffers.size));
}

/// Returns the buffer that holds the filtered light. The history stays unfiltered.
gpu::Buffer filter(gpu::Commands& commands, const gpu::Pipeline& pipeline, const FramePlan& plan) {
    const FrameBuffers& buffers = plan.buffers;
    // As a still picture converges, its penumbrae need less and less blur.
    const float sharpening = std::pow(1.0F + (static_cast<float>(plan.still_frames) / 4.0F), 0.25F);
    gpu::Buffer source = buffers.now.light;
    std::array targets{buffers.last.light, buffers.last.g_buffer};
    for (const int step : filter_steps) {
        gpu::Pass pass = commands.pass("filter", pipeline);
        plan.stage.view().bind(pass);
        pass.set("filter",
                 shared::FilterPass{.g_buffer = pass.read(buffers.now.g_buffer),
                                    .source = pass.read(source),
                                    .target = pass.write(targets[0]),
                                    .step = step,
                                    .least_penumbra = std::sqrt(steps_in_a_penumbra * sharpening *
                                                                static_cast<float>(step))});
        pass.launch(tiled_threads(buffers.size));
        source = targets[0];
        std::swap(targets[0], targets[1]);
    }
    return source;
}

void anti_alias(gpu::Pass pass, const FramePlan& plan, const gpu::Buffer& light) {
    const FrameBuffers& buffers = plan.buffers;
    const RenderSettings& settings = plan.stage.settings();
    const Interval& interval = plan.interval;
    plan.stage.view().bind(pass);
    pass.set("anti_alias",
             shared::AntiAliasPass{.samples = pass.read(buffers.samples),
                                   .emission = pass.read(buffers.emission),
                                   .g_buffer = pass.read(buffers.now.g_buffer),
                                   .light = pass.read(light),
                                   .motion = pass.read(buffers.motion),
                                   .changes = pass.read(buffers.changes),
                                   .last_colors = pass.read(buffers.last.colors),
                                   .colors = pass.write(buffers.now.colors),
                                   .layers = pass.read(buffers.layers),
                                   .last_layer_means = pass.read(buffers.last.layer_means),
                                   .layer_means = write_if_kept(pass, buffers.now.layer_means),
                                   .sun_color = sun_color(plan.stage),
                                   .within_pixel = plan.moment.lattice.within_pixel,
                                   .restarts = plan.restart != shared::restart_none,
                                   .is_still = interval.parameters.camera_has_moved == 0 &&
                                               !interval.surfaces_have_changed,
                                   .patches_in_a_row = patches_in_a_row(plan),
                                   .interpolates = settings.anti_aliasing &&
                                                   settings.denoiser == Denoiser::native,
                                   .frame = plan.moment.lattice.frame});
    pass.launch(tiled_threads(buffers.size));
}

} // namespace

FramePipelines::FramePipelines(gpu::Device& device, const Stage& stage)
    : probes(&stage.pipeline(device, "primary")), lighting(&stage.pipeline(device, "lighting")),
      tally(&stage.image_pipeline(device, "tally")),
      change(&stage.image_pipeline(device, "change")),
      temporal(&stage.image_pipeline(device, "temporal")),
      filter(&stage.image_pipeline(device, "filter")),
      anti_alias(&stage.image_pipeline(device, "anti_alias")) {}

void record_probes(gpu::Commands& commands, const FramePipelines& pipelines, const Stage& stage,
                   const FrameBuffers& buffers, const Moment& last) {
    shared::Lattice lattice = last.lattice;
    lattice.size = buffers.probe_count;
    lattice.spacing = shared::probe_spacing;
    trace_primary(commands.pass("change", *pipelines.probes), stage, lattice, buffers.probes);
    trace_lighting(commands.pass("change", *pipelines.lighting), stage, buffers, lattice,
                   buffers.probes);

    for (const gpu::Pipeline* pipeline : {pipelines.tally, pipelines.change}) {
        gpu::Pass pass = commands.pass("change", *pipeline);
        stage.view().bind(pass);
        pass.set("change", shared::ChangePass{.counters = pass.write(buffers.counters),
                                              .samples = pass.read(buffers.samples),
                                              .probes = pass.read(buffers.probes),
                                              .tallies = pass.write(buffers.tallies),
                                              .changes = pass.write(buffers.changes),
                                              .probe_count = buffers.probe_count,
                                              .patch_count = buffers.patch_count});
        pass.launch(buffers.patch_count.x * buffers.patch_count.y);
    }
}

void record_frame(gpu::Commands& commands, const FramePipelines& pipelines, const FramePlan& plan) {
    const FrameBuffers& buffers = plan.buffers;
    plan.primary.record(commands, plan.stage, plan.moment.lattice, buffers.samples);
    trace_lighting(commands.pass("lighting", *pipelines.lighting), plan.stage, buffers,
                   plan.moment.lattice, buffers.samples);
    accumulate(commands.pass("temporal", *pipelines.temporal), plan);
    const gpu::Buffer light = plan.stage.settings().denoiser == Denoiser::native
                                  ? filter(commands, *pipelines.filter, plan)
                                  : buffers.now.light;
    anti_alias(commands.pass("anti-aliasing", *pipelines.anti_alias), plan, light);
}

} // namespace luxel::render
