// For ThreadSanitizer, above all: several threads load, read, edit and save at once.

#include "io/load.hpp"
#include "io/save/draft.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "scene/census.hpp"
#include "scene/changes.hpp"
#include "scene/editing.hpp"
#include "scene/mip_chain.hpp"
#include "support/files.hpp"
#include "support/gltf_writer.hpp"
#include "support/nbt_writer.hpp"
#include "support/random_edits.hpp"
#include "support/vox_writer.hpp"
#include "support/warnings.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <oneapi/tbb/task_group.h>

#include <future>
#include <latch>

namespace luxel::testing {
namespace {

using scene::Snapshot;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::ThrowsMessage;

constexpr int thread_count = 4;

/// Calls `work` with each thread's number, all at the same moment.
template <typename Work> void on_each_thread(const Work& work) {
    std::latch start(thread_count);
    std::array<std::future<void>, thread_count> threads;
    for (int thread = 0; thread < thread_count; ++thread) {
        threads.at(thread) = std::async(std::launch::async, [&, thread] {
            start.arrive_and_wait();
            work(thread);
        });
    }
    for (std::future<void>& thread : threads) {
        thread.get();
    }
}

/// A scene file that places every format.
class Threads : public ::testing::Test {
protected:
    Threads() {
        const std::string png = png_of({{1, 2, 3, 255}, {4, 5, 6, 255}});
        GltfWriter model;
        model.triangle().texture(png).add("materials", "'emissiveTexture':{'index':0}");
        for (int mesh = 0; mesh < 16; ++mesh) {
            model.mesh("'attributes':{'POSITION':0},'material':0")
                .node(fmt::format("'mesh':{}", mesh));
        }
        folder.write("a.gltf", model.gltf("a.bin"));
        folder.write("a.bin", model.buffer());
        folder.write("a.png", png);
        folder.write("a.mtl", "newmtl paint\nmap_Kd a.png");
        folder.write("a.obj", "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                              "f 1/1 2/1 3/1\nl 1 2");
        folder.write("a.vox", VoxWriter().solid_model({40, 40, 4}).bytes());
        folder.write("a.schem", nbt::gzip(nbt::sponge(2, {2, 1, 1},
                                                      {{0, "oak_stairs"}, {1, "torch"}}, {0, 1})));
        folder.write("a.exr", encode_exr(std::array{ImageLayer{.image = Image(64, 32, 3)}}));
        folder.write("a.json", R"({"version": 1, "sky": {"file": "a.exr"}, "assets": [
            {"file": "a.vox"}, {"file": "a.gltf"}, {"file": "a.obj"}, {"file": "a.schem"},
            {"built_in": "terrain", "side": 32}]})");
    }

    [[nodiscard]] Snapshot load(const std::string& name) const {
        return io::load_scene(std::array{folder.path() / name}, {});
    }
    Snapshot round_trip(const Snapshot& world, const std::string& name) const {
        io::save::draft(world, folder.path() / name, {}).write();
        return load(name);
    }

    ScratchFolder folder;
};

TEST_F(Threads, LoadTheSameFilesAtOnce) {
    Warnings warnings;
    std::array<std::uint64_t, thread_count> voxels{};
    on_each_thread([&](int thread) {
        const Snapshot world = load("a.json");
        voxels.at(thread) = scene::take_census(world).voxels;
        EXPECT_EQ(scene::take_census(world).triangles, 17);
        EXPECT_THAT(scene::smaller_levels(*world.textures.at(0), true), SizeIs(1));
        EXPECT_EQ(read_image(folder.path() / "a.png").width, 2);
        const std::string bad = fmt::format("bad{}.glb", thread);
        folder.write(bad, GltfWriter().mesh().node().glb());
        EXPECT_THAT([&] { return load(bad); }, ThrowsMessage<InputError>(HasSubstr(bad)));
    });
    EXPECT_THAT(warnings.texts, AllOf(SizeIs(thread_count), Each(warnings.texts.at(0))));
    EXPECT_THAT(voxels, Each(scene::take_census(load("a.json")).voxels));
}

TEST_F(Threads, ReadEditAndSaveOneSnapshotAtOnce) {
    const auto shared = std::make_shared<const Snapshot>(load("a.json"));
    const std::uint64_t voxels = scene::take_census(*shared).voxels;
    std::array<std::shared_ptr<const Snapshot>, thread_count> results;
    on_each_thread([&](int thread) {
        RandomEdits edits({{-70, -9, -70}, {70, 9, 70}}, 255);
        auto world = shared;
        for (int round = 0; round < 20; ++round) {
            world = scene::edited(*world, edits.next(8, 40));
            EXPECT_FALSE(scene::changes_between(*shared, *world).empty());
            EXPECT_EQ(scene::take_census(*shared).voxels, voxels);
        }
        results.at(thread) =
            std::make_shared<const Snapshot>(round_trip(*world, fmt::format("{}.json", thread)));
    });
    for (const auto& result : results) {
        EXPECT_THAT(result->grids[0].grid->bricks_unlike(*results[0]->grids[0].grid), IsEmpty());
    }
}

// As when a host loads files in a parallel loop, and one of the others is refused.
TEST_F(Threads, ACancelledTaskOfTheCallersCropsNothing) {
    const auto count_all = [&] {
        const auto world = scene::edited(load("a.json"), Edit().fill(0, {.max = {99, 99, 99}}, 1));
        const SceneInfo info = scene::take_census(round_trip(*world, "saved.json"));
        return std::tuple(info.voxels, info.triangles, encode_png(DisplayImage(4, 4, 3)));
    };
    const auto whole = count_all();
    tbb::task_group callers;
    callers.run_and_wait([&] {
        callers.cancel();
        EXPECT_EQ(count_all(), whole);
    });
}

} // namespace
} // namespace luxel::testing
