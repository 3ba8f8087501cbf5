#include "gpu/dead_code.hpp"

#include <spirv-tools/optimizer.hpp>
#include <spirv_cross/spirv.hpp>

#include <algorithm>
#include <unordered_map>

namespace luxel::gpu {
namespace {

/// Debian 12's SPIRV-Tools refuses a module that names Slang as its source.
std::vector<std::uint32_t> of_unknown_source(std::vector<std::uint32_t> spirv) {
    constexpr std::size_t header_words = 5;
    for (std::size_t at = header_words; at + 1 < spirv.size();
         at += std::max(1U, spirv[at] >> spv::WordCountShift)) {
        if ((spirv[at] & spv::OpCodeMask) == spv::OpSource) {
            spirv[at + 1] = spv::SourceLanguageUnknown;
        }
    }
    return spirv;
}

} // namespace

std::vector<std::uint32_t> without_dead_code(const Shader& shader,
                                             std::span<const std::uint32_t> values) {
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> values_by_id;
    for (std::size_t index = 0; index < values.size(); ++index) {
        values_by_id[shader.reflection.constants[index].id] = {values[index]};
    }
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_3);
    optimizer.SetMessageConsumer([](auto...) {});
    optimizer.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(values_by_id))
        .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
        .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass())
        .RegisterPass(spvtools::CreateDeadBranchElimPass())
        .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass());
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);

    const std::vector<std::uint32_t> whole = of_unknown_source(shader.spirv);
    std::vector<std::uint32_t> live;
    return optimizer.Run(whole.data(), whole.size(), &live, options) ? live : shader.spirv;
}

} // namespace luxel::gpu
