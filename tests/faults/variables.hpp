#pragma once

#include "support/program_folder.hpp"

#include <cstdlib>
#include <map>
#include <string>

namespace luxel::faults {

/// The environment variables that put the layer below the validation layer, which they switch on
/// too. The layer lies in `faults` beside the running test program.
inline std::map<std::string, std::string> layer_variables() {
    const std::string folder = testing::program_folder() / "faults";
    const char* others = std::getenv("VK_ADD_LAYER_PATH");
    // Some loaders order layers as they find them, and search the system's folders last.
    const std::string first = others != nullptr ? others : "/usr/share/vulkan/explicit_layer.d";
    return {{"VK_ADD_LAYER_PATH", first + ":" + folder},
            {"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation:VK_LAYER_LUXEL_faults"}};
}

} // namespace luxel::faults
