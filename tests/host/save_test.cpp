#include "io/input_file.hpp"
#include "io/load.hpp"
#include "io/save/draft.hpp"
#include "io/save/palette.hpp"
#include "io/vox/chunks.hpp"
#include "luxel/timeline.hpp"
#include "scene/bricks.hpp"
#include "scene/contents.hpp"
#include "scene/editing.hpp"
#include "support/files.hpp"
#include "support/gltf_writer.hpp"
#include "support/nbt_writer.hpp"
#include "support/random_edits.hpp"
#include "support/vox_writer.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <gmock/gmock.h>

#include <random>
#include <set>

namespace luxel::testing {
namespace {

namespace fs = std::filesystem;
using scene::edited;
using scene::Snapshot;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::ThrowsMessage;

constexpr CellBox everywhere{glm::ivec3(-900'000), glm::ivec3(900'000)};

using Likeness = bool (*)(const scene::Material&, const scene::Material&);

bool are_equal(const scene::Material& one, const scene::Material& other) {
    return one == other;
}

/// Materials may have other numbers, so they are compared by what fills each cell.
void expect_same_shapes(const Snapshot& one, const Snapshot& other, Likeness is_like) {
    ASSERT_EQ(one.grids.size(), other.grids.size());
    ASSERT_EQ(one.meshes.size(), other.meshes.size());
    std::set<std::pair<int, int>> pairs;
    for (std::size_t index = 0; index < one.grids.size(); ++index) {
        const scene::GridInstance& a = one.grids[index];
        const scene::GridInstance& b = other.grids[index];
        const auto number = [](const scene::GridInstance& owner, int value) {
            return value == scene::air ? 0 : owner.material_base + value;
        };
        for (const scene::VoxelGrid* grid : {a.grid.get(), b.grid.get()}) {
            scene::for_each_brick(*grid, grid->bounds(), [&](const auto&, const CellBox& cells) {
                const scene::Brick& in_a = a.grid->brick_at(cells.min);
                const scene::Brick& in_b = b.grid->brick_at(cells.min);
                scene::for_each_cell(cells, [&](const glm::ivec3& cell) {
                    pairs.insert({number(a, in_a.at(cell)), number(b, in_b.at(cell))});
                });
            });
        }
    }
    for (std::size_t index = 0; index < one.meshes.size(); ++index) {
        for (const scene::Primitive& primitive : one.meshes[index].mesh->primitives) {
            pairs.emplace(one.meshes[index].material_base + primitive.material,
                          other.meshes[index].material_base + primitive.material);
        }
        EXPECT_EQ(one.meshes[index].name, other.meshes[index].name);
    }
    for (const auto& [a, b] : pairs) {
        EXPECT_TRUE((a == 0) == (b == 0) && is_like(one.materials[a], other.materials[b]))
            << "materials " << a << " and " << b;
    }
    for (std::size_t instance = 0; instance < one.instance_count(); ++instance) {
        EXPECT_EQ(one.transform_of(instance), other.transform_of(instance));
    }
}

void expect_same_world(const Snapshot& one, const Snapshot& other) {
    expect_same_shapes(one, other, are_equal);
    EXPECT_EQ(one.lights, other.lights);
    EXPECT_EQ(one.cameras, other.cameras);
    EXPECT_EQ(one.opening_camera, other.opening_camera);
    EXPECT_EQ(one.environment.sun, other.environment.sun);
    EXPECT_EQ(one.environment.ground, other.environment.ground);
    Sky sky = other.environment.sky;
    if (const auto& image = one.environment.sky.image; image && sky.image) {
        EXPECT_EQ(image->values, sky.image->values);
        sky.image = image;
    }
    EXPECT_EQ(one.environment.sky, sky);
}

class Saving : public ::testing::Test {
protected:
    Saving() { folder.write("cube.vox", VoxWriter().solid_model({4, 5, 6}, 7).bytes()); }

    [[nodiscard]] fs::path at(const fs::path& name) const { return folder.path() / name; }
    [[nodiscard]] Snapshot load(const fs::path& name) const {
        return io::load_scene(std::array{at(name)}, {});
    }
    [[nodiscard]] SavePlan plan(const Snapshot& world, const fs::path& name) const {
        return io::save::draft(world, at(name), {}).plan;
    }
    Snapshot round_trip(const Snapshot& world, const fs::path& name,
                        const SaveOptions& options = {}) const {
        io::save::draft(world, at(name), options).write();
        return load(name);
    }

