#include "gpu/faulty_driver.hpp"

#include "faults/variables.hpp"
#include "support/scene_builder.hpp"

#include <algorithm>
#include <optional>

namespace luxel::testing {
namespace {

/// A refused scene is logged, not thrown, and appears by itself later.
void wait_for(Renderer& renderer, const Scene& scene) {
    for (int call = 0; call < 200 && renderer.shown_scene().version() != scene.version(); ++call) {
        renderer.update({});
    }
    EXPECT_EQ(renderer.shown_scene().version(), scene.version());
}

} // namespace

FaultyDriver::FaultyDriver() {
    // The shared device must not come under the layer.
    std::ignore = test_device();
    for (const auto& [name, value] : faults::layer_variables()) {
        variables_.emplace_back(name, value);
    }
}

FaultyDriver::~FaultyDriver() {
    heal();
    driver.memory.clear();
    driver.hidden_extension.clear();
    driver.least_limits = false;
    driver.largest_buffer = 0;
    driver.weak_format = 0;
    for (std::uint32_t heap = 0; heap < 4; ++heap) {
        EXPECT_EQ(faults::bytes_in_heap(heap), 0U);
    }
}

DeviceOptions FaultyDriver::options() {
    static const ScratchFolder cache;
    DeviceOptions options = test_device_options();
    options.cache_folder = cache.path();
    return options;
}

void FaultyDriver::heal() {
    faults::Settings& all = faults::settings();
    for (faults::Countdown* calls : {&all.allocations, &all.creations, &all.submissions}) {
        calls->arm(faults::never);
    }
    all.budget = faults::never;
}

Scene job_scene() {
    static const Scene scene = [] {
        SceneBuilder builder;
        const scene::MaterialId painted = builder.add(
            {.textures = {{scene::TextureSlot::base_color, builder.random_texture(8)}}});
        return Scene(builder.grid(WorldBuilder().courtyard())
                         .mesh({cube(1, painted)}, {pose({0.2, 0.3, 0.2}, glm::dvec3(0.1)),
                                                    pose({-0.3, 0.3, 0.2}, glm::dvec3(0.1))})
                         .light({.position = {0.0, 1.0, 0.0}, .intensity = glm::vec3(1.0F)})
                         .build());
    }();
    return scene;
}

RenderSettings job_settings(Mode mode) {
    RenderSettings settings = with_profile(courtyard_shot().settings, mode);
    settings.width = 16;
    settings.height = 12;
    settings.bounces = 2;
    settings.materials = MaterialMode::diffuse;
    settings.reuse = Reuse::none;
    Image sky(8, 4, 3);
    std::ranges::fill(sky.values, 0.5F);
    settings.environment.sky = {.model = SkyModel::image, .image = std::make_shared<Image>(sky)};
    if (mode == Mode::reference) {
        settings.noise = 0.01F;
        settings.denoiser = Denoiser::native;
    } else if (test_device().info().can_rasterise) {
        settings.primary = Primary::raster;
    }
    return settings;
}

std::vector<float> Job::run(const Device& device, const Runner& runner) const {
    const RenderSettings settings = job_settings(mode);
    // It outgrows the buffers of the voxels, and moves an instance.
    const Scene edited =
        job_scene().edited(Edit()
                               .fill(0, {{-40, 0, -40}, {-9, 30, -9}}, red, Brush::sphere)
                               .place(1, glm::dmat4x3(pose({0, 0.5, 0}, glm::dvec3(0.1)))));
    const ScratchFolder folder;
    Renderer renderer(device, {.tracer = tracer});
    std::vector<float> fetched;
    const auto fetch = [&](const auto& image) {
        fetched.insert(fetched.end(), image.values.begin(), image.values.end());
    };
    const auto render_until = [&](std::uint32_t samples) {
        runner([&] { renderer.render(samples - renderer.stats().samples); });
    };

    runner([&] { renderer.set_scene(job_scene(), settings); });
    render_until(2);
    runner([&] { renderer.update({.scene = edited}); });
    runner([&] { wait_for(renderer, edited); });
    // Far enough for the reference to judge its tiles.
    render_until(mode == Mode::reference ? 9 : 3);
    if (mode == Mode::reference) {
        runner([&] { renderer.save_checkpoint(folder.path() / "samples"); });
        runner([&] { renderer.set_settings(settings); });
        runner([&] { renderer.resume(folder.path() / "samples"); });
    }
    runner([&] { fetch(renderer.image()); });
    runner([&] { fetch(renderer.display_image({})); });
    runner([&] { fetch(renderer.aov(Aov::albedo)); });
    return fetched;
}

std::string Job::name() const {
    return name_of({tracer}) + (mode == Mode::realtime ? ", realtime" : "");
}

std::vector<Job> every_job(const Device& device) {
    std::vector<Job> jobs{{.mode = Mode::realtime}};
    for (const Tracer tracer : device.info().tracers) {
        // The driver's two tracers share their host code, but for the pipeline's binding table.
        if (tracer != Tracer::ray_query || can_afford_everything()) {
            jobs.push_back({.tracer = tracer});
        }
    }
    return jobs;
}

} // namespace luxel::testing
