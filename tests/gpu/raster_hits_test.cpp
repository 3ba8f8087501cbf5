#include "gpu/mesh_cases.hpp"
#include "gpu/voxel_cases.hpp"
#include "luxel/edit.hpp"
#include "render/realtime/primary.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

// Rasterised hits beside traced ones, without the rest of a frame.
namespace luxel::testing {
namespace {

using Hits = std::vector<glm::uvec4>;

constexpr TracerSettings compute{Tracer::compute};

std::uint32_t face_of(const glm::uvec4& hit) {
    return hit.x & 15U;
}

class Rasteriser : public ::testing::Test {
protected:
    void SetUp() override {
        if (!test_device().info().can_rasterise) {
            GTEST_SKIP() << "the device cannot rasterise";
        }
    }

    [[nodiscard]] render::Stage stage_for(const SharedSnapshot& world, RenderSettings view,
                                          const render::Stage* earlier = nullptr) const {
        view.mode = Mode::realtime;
        view.primary = Primary::raster;
        return {*device, world, compute, view, earlier};
    }

    /// `record` fills the buffer for a lattice of every pixel.
    [[nodiscard]] Hits hits_of(const render::Stage& stage,
                               const std::function<void(gpu::Commands&, const shared::Lattice&,
                                                        const gpu::Buffer&)>& record) const {
        const glm::uvec2 size{stage.settings().width, stage.settings().height};
        const gpu::Buffer hits =
            device->create_buffer(sizeof(glm::uvec4) * size.x * size.y, {"hits"});
        device->submit([&](gpu::Commands& commands) {
            record(commands,
                   {.size = size, .spacing = 1, .within_pixel = {0.937F, 0.113F}, .alpha_seed = 77},
                   hits);
        });
        return device->download<glm::uvec4>(hits);
    }

    void expect_the_rays_hits(const render::PrimaryVisibility& primary,
                              const render::Stage& stage) const {
        const Hits traced = hits_of(stage, [&](auto& commands, auto& pixels, auto& hits) {
            primary.record_probes(commands, stage, pixels, hits);
        });
        const Hits drawn = hits_of(stage, [&](auto& commands, auto& pixels, auto& hits) {
            primary.record(commands, stage, pixels, hits);
        });
        std::size_t unlike = 0;
        for (std::size_t pixel = 0; pixel < traced.size(); ++pixel) {
            const bool is_alike = face_of(traced[pixel]) == shared::face_triangle
                                      ? glm::uvec2(traced[pixel]) == glm::uvec2(drawn[pixel])
                                      : traced[pixel] == drawn[pixel];
            unlike += is_alike ? 0 : 1;
        }
        // A driver may round a ray differently in two shaders, which rarely takes it over an edge.
        EXPECT_LE(unlike, 1U);
    }

