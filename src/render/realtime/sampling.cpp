#include "render/realtime/sampling.hpp"

#include <algorithm>
#include <string_view>

namespace luxel::render {
namespace {

void trace_run(gpu::Pass pass, const Stage& stage, const Frame& frame,
               const shared::Lattice& lattice, std::uint32_t first, std::uint32_t end) {
    const FrameBuffers& buffers = frame.buffers;
    const auto images = [&](SignalBuffers signal) {
        signal.samples = lattice.spacing == 1 ? signal.samples : signal.probes;
        return frame.images_of(pass, signal);
    };
    const auto fresh = [&](const PingPong& pair) {
        return write_if_kept(pass, pair.now(frame.number()));
    };
    stage.bind(pass);
    pass.set("lighting",
             shared::LightingPass{.counters = pass.write(buffers.counters),
                                  .diffuse = images(buffers.diffuse),
                                  .specular = images(buffers.specular),
                                  .witnesses = write_if_kept(pass, buffers.witnesses),
                                  .receivers = fresh(buffers.receivers),
                                  .direct_reservoirs = fresh(buffers.direct_reservoirs),
                                  .indirect_reservoirs = fresh(buffers.indirect_reservoirs),
                                  .layers = write_if_kept(pass, buffers.layers),
                                  .lattice = lattice,
                                  .sun_color = sun_color(frame.moment.environment),
                                  .first_place = first,
                                  .end_place = end});
    pass.launch(std::min(end - first, most_path_threads));
}

void close_count(gpu::Pass pass, const FrameBuffers& buffers) {
    pass.set("count", shared::CountPass{pass.write(buffers.counters)});
    pass.launch(1);
}

/// Leaves the last run's count open.
void trace_lighting(const Steps& steps, std::string_view name, const FramePipelines& pipelines,
                    const Stage& stage, const Frame& frame, const shared::Lattice& lattice) {
    const std::uint32_t places = tiled_threads(lattice.size);
    for (std::uint32_t first = 0; first < places; first += steps.longest_run) {
        steps.record([&](gpu::Commands& commands) {
            if (first > 0) {
                close_count(commands.pass(name, *pipelines.close_count), frame.buffers);
            }
            trace_run(commands.pass(name, *pipelines.lighting), stage, frame, lattice, first,
                      std::min(first + steps.longest_run, places));
        });
    }
}

/// `stream` gives each kind of light its own random numbers.
void resample(gpu::Pass pass, const Stage& stage, const Frame& frame, const PingPong& reservoirs,
              std::uint32_t stream) {
    const FrameBuffers& buffers = frame.buffers;
    const std::uint32_t number = frame.number();
    stage.bind(pass);
    frame.bind_reprojection(pass);
    pass.set("reuse", shared::ReusePass{.counters = pass.write(buffers.counters),
                                        .samples = pass.write(buffers.diffuse.samples),
                                        .g_buffer = pass.read(buffers.diffuse.g_buffer.now(number)),
                                        .receivers = pass.read(buffers.receivers.now(number)),
                                        .last_receivers = pass.read(buffers.receivers.last(number)),
                                        .reservoirs = pass.write(reservoirs.now(number)),
                                        .last_reservoirs = pass.read(reservoirs.last(number)),
                                        .changes = pass.read(buffers.changes),
                                        .origin_shift = frame.interval.origin_shift,
                                        .restarts = frame.restart != shared::restart_none,
                                        .patches_in_a_row = frame.patches_in_a_row(),
                                        .turn = (2 * number) + stream});
    pass.launch(tiled_threads(buffers.size));
}

void compare_probes(gpu::Pass pass, const Stage& stage, const Frame& frame, const Moment& last) {
    const FrameBuffers& buffers = frame.buffers;
    stage.view().bind(pass);
    pass.set("change", shared::ChangePass{.samples = pass.read(buffers.diffuse.samples),
                                          .witnesses = pass.read(buffers.witnesses),
                                          .probes = pass.read(buffers.diffuse.probes),
                                          .specular_samples = pass.read(buffers.specular.samples),
                                          .specular_probes = pass.read(buffers.specular.probes),
                                          .tallies = pass.write(buffers.tallies),
                                          .changes = pass.write(buffers.changes),
                                          .probe_count = buffers.probe_count,
                                          .patch_count = buffers.patch_count,
                                          .last_sun_color = sun_color(last.environment),
                                          .sun_color = sun_color(frame.moment.environment),
                                          .compares_specular = !frame.specular_is_new});
    pass.launch(buffers.patch_count.x * buffers.patch_count.y);
}

} // namespace

void record_probes(const Steps& steps, const FramePipelines& pipelines,
                   const PrimaryVisibility& primary, const Stage& stage, const Frame& frame,
                   const Moment& last) {
    const FrameBuffers& buffers = frame.buffers;
    shared::Lattice lattice = last.lattice;
    lattice.size = buffers.probe_count;
    lattice.spacing = shared::probe_spacing;
    steps.record([&](gpu::Commands& commands) {
        primary.record_probes(commands, stage, lattice, buffers.diffuse.probes);
    });
    trace_lighting(steps, "change", pipelines, stage, frame, lattice);
    steps.record([&](gpu::Commands& commands) {
        close_count(commands.pass("change", *pipelines.close_count), buffers);
        compare_probes(commands.pass("change", *pipelines.tally), stage, frame, last);
        compare_probes(commands.pass("change", *pipelines.change), stage, frame, last);
    });
}

void record_sampling(const Steps& steps, const FramePipelines& pipelines,
                     const PrimaryVisibility& primary, const Stage& stage, const Frame& frame) {
    const FrameBuffers& buffers = frame.buffers;
    steps.record([&](gpu::Commands& commands) {
        primary.record(commands, stage, frame.moment.lattice, buffers.diffuse.samples);
    });
    trace_lighting(steps, lighting_pass, pipelines, stage, frame, frame.moment.lattice);
    if (buffers.direct_reservoirs) {
        steps.record([&](gpu::Commands& commands) {
            resample(commands.pass("direct reuse", *pipelines.reuse), stage, frame,
                     buffers.direct_reservoirs, 0);
        });
    }
    if (buffers.indirect_reservoirs) {
        steps.record([&](gpu::Commands& commands) {
            resample(commands.pass("indirect reuse", *pipelines.reuse), stage, frame,
                     buffers.indirect_reservoirs, 1);
        });
    }
    steps.record([&](gpu::Commands& commands) {
        close_count(commands.pass(lighting_pass, *pipelines.close_count), buffers);
    });
}

} // namespace luxel::render
