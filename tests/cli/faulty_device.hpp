#pragma once

#include "faults/variables.hpp"

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace luxel::testing {

/// For a shell: switches the layer of faults.hpp on, with its `settings`.
inline std::string on_faulty_device(std::string_view settings) {
    std::string variables;
    for (const auto& [name, value] : faults::layer_variables()) {
        variables += fmt::format("{}='{}' ", name, value);
    }
    return variables.append(settings);
}

} // namespace luxel::testing