    gpu::Device* device = test_device().handle().get();
};

// One rasteriser follows every world, size and material mode, from a scene with nothing in it.
TEST_F(Rasteriser, JitteredHitsAreThoseOfRays) {
    render::Stage stage =
        stage_for(WorldBuilder().build(), square_view(9, perspective({0, 0, 1}, {0, 0, 0}, 45)));
    render::PrimaryVisibility primary(*device, stage, compute);
    expect_the_rays_hits(primary, stage);
    for (const Case& each : {voxel_cases::dense_noise_at_negative_coordinates().front(),
                             voxel_cases::eye_ten_kilometres_from_the_world().front(),
                             voxel_cases::two_clusters_ten_kilometres_apart().front(),
                             mesh_cases::eye_inside_clear_voxels().front(),
                             mesh_cases::clear_voxels_that_fill_their_tree_to_the_rim().front(),
                             mesh_cases::repeated_instances_among_single_ones().back(),
                             mesh_cases::turned_scaled_and_repeated_grids().back(),
                             mesh_cases::textures_vertex_colours_and_alpha().front()}) {
        for (std::size_t view = 0; view < each.views.size(); ++view) {
            SCOPED_TRACE(fmt::format("view {} of {}", view, each.views.size()));
            stage = stage_for(each.world, each.views[view], &stage);
            primary.follow(*device, stage);
            expect_the_rays_hits(primary, stage);
        }
    }
}

// The layer cannot see what shaders reach by address, so this is the check on their declarations.
TEST_F(Rasteriser, FullBarriersEverywhereChangeNoBit) {
    const Case mixed = mesh_cases::turned_scaled_and_repeated_grids().back();
    const render::Stage stage = stage_for(mixed.world, mixed.views.front());
    const auto hits_under = [&](gpu::BarrierRule rule) {
        device->set_barrier_rule(rule);
        const render::PrimaryVisibility primary(*device, stage, compute);
        return hits_of(stage, [&](auto& commands, auto& pixels, auto& hits) {
            primary.record(commands, stage, pixels, hits);
        });
    };
    const Hits cautious =
        hits_under([](const gpu::UseHistory&, gpu::Stage, gpu::Access) { return ~gpu::Stages{0}; });
    EXPECT_TRUE(hits_under(gpu::wait_for_hazards) == cautious);
}

TEST_F(Rasteriser, LeavesFewPixelsToTheTracer) {
    const Case noise = voxel_cases::sparse_noise().front();
    const render::Stage stage = stage_for(noise.world, noise.views.front());
    const render::Rasteriser rasteriser(*device, stage, compute);
    const Hits drawn = hits_of(stage, [&](auto& commands, auto& pixels, auto& hits) {
        rasteriser.draw(commands, stage, pixels.within_pixel, pixels.alpha_seed, hits);
    });
    const auto count_faces = [&](std::uint32_t first, std::uint32_t last) {
        return std::ranges::count_if(drawn, [&](const glm::uvec4& hit) {
            return face_of(hit) >= first && face_of(hit) <= last;
        });
    };
    EXPECT_GT(count_faces(0, 5), 1000);
    EXPECT_LT(count_faces(shared::face_none + 1, 15), 10);
}

TEST_F(Rasteriser, EditsDoNotMakeItsMemoryGrow) {
    const Case noise = voxel_cases::dense_noise_at_negative_coordinates().front();
    Scene scene(noise.world);
    const glm::ivec3 corner = first_grid(*noise.world).bounds().min;
    render::Stage stage = stage_for(scene.snapshot(), noise.views.front());
    render::PrimaryVisibility primary(*device, stage, {Tracer::compute, Merge::none});
    // Each round digs 16 shafts and fills them in, and every step replaces thousands of quads.
    const auto most_bytes_in_a_round = [&] {
        std::uint64_t most = 0;
        for (int step = 0; step < 32; ++step) {
            const glm::ivec3 top = corner + glm::ivec3(step % 16, 0, (step * 5) % 16);
            scene = scene.edited(Edit().fill(0, {top, top + glm::ivec3(1, 16, 1)},
                                             step < 16 ? no_material : std::uint32_t{red}));
            stage = stage_for(scene.snapshot(), stage.settings(), &stage);
            primary.follow(*device, stage);
            expect_the_rays_hits(primary, stage);
            device->wait_idle();
            most = std::max(most, device->ledger().usage().total.current);
        }
        return most;
    };
    const std::uint64_t at_first = std::max(most_bytes_in_a_round(), most_bytes_in_a_round());
    for (int round = 0; round < 4; ++round) {
        EXPECT_LE(most_bytes_in_a_round(), at_first);
    }
}

TEST_F(Rasteriser, RaysStandInWhileTheBudgetRefusesAnEdit) {
    DeviceOptions options = test_device_options();
    options.budget.bytes = 8'000'000;
    const Device small(options);
    device = small.handle().get();

    const Case noise = voxel_cases::sparse_noise().front();
    render::Stage stage = stage_for(noise.world, noise.views.front());
    render::PrimaryVisibility primary(*device, stage, {Tracer::compute, Merge::none});
    const Scene grown =
        Scene(noise.world).edited(Edit().fill(0, {{-99, -9, -99}, {99, -2, 99}}, red));
    stage = stage_for(grown.snapshot(), noise.views.front(), &stage);
    const auto bytes_gained_by_following = [&] {
        const std::uint64_t before = device->ledger().usage().total.current;
        primary.follow(*device, stage);
        const std::uint64_t after = device->ledger().usage().total.current;
        expect_the_rays_hits(primary, stage);
        return after - std::min(before, after);
    };
    {
        const gpu::Buffer ballast =
            device->create_buffer(device->ledger().headroom() - 250'000, {"ballast"});
        EXPECT_EQ(bytes_gained_by_following(), 0U);
    }
    device->wait_idle();
    EXPECT_GT(bytes_gained_by_following(), 250'000U);
}

} // namespace
} // namespace luxel::testing
