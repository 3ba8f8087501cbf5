#pragma once

#include "render/stage.hpp"
#include "render/still/film.hpp"
#include "render/still/sample_plan.hpp"

#include <string>
#include <string_view>

// A checkpoint is a header, the plan's tiles, the film's layers, and a checksum of all those.
namespace luxel::render {

[[nodiscard]] std::string encode_checkpoint(const Stage& stage, const SamplePlan& plan,
                                            const Film& film);

/// Throws an InputError that gives the cause, before it changes anything, unless `bytes` are a
/// sound checkpoint of this stage.
void restore_checkpoint(std::string_view bytes, const Stage& stage, SamplePlan& plan, Film& film);

} // namespace luxel::render
