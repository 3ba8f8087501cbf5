#pragma once

#include "gpu/device.hpp"
#include "gpu/shaders/probe.h"

#include <functional>

namespace luxel::testing {

using shared::ProbeAnswer;
using shared::ProbeQuery;

/// The test device, as the library's internals take it.
[[nodiscard]] gpu::Device& probe_device();

/// A sampler of directions in the shipped shaders.
struct Subject {
    using Ask = std::function<std::vector<ProbeAnswer>(std::span<const ProbeQuery>)>;

    Ask sample;
    Ask evaluate;

    /// Independent samples, from numbers with as few bits as the renderer's.
    [[nodiscard]] std::vector<ProbeAnswer> draw(std::size_t count, std::uint32_t seed = 0) const;
    [[nodiscard]] ProbeAnswer at(const glm::vec3& direction) const;
};

/// Runs one of gpu/shaders/probe_*.slang, with `bind` setting what that reads.
[[nodiscard]] Subject probe(const std::string& shader, const gpu::Constants& constants,
                            const std::function<void(gpu::Pass&)>& bind);

/// The same for a shader that reads only a copy of `module`.
template <typename Module>
[[nodiscard]] Subject probe(const std::string& shader, const Module& module) {
    gpu::Constants constants;
    module.specialise(constants);
    return probe(shader, constants, [module](gpu::Pass& pass) { module.bind(pass); });
}

} // namespace luxel::testing