    float share() { return std::uniform_real_distribution<float>()(random); }
    glm::vec3 color() { return {share(), share(), share()}; }

    /// Of any values, or only of those that MagicaVoxel's types have.
    Material random_material(const glm::vec3& palette_color, bool suits_vox) {
        Material material{.base_color = suits_vox ? palette_color : color()};
        const glm::vec3 tint = suits_vox ? palette_color : color();
        const auto kind = random() % 5;
        if (kind == 0) {
            material.emission = tint * 300.0F * share();
        } else if (kind > 1) {
            material.metallic = kind == 2 ? share() : 0.0F;
            material.specular = kind == 3 ? 1.0F : share();
            material.roughness = 0.2F + (0.8F * share());
            material.ior = 1.0F + share();
        }
        if (kind > 2) {
            const float density = 20.0F * share();
            material.transmission = share();
            material.absorption = (1.0F - tint) * density;
            material.scattering = kind == 4 ? tint * density : glm::vec3(0.0F);
            material.anisotropy = kind == 4 ? share() - 0.5F : 0.0F;
        }
        return material;
    }

    ScratchFolder folder;
    std::mt19937 random{11};
};

TEST_F(Saving, RandomEditsReadBackFromVox) {
    auto world = std::make_shared<const Snapshot>(load("cube.vox"));
    RandomEdits strokes({{-300, -20, -290}, {290, 270, 40}}, 200);
    for (std::uint32_t round = 0; round < 8; ++round) {
        Edit edit = strokes.next(30 * static_cast<int>(round), 14);
        for (std::uint32_t number = 1 + round; number <= 255; number += 3) {
            edit.define(number, random_material(world->materials[number].base_color, true));
        }
        edit.define(256, random_material(world->materials[9].base_color, true))
            .set(0, {1, 1, 1}, 256);
        world = edited(*world, edit);
        ASSERT_THAT(plan(*world, "saved.vox").losses, Not(Contains(HasSubstr("materials"))));
        world = std::make_shared<const Snapshot>([&] {
            Snapshot read = round_trip(*world, "saved.vox");
            expect_same_shapes(*world, read, io::save::look_alike);
            return read;
        }());
    }
    const io::vox::File file = io::vox::parse_file(io::read_file(at("saved.vox")));
    EXPECT_GT(file.models.size(), 8U);
    for (const io::vox::Model& model : file.models) {
        EXPECT_LE(std::max({model.size.x, model.size.y, model.size.z}), 256);
    }
}

TEST_F(Saving, RandomEditsReadBackFromASceneFile) {
    folder.write("twins.glb", GltfWriter()
                                  .triangle()
                                  .add("materials", "'name':'same'")
                                  .add("materials", "'name':'same'")
                                  .mesh("'attributes':{'POSITION':0},'material':0")
                                  .mesh("'attributes':{'POSITION':0},'material':1")
                                  .add("cameras", "'type':'perspective','perspective':{'yfov':1}")
                                  .node()
                                  .node("'mesh':1,'camera':0,'translation':[1,2,3]")
                                  .glb());
    folder.write("hut.schem", nbt::sponge(2, {2, 1, 1}, {{0, "water"}, {1, "torch"}}, {0, 1}));
    folder.write("world.json", R"({"version": 1, "assets": [
        {"file": "cube.vox", "rotation": [10, 20, 30], "voxel_size": 0.3},
        {"file": "twins.glb", "scale": 2, "name": "pair"},
        {"file": "cube.vox", "voxel_size": 0.3, "translation": [5, 0, 0]},
        {"file": "hut.schem"}],
        "lights": [{"type": "spot", "position": [0, 4, 4], "direction": [0, -1, 0],
                    "color": [1, 0.7, 0.3], "intensity": 9}]})");
    auto world = std::make_shared<const Snapshot>(load("world.json"));
    for (std::uint32_t round = 0; round < 9; ++round) {
        const std::uint32_t grid = round % 3;
        const auto count = static_cast<std::uint32_t>(world->materials.size());
        const std::uint32_t base = world->grids[grid].material_base;
        Edit edit = RandomEdits({{-150, 0, -9}, {150, 40, 9}}, count - base)
                        .next(round == 3 ? 3000 : 30, round == 3 ? 2 : 9);
        for (Edit::Stroke& stroke : edit.strokes) {
            stroke.instance = grid;
            stroke.material += stroke.material != no_material ? base : 0;
        }
        edit.define(count, random_material({}, false));
        for (std::uint32_t number = 1 + (round % 2); number < count; number += 2) {
            Material material = random_material({}, false);
            material.name =
                round < 2 ? world->materials[number].name : "é\"" + std::to_string(number);
            edit.define(number, material);
        }
        edit.place(round % 5,
                   glm::dmat4x3(glm::rotate(glm::translate(glm::dmat4(1.0), glm::dvec3(color())),
                                            double{share()}, glm::dvec3(color()))));
        world = edited(*world, edit);
        SCOPED_TRACE(round);
        const Snapshot read = round_trip(*world, "world.json");
        expect_same_world(*world, read);
        world = round % 2 == 0 ? std::make_shared<const Snapshot>(read) : world;
    }
    EXPECT_TRUE(fs::exists(at("world.grid0-1.vox")));
}

