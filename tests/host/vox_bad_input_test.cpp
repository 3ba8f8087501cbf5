#include "io/load.hpp"
#include "io/vox/chunks.hpp"
#include "io/vox/placement.hpp"
#include "luxel/error.hpp"
#include "support/files.hpp"
#include "support/vox_writer.hpp"

#include <gmock/gmock.h>

#include <ctime>
#include <limits>

namespace luxel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

/// Times the processor, as a busy machine would stretch the wall clock.
void expect_refusal(std::string_view bytes, const std::string& cause) {
    const std::clock_t start = std::clock();
    EXPECT_THAT([&] { std::ignore = load_vox(bytes); },
                ThrowsMessage<InputError>(
                    AllOf(HasSubstr("world.vox: "), HasSubstr(cause), Not(HasSubstr("\n")))));
    EXPECT_LT(std::clock() - start, 2 * CLOCKS_PER_SEC) << cause;
}

void expect_refusal(const VoxWriter& file, const std::string& cause) {
    expect_refusal(file.bytes(), cause);
}

VoxWriter dot() {
    return VoxWriter().solid_model({1, 1, 1});
}

std::string file_with_many_kinds_of_chunk() {
    return dot()
        .instances(0, {{1, 2, 3}})
        .material(1, {{"_type", "_emit"}, {"_emit", "1"}})
        .chunk("rOBJ", vox_dict({{"_type", "_inf"}, {"_angle", "50 50"}}))
        .chunk("rCAM", vox_integers({0}) + vox_dict({{"_radius", "9"}}))
        .bytes();
}

std::vector<glm::ivec3> lattice(int side, int spacing) {
    std::vector<glm::ivec3> places;
    for (int index = 0; index < side * side * side; ++index) {
        places.push_back(glm::ivec3(index % side, index / side % side, index / side / side) *
                         spacing);
    }
    return places;
}

/// 256 cells on a side, with one voxel every `spacing`.
VoxWriter dust(int spacing) {
    std::vector<glm::ivec4> voxels;
    for (const glm::ivec3& place : lattice(256 / spacing, spacing)) {
        voxels.emplace_back(place, 1);
    }
    return VoxWriter().model(glm::ivec3(256), voxels);
}

TEST(VoxBadInput, TruncationAtEveryLength) {
    const std::string whole = file_with_many_kinds_of_chunk();
    for (std::size_t length = 0; length < whole.size(); ++length) {
        EXPECT_THAT(
            [&] { std::ignore = io::vox::parse_file(whole.substr(0, length)); },
            ThrowsMessage<InputError>(HasSubstr(length < 4 ? "not a MagicaVoxel" : "truncated")));
    }
    expect_refusal(whole.substr(0, whole.size() / 2), "truncated");
}

