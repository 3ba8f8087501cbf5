#include "gpu/layout/measurements.hpp"
#include "gpu/reflection.hpp"
#include "gpu/shader_library.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <spirv_cross/spirv.hpp>

#include <set>

namespace luxel::testing {
namespace {

using ::testing::IsSupersetOf;

bool is_planted(const Measurement& measurement) {
    return measurement.type.starts_with("Planted");
}

TEST(Reflection, EverySharedStructIsLaidOutAsTheShadersHaveIt) {
    for (const Measurement& each : measurements()) {
        EXPECT_TRUE(is_planted(each) || each.in_shader == each.on_host)
            << each.type << ": the " << each.what << " is " << each.on_host << " in C++ and "
            << each.in_shader << " in " << each.shader;
    }
}

TEST(Reflection, NoStructAndNoShaderIsLeftOut) {
    std::set<std::string_view> sized;
    std::set<std::string_view> strided;
    std::set<std::string_view> shaders;
    for (const Measurement& each : measurements()) {
        shaders.insert(each.shader);
        if (each.what == "size" || each.what == "stride") {
            (each.what == "size" ? sized : strided).insert(each.type);
        }
    }
    for (const std::string_view name : shared_struct_names()) {
        EXPECT_TRUE(sized.contains(name) && strided.contains(name)) << name;
    }
    for (const gpu::EmbeddedShader& shader : gpu::embedded_shaders()) {
        EXPECT_TRUE(shaders.contains(shader.name)) << shader.name;
    }
}

TEST(PlantedError, AStructThatIsLaidOutDifferentlyIsCaught) {
    std::set<std::string> caught;
    for (const Measurement& each : measurements()) {
        if (each.in_shader != each.on_host) {
            caught.insert(fmt::format("{}: {}", each.type, each.what));
        }
    }
    EXPECT_THAT(caught, IsSupersetOf({"PlantedBools: offset of second",
                                      "PlantedBools: size of first", "PlantedBools: stride",
                                      "PlantedPadding: size", "PlantedArray: size of flags"}));
    EXPECT_FALSE(caught.contains("PlantedArray: size of sound"));
}

TEST(Reflection, NoShaderNeedsMoreConstantBuffersThanVulkanGuarantees) {
    // The least maxDescriptorSetUniformBuffersDynamic.
    constexpr std::size_t guaranteed = 8;
    for (const gpu::EmbeddedShader& shader : gpu::embedded_shaders()) {
        EXPECT_LE(gpu::reflect(shader.spirv).blocks.size(), guaranteed) << shader.name;
    }
}

using Words = std::span<const std::uint32_t>;

bool has_instruction(Words spirv, spv::Op operation, bool (*fits)(Words) = nullptr) {
    constexpr std::size_t header_words = 5;
    for (auto rest = spirv.subspan(header_words); !rest.empty();
         rest = rest.subspan(rest[0] >> spv::WordCountShift)) {
        if ((rest[0] & spv::OpCodeMask) == operation && (fits == nullptr || fits(rest))) {
            return true;
        }
    }
    return false;
}

bool forbids_contraction(Words spirv) {
    return has_instruction(spirv, spv::OpDecorate,
                           [](Words words) { return words[2] == spv::DecorationNoContraction; });
}

// The drivers of Mesa 22.3, which Debian 12 has for AMD, Intel and the CPU, reject this
// instruction.
TEST(Reflection, NoShaderCopiesAStructOutOfABuffer) {
    for (const gpu::EmbeddedShader& shader : gpu::embedded_shaders()) {
        EXPECT_FALSE(has_instruction(shader.spirv, spv::OpCopyLogical)) << shader.name;
    }
}

// A watertight tracer needs arithmetic that no driver fuses. The other tracers are the driver's.
TEST(Reflection, TheComputeTracerForbidsContraction) {
    EXPECT_TRUE(forbids_contraction(gpu::load_shader("guides_compute", {})));
    EXPECT_TRUE(forbids_contraction(gpu::load_shader("reference_compute", {})));
    EXPECT_FALSE(forbids_contraction(gpu::load_shader("tone_map", {})));
}

} // namespace
} // namespace luxel::testing