TEST_F(Saving, TheStreetIsNamedUntilItsCellsChange) {
    const Snapshot street = io::load_scene(io::BuiltIn::street, {});
    EXPECT_THAT(plan(street, "a.json").files, ElementsAre(at("a.json")));
    expect_same_world(street, round_trip(street, "a.json"));

    const auto holed = edited(street, Edit().erase(0, {{-9, -9, 50}, {9, 9, 68}}, Brush::sphere));
    EXPECT_THAT(plan(*holed, "a.json").files, ElementsAre(at("a.json"), at("a.grid0.vox")));
    const Snapshot read = round_trip(*holed, "a.json");
    expect_same_world(*holed, read);
    EXPECT_THAT(read.grids[0].grid->bricks_unlike(*holed->grids[0].grid), IsEmpty());
    EXPECT_THAT(plan(street, "a.vox").losses,
                AllOf(Contains(HasSubstr("rounded")), Contains(HasSubstr("cameras"))));
}

TEST_F(Saving, AnEditedTerrainKeepsOnlyTheChunksThatChanged) {
    folder.write("land.json", R"({"version": 1,
        "assets": [{"built_in": "terrain", "side": 64, "name": "land"}, {"file": "cube.vox"}],
        "timeline": {"edits": [{"time": 1, "asset": "land", "type": "set", "cell": [0, 900, 0], "material": 2}]}})");
    auto world = std::make_shared<const Snapshot>(load("land.json"));
    const CellBox ground = world->grids[0].grid->bounds();
    for (int round = 0; round < 3; ++round) {
        const auto added = static_cast<std::uint32_t>(world->materials.size());
        Edit edit = RandomEdits({ground.min - 40, ground.max + 40}, added).next(30, 20);
        edit.define(added, random_material({}, false))
            .define(3, random_material({}, false))
            .set(0, {round, 800, 0}, added)
            .erase(0, {ground.min, ground.min + (32 * round)});
        world = edited(*world, edit);
        const Snapshot read = round_trip(*world, "land.json");
        expect_same_world(*world, read);
        EXPECT_EQ(read.timeline->tracks().edits.at(0).edit.strokes.at(0).material, 2);
        world = std::make_shared<const Snapshot>(read);
    }
    expect_same_world(*world, round_trip(*world, "copy.json"));
    EXPECT_THAT(plan(*world, "copy.json").files,
                ElementsAre(at("copy.json"), at("copy.grid0.chunks")));

    const Snapshot fresh = io::load_scene(io::BuiltIn::terrain, {.terrain_side = 64});
    round_trip(*edited(fresh, Edit().set(0, {0, 900, 0}, 1)), "speck.json");
    EXPECT_LT(fs::file_size(at("speck.grid0.chunks")), 2000);
}

TEST_F(Saving, AGridThatVoxCannotHoldIsSavedAsChunks) {
    const Snapshot cube = load("cube.vox");
    const auto world =
        edited(cube, Edit().fill(0, {{32, 0, 0}, {832, 800, 800}}, 9).erase(0, {.max = {1, 1, 1}}));
    EXPECT_THAT(plan(*world, "a.vox").obstacles, ElementsAre(HasSubstr(".vox holds")));
    for (const char* file : {"cube.vox", "blank"}) {
        const Snapshot read = round_trip(*world, "a.json");
        EXPECT_THAT(contents_of(at("a.json")), HasSubstr(file));
        EXPECT_THAT(read.grids[0].grid->bricks_unlike(*world->grids[0].grid), IsEmpty());
        EXPECT_EQ(read.materials, world->materials);
        fs::remove(at("cube.vox"));
    }
}