TEST(VoxBadInput, ADamagedByteIsReadOrRefusedAsInput) {
    const std::string whole = file_with_many_kinds_of_chunk();
    int refused = 0;
    for (std::size_t index = 0; index < whole.size(); ++index) {
        for (const char damage : {'\0', '\n', '\x7F', '\xFF'}) {
            std::string bytes = whole;
            bytes[index] = damage;
            try {
                const io::vox::File file = io::vox::parse_file(bytes);
                io::vox::Placement().add(file.models, io::vox::pose(file, {}), 0);
            } catch (const InputError& error) {
                EXPECT_THAT(error.what(), Not(HasSubstr("\n")));
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, whole.size());
}

TEST(VoxBadInput, Headers) {
    expect_refusal("This is a letter, not a world.", "not a MagicaVoxel");
    expect_refusal(VoxWriter(7), "version 7");
}

TEST(VoxBadInput, ChunksOutsideMainAreRefusedButOtherTrailingBytesAreNot) {
    constexpr std::size_t header_size = 20;
    const std::string chunks = dot().bytes().substr(header_size);
    expect_refusal(dot().bytes() + chunks, "MAIN chunk claims");
    expect_refusal(VoxWriter().bytes() + chunks, "MAIN chunk claims");
    for (const std::string& trailer :
         {std::string("\n"), std::string(512, '\0'), std::string("Made with an exporter")}) {
        EXPECT_EQ(load_vox(dot().bytes() + trailer).grids.size(), 1U);
    }
}

TEST(VoxBadInput, LyingCounts) {
    const auto with_voxel_count = [](std::int32_t count) {
        return VoxWriter()
            .chunk("SIZE", vox_integers({1, 1, 1}))
            .chunk("XYZI", vox_integers({count, 1 << 24}));
    };
    expect_refusal(with_voxel_count(2'000'000'000), "XYZI chunk at byte 44: claims 2000000000");
    expect_refusal(with_voxel_count(-1), "claims -1");
    expect_refusal(with_voxel_count(0), "claims 0");
    expect_refusal(dot().chunk("nGRP", vox_integers({0, 0, 1'000'000, 1})), "claims 1000000");
    expect_refusal(dot().chunk("rOBJ", vox_integers({1, -5, 0})), "rOBJ chunk");
    expect_refusal(dot().chunk("RGBA", "short"), "RGBA chunk");
    expect_refusal(dot().chunk("PACK", vox_integers({2})), "claims 2 models");
}

TEST(VoxBadInput, BrokenModels) {
    expect_refusal(VoxWriter().model({2, 2, 2}, {{0, 2, 0, 1}}), "outside its 2x2x2 model");
    expect_refusal(VoxWriter().model({2, -2, 2}, {}), "negative size");
    expect_refusal(VoxWriter().chunk("XYZI", vox_integers({0})), "must alternate");
    expect_refusal(VoxWriter().chunk("SIZE", vox_integers({1, 1, 1})), "no XYZI");
}

TEST(VoxBadInput, BrokenGraphs) {
    expect_refusal(dot().transform(0, 0), "cycle");
    expect_refusal(dot().transform(0, 1).group(1, {2}).transform(2, 1, {}, {{"_hidden", "1"}}),
                   "cycle");
    expect_refusal(dot().transform(0, 5), "node 5, which is missing");
    expect_refusal(dot().shape(1, 0), "node 0, which is missing");
    expect_refusal(dot().shape(0, 1), "model 1, which is missing");
    expect_refusal(dot().shape(0, 0).shape(0, 0), "two nodes have the id 0");
}

TEST(VoxBadInput, NonsenseNumbers) {
    for (const char* code : {"0", "7", "12", "132", "-4", "4.5"}) {
        expect_refusal(dot().transform(0, 1, {{{"_r", code}}}).shape(1, 0), "48 orientations");
    }
    for (const char* text : {"1 2", "1 2 3 4", "a b c", "nan 0 0", "1e30 0 0"}) {
        expect_refusal(dot().transform(0, 1, {{{"_t", text}}}).shape(1, 0),
                       "_t must hold 3 numbers");
    }
    expect_refusal(dot().material(1, {{"_type", "_emit"}, {"_emit", "inf"}}), "_emit must hold");
}

TEST(VoxBadInput, TranslationsDoNotWrapAround) {
    const VoxDict far{{"_t", "2147483647 0 0"}};
    expect_refusal(dot().transform(0, 1, {far}).transform(1, 2, {far}).shape(2, 0),
                   "from the origin");
    expect_refusal(dot().instances(0, {{-1'000'000'000, 0, 0}, {1'000'000'000, 0, 0}}), "spans");
}

TEST(VoxBadInput, DoublingGroupsEvenOfNothingVisible) {
    expect_refusal(dot().doubling_groups(0, 80).shape(80, 0), "expands");
    expect_refusal(VoxWriter().model({1, 1, 1}, {}).doubling_groups(0, 80).shape(80, 0), "expands");
    expect_refusal(dot().doubling_groups(0, 80).group(80, {}, {{"_hidden", "1"}}), "expands");
}

TEST(VoxBadInput, TooManyPlacedVoxels) {
    expect_refusal(VoxWriter().solid_model({32, 32, 32}).doubling_groups(0, 20).shape(20, 0),
                   "places 34359738368 voxels");
    expect_refusal(dust(8).doubling_groups(0, 12).shape(12, 0), "blocks");
}

TEST(VoxBadInput, ScatteredVoxels) {
    expect_refusal(dust(8).instances(0, lattice(8, 256)), "scattered");
    expect_refusal(dust(32).instances(0, lattice(30, 256)), "scattered");
}

TEST(VoxLimits, ABillionVoxelsAreAllowed) {
    const std::string bytes =
        VoxWriter().solid_model(glm::ivec3(50)).instances(0, lattice(20, 50)).bytes();
    const io::vox::File file = io::vox::parse_file(bytes);
    EXPECT_NO_THROW(io::vox::Placement().add(file.models, io::vox::pose(file, {}), 0));
}

TEST(LoadScene, NamesAFileThatCannotBeRead) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder.path() / "folder.vox");
    for (const std::filesystem::path& file :
         {folder.path() / "absent.vox", folder.path() / "folder.vox",
          folder.write("notes.txt", "")}) {
        EXPECT_THAT([&] { std::ignore = io::load_scene(std::array{file}, {}); },
                    ThrowsMessage<InputError>(HasSubstr(file.string())));
    }
}

TEST(LoadScene, RefusesANonsensicalVoxelSize) {
    for (const double size : {0.0, -1.0, 1e-9, 1e9, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_THAT([&] { std::ignore = load_vox(dot().bytes(), {.voxel_size = size}); },
                    ThrowsMessage<InputError>(HasSubstr("voxel size")));
    }
}

} // namespace
} // namespace luxel::testing
