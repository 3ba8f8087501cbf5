#include "gpu/device.hpp"
#include "gpu/harness.hpp"
#include "gpu/usage_log.hpp"
#include "luxel/save.hpp"
#include "support/files.hpp"
#include "support/gltf_writer.hpp"
#include "support/random_edits.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <future>
#include <random>
#include <string>

// LUXEL_ENDURANCE_FRAMES=100000 asks for a long run, which has larger pictures and no validation.
namespace luxel::testing {
namespace {

constexpr CellBox building_site{{-24, 8, -24}, {24, 40, 24}};
// So far that the origin follows the eye there.
constexpr glm::ivec3 island{700, 0, 0};
constexpr std::uint32_t first_mesh = 1;

struct Course {
    int laps = 9;
    /// Each lap has three.
    int frames_in_a_leg = 12;
    int frames_between_edits = 2;
    int frames_between_restarts = 4;
    glm::uvec2 size{16, 12};
    /// Uses every feature, which a CPU driver would take minutes to compile.
    bool is_varied = can_afford_everything();
};

std::vector<std::filesystem::path> write_world(const ScratchFolder& folder) {
    const std::filesystem::path voxels = folder.write("world.vox", "");
    save(Scene(WorldBuilder().courtyard().box({island, island + 1}, grey).build()), voxels);
    GltfWriter meshes;
    meshes.triangle()
        .floats("VEC2", {0, 0, 1, 0, 0, 1})
        .texture(png_of(std::vector(4096, glm::ivec4(200, 120, 40, 255))))
        .add("materials", "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}")
        .mesh("'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0")
        .node("'mesh':0,'translation':[1,0,1]")
        .node("'mesh':0,'translation':[-2,0,1]");
    return {voxels, folder.write("meshes.glb", meshes.glb())};
}

/// Three renderers take turns, since a restart or a reload would hide what piles up without one.
/// Every lap is different, and ends in the same state.
class Runner {
public:
    Runner(const Device& device, const TracerSettings& tracer, const Course& course)
        : course_(course), files_(write_world(folder_)), world_(load()), steady_(device, tracer),
          restarted_(device, tracer), reloaded_(device, tracer) {
        steady_.set_scene(world_, settings_for(0, course_.size));
    }

    void run_lap() {
        run_leg(steady_, world_, false);
        run_leg(restarted_, world_, true);
        Scene fresh = load();
        run_leg(reloaded_, fresh, true);
    }

private:
    [[nodiscard]] Scene load() const {
        return Scene::load(files_).edited(Edit().define(
            blue, {.roughness = 0, .specular = 1, .transmission = 1, .absorption = {1, 2, 3}}));
    }

    /// The profiles alternate.
    [[nodiscard]] RenderSettings settings_for(int restart, const glm::uvec2& size) const {
        RenderSettings settings =
            with_profile({.width = size.x, .height = size.y, .camera = camera_at(0)},
                         restart % 2 == 0 ? Mode::realtime : Mode::reference);
        settings.environment = environment_at(0);
        settings.split_light = true;
        if (course_.is_varied) {
            settings.denoiser = Denoiser::native;
            if (restart % 4 == 2) {
                settings.reuse = Reuse::all;
                settings.primary =
                    test_device().info().can_rasterise ? Primary::raster : Primary::ray;
            }
        } else {
            settings.materials = MaterialMode::diffuse;
        }
        return settings;
    }

    [[nodiscard]] Camera camera_at(int frame) const {
        const double turn = 6.0 * frame / course_.frames_in_a_leg;
        const bool is_away = 6 * frame / course_.frames_in_a_leg == 3;
        const glm::dvec3 centre = is_away ? default_voxel_size * glm::dvec3(island) : glm::dvec3();
        return perspective(centre + glm::dvec3(5.0 * std::sin(turn), 5.0, 5.0 * std::cos(turn)),
                           {0, 1, 0}, 50.0);
    }

    [[nodiscard]] Environment environment_at(int frame) const {
        Environment environment{.sun = daylight_sun({0.01 * frame, 1.0, 0.4})};
        if (course_.is_varied) {
            Image sky(64, 32, 3);
            std::ranges::fill(sky.values, 0.5F);
            environment.sky = {.model = SkyModel::image, .image = std::make_shared<Image>(sky)};
        }
        return environment;
    }

