#pragma once

#include "results.hpp"

#include <filesystem>
#include <string>

namespace luxel::cli {

/// Such as "rt-pipeline greedy chunk".
[[nodiscard]] std::string label(const TracerSettings& tracer,
                                const std::filesystem::path& shader_folder = {});

/// On standard output.
void print_tables(const BenchResult& result);

} // namespace luxel::cli