TEST_F(Saving, ADamagedFileOfChunksIsRefused) {
    const glm::ivec3 furthest((1 << 30) - 1);
    const auto world = edited(io::load_scene(io::BuiltIn::blank, {}), Edit().set(0, furthest, 255));
    EXPECT_EQ(round_trip(*world, "a.json").grids[0].grid->at(furthest), 255);
    const std::string sound = contents_of(at("a.grid0.chunks"));
    const auto expect_refusal = [&](const std::string& bytes, const std::string& cause) {
        folder.write("a.grid0.chunks", bytes);
        EXPECT_THAT(
            [&] { return load("a.json"); },
            ThrowsMessage<InputError>(AllOf(HasSubstr("a.grid0.chunks: "), HasSubstr(cause))));
    };
    expect_refusal("VOX ", "not a file of chunks");
    expect_refusal(sound.substr(0, sound.size() - 1), "needs 1024 bytes");
    expect_refusal(std::string(sound).replace(15, 1, "\1"), "material");
    expect_refusal(std::string(sound).replace(28, 1, "\2"), "too far");
    folder.write("a.grid0.chunks", sound);
}

TEST_F(Saving, KeepsTheTimelineAndTheSettings) {
    folder.write("hut.schem", nbt::sponge(2, {2, 1, 1}, {{0, "water"}, {1, "torch"}}, {0, 1}));
    folder.write("film.json", R"({"version": 1, "assets": [{"file": "hut.schem"}],
        "render": {"size": [4, 3], "spp": 9, "exposure": 0.1, "tone_map": "agx", "roulette": false},
        "timeline": {"loop": 9,
            "camera": [{"time": 1, "eye": [1, 2, 3], "look_at": [0, 0, 0]}],
            "edits": [{"time": 1, "type": "set", "cell": [0, 5, 0], "material": "torch"}],
            "motions": [{"asset": 0, "keys": [{"time": 2, "rotation": [0, 40, 0]}]}]}})");
    const auto world = edited(io::load_scene(std::array{at("cube.vox"), at("film.json")}, {}),
                              Edit().erase(1, {{1, 0, 0}, {2, 1, 1}}));
    const Snapshot read = round_trip(*world, "saved.json");
    const auto played = [](const Snapshot& start) {
        return edited(start, start.timeline->edits_between(Timeline::before_start, 3.0));
    };
    expect_same_world(*played(*world), *played(read));
    EXPECT_EQ(read.timeline->camera_at(4.0), world->timeline->camera_at(4.0));
    EXPECT_THAT(contents_of(at("saved.json")),
                HasSubstr(R"("render": {"size": [4, 3], "spp": 9, "roulette": false, )"
                          R"("exposure": 0.1, "tone_map": "agx"})"));
}

TEST_F(Saving, TakesTheViewAndTheSurroundingsThatItIsGiven) {
    Image image(2, 1, 3);
    image.values = {0.1F, 2, 3, 4, 5, 70000};
    Snapshot expected = load("cube.vox");
    expected.environment = {.sky = {.model = SkyModel::image,
                                    .color = {1, 2, 3},
                                    .image = std::make_shared<const Image>(image),
                                    .rotation_degrees = 30}};
    expected.cameras = {{.name = "plan", .projection = Projection::orthographic}};
    expected.opening_camera = {.eye = {1, 2, 3}, .aperture_radius = 0.1};
    const Snapshot read =
        round_trip(load("cube.vox"), "a.json",
                   {expected.opening_camera, expected.cameras, expected.environment});
    expect_same_world(expected, read);
    EXPECT_THAT(plan(read, "b.json").files, ElementsAre(at("b.json"), at("b.sky.exr")));
    EXPECT_FALSE(
        round_trip(load("cube.vox"), "a.json", {.cameras = expected.cameras}).opening_camera);
}

TEST_F(Saving, NeverNamesAFileThatNoLongerHoldsTheVoxels) {
    const Snapshot original = load("cube.vox");
    EXPECT_THAT(plan(original, "cube.json").files, ElementsAre(at("cube.json")));
    round_trip(*edited(original, Edit().set(0, {9, 9, 9}, 3)), "cube.vox");
    const Snapshot reopened = round_trip(original, "cube.json");
    expect_same_world(original, reopened);

    round_trip(reopened, "copy.json");
    round_trip(*edited(reopened, Edit().set(0, {8, 8, 8}, 3)), "cube.json");
    expect_same_world(original, load("copy.json"));
}