    [[nodiscard]] Edit random_edit(const Scene& scene) {
        Material paint = scene.material(red);
        paint.base_color.g = std::uniform_real_distribution(0.0F, 1.0F)(random_);
        return strokes_.next(3, 12)
            .define(red, paint)
            .place(first_mesh, glm::dmat4x3(pose({1.0, paint.base_color.g, 1.0})));
    }

    void run_leg(Renderer& renderer, Scene& scene, bool restarts) {
        for (int frame = 0; frame < course_.frames_in_a_leg; ++frame) {
            const int restart = restarts ? frame / course_.frames_between_restarts : 0;
            const bool is_new_period = frame % course_.frames_between_restarts == 0;
            if (restarts && is_new_period) {
                const glm::uvec2 more{random_() % course_.size.x, random_() % course_.size.y};
                renderer.set_scene(scene, settings_for(restart, (course_.size / 2U) + more));
            }
            Update change{.camera = camera_at(frame)};
            if (frame % course_.frames_between_edits == 0) {
                change.scene = scene = scene.edited(random_edit(scene));
            }
            if (is_new_period) {
                change.environment = environment_at(frame);
            }
            renderer.update(change);
            if (restart % 2 == 0) {
                renderer.queue_frame();
            } else {
                renderer.render(1);
            }
            if (is_new_period) {
                EXPECT_GT(renderer.display_image({}).width, 0U);
            }
        }

        scene = scene.edited(Edit().erase(0, building_site));
        if (restarts) {
            renderer.set_scene(scene, settings_for(0, course_.size));
        }
        renderer.update({.scene = scene});
        renderer.render(1);
        EXPECT_EQ(renderer.shown_scene().version(), scene.version());
    }

    Course course_;
    ScratchFolder folder_;
    std::vector<std::filesystem::path> files_;
    RandomEdits strokes_{building_site, lamp};
    std::mt19937 random_{1};
    Scene world_;
    Renderer steady_;
    Renderer restarted_;
    Renderer reloaded_;
};

/// Returns the names of whatever has grown.
std::vector<std::string> endure(const Device& device, const TracerSettings& tracer,
                                const Course& course, const std::function<void()>& after_lap) {
    Runner runner(device, tracer, course);
    UsageLog usage(device);
    for (int lap = 0; lap < course.laps; ++lap) {
        runner.run_lap();
        after_lap();
        usage.measure();
    }
    fmt::print("{}, after each of {} laps of {} frames:\n{}", name_of(tracer), course.laps,
               3 * (course.frames_in_a_leg + 1), usage.table());
    return usage.growing();
}

TEST(Endurance, MovementEditsReloadsResizesAndProfileSwitchesHoldMemoryFlat) {
    Course course;
    Device device = test_device();
    if (const char* frames = std::getenv("LUXEL_ENDURANCE_FRAMES")) {
        course = {.laps = std::max(course.laps, std::stoi(frames) / 1000),
                  .frames_in_a_leg = 333,
                  .frames_between_edits = 10,
                  .frames_between_restarts = 84,
                  .size = {160, 90}};
        DeviceOptions options = test_device_options();
        options.validate = false;
        device = Device(options);
    }
    for (const TracerSettings& tracer : affordable_tracers()) {
        EXPECT_THAT(endure(device, tracer, course, [] {}), ::testing::IsEmpty()) << name_of(tracer);
    }
}

TEST(Endurance, NoticesEachKindOfLeak) {
    std::vector<gpu::Buffer> buffers;
    std::vector<std::string> blocks;
    std::vector<std::ifstream> files;
    std::vector<std::future<void>> threads;
    std::promise<void> end;
    const std::shared_future<void> ended = end.get_future();
    const auto leak = [&] {
        buffers.push_back(test_device().handle()->create_buffer(200'000, {"a leak"}));
        blocks.emplace_back(40'000'000, 'x');
        for (int count = 0; count < 3; ++count) {
            files.emplace_back("/proc/self/stat");
            threads.push_back(std::async(std::launch::async, [ended] { ended.wait(); }));
        }
    };
    const std::vector<std::string> grown =
        endure(test_device(), {Tracer::compute}, {.laps = 6, .frames_in_a_leg = 1}, leak);
    end.set_value();
    EXPECT_THAT(grown, ::testing::IsSupersetOf({"ledger", "resident", "files", "threads"}));
    EXPECT_EQ(std::ranges::count(grown, "heap"), UsageLog::sees_the_heap() ? 1 : 0);
}

} // namespace
} // namespace luxel::testing
