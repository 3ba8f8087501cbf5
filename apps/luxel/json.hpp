#pragma once

#include "results.hpp"

#include <string>
#include <vector>

/// Every JSON document that the program writes. Each ends in a newline.
namespace luxel::cli {

[[nodiscard]] std::string json_text(const RenderResult& result);
[[nodiscard]] std::string json_text(const BenchResult& result);
[[nodiscard]] std::string json_text(const Comparison& comparison);
[[nodiscard]] std::string json_text(const Scene& scene);
[[nodiscard]] std::string json_text(const std::vector<DeviceInfo>& devices);

} // namespace luxel::cli