TEST_F(Saving, WorldsWithoutCellsOrFilesKeepTheirGrids) {
    const auto emptied = edited(load("cube.vox"), Edit().erase(0, everywhere).define(3, {"mine"}));
    const Snapshot read = round_trip(*emptied, "a.json");
    expect_same_world(*emptied, read);
    EXPECT_EQ(read.materials, emptied->materials);

    const Snapshot built = scene::snapshot_of(
        {.materials = {{.name = "clay", .base_color = color()}},
         .grids = {{.transform = glm::dmat4x3(0.5), .box = {.max = {1, 1, 1}}, .cells = {1}}, {}},
         .lights = {{.intensity = color()}}});
    expect_same_world(built, round_trip(built, "b.json"));
}

TEST_F(Saving, GridsOnOneLatticeJoinInAVoxFile) {
    folder.write("two.json", R"({"version": 1, "assets": [{"file": "cube.vox"},
        {"file": "cube.vox", "rotation": [0, 0, 90], "translation": [3, 0, 0]}]})");
    const Snapshot two = load("two.json");
    EXPECT_THAT(plan(two, "a.vox").losses, Contains("its 2 grids become one"));
    const Snapshot joined = round_trip(two, "a.vox");
    EXPECT_LT(glm::distance(joined.bounds().min, two.bounds().min) +
                  glm::distance(joined.bounds().max, two.bounds().max),
              1e-9);
    EXPECT_THAT(plan(*edited(two, Edit().place(1, glm::dmat4x3(0.15))), "a.vox").obstacles,
                ElementsAre(HasSubstr("one lattice")));
}

TEST_F(Saving, SaysWhyAWorldDoesNotFitAndThenWritesNothing) {
    SceneContents contents{.grids = {{.box = {.max = {300, 1, 1}}}}};
    for (std::uint16_t number = 1; number <= 300; ++number) {
        contents.materials.push_back({.base_color = color()});
        contents.grids[0].cells.push_back(number);
    }
    const std::string before = contents_of(at("cube.vox"));
    EXPECT_THAT([&] { round_trip(scene::snapshot_of(contents), "cube.vox"); },
                ThrowsMessage<InputError>(HasSubstr("300 materials, and .vox holds 255")));
    EXPECT_EQ(contents_of(at("cube.vox")), before);

    std::fill(contents.materials.begin() + 250, contents.materials.end(), Material());
    EXPECT_EQ(round_trip(scene::snapshot_of(contents), "a.vox").grids[0].grid->at({299, 0, 0}),
              251);

    contents.meshes = {{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}}};
    for (const char* name : {"b.vox", "b.json"}) {
        EXPECT_THAT(plan(scene::snapshot_of(contents), name).obstacles,
                    ElementsAre(HasSubstr("meshes")));
    }
    EXPECT_THROW(std::ignore = plan(load("cube.vox"), "b.obj"), InputError);

    fs::create_directory(at("c.json"));
    EXPECT_THROW(round_trip(*edited(load("cube.vox"), Edit().set(0, {9, 9, 9}, 1)), "c.json"),
                 InputError);
    EXPECT_FALSE(fs::exists(at("c.grid0.vox")));
}

TEST_F(Saving, RealFilesReadBackEqual) {
    if (!corpus_folder()) {
        GTEST_SKIP() << "LUXEL_CORPUS is not set";
    }
    for (const auto& entry : fs::recursive_directory_iterator(corpus_folder().value())) {
        const bool is_vox = entry.path().extension() == ".vox";
        if (!is_vox && entry.path().parent_path().filename() != "minecraft") {
            continue;
        }
        SCOPED_TRACE(entry.path());
        const Snapshot world = load(entry.path());
        if (is_vox && !world.grids.empty()) {
            const Snapshot read = round_trip(world, "a.vox");
            EXPECT_THAT(read.grids[0].grid->bricks_unlike(*world.grids[0].grid), IsEmpty());
            EXPECT_EQ(read.materials, world.materials);
            EXPECT_EQ(read.environment, world.environment);
        } else if (!is_vox) {
            const auto changed = edited(world, Edit().set(0, {-1, -1, -1}, 1));
            expect_same_world(*changed, round_trip(*changed, "a.json"));
        }
    }
}

} // namespace
} // namespace luxel::testing
