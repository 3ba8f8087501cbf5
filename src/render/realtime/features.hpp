#pragma once

#include "render/stage.hpp"

namespace luxel::render {

/// The parts of a frame that a stage may do without, and that then take no memory and no time.
struct Features {
    explicit Features(const Stage& stage);

    bool emission;
    /// A second signal, for reflections.
    bool specular;
    bool direct_reuse;
    bool indirect_reuse;

    [[nodiscard]] bool reuses() const { return direct_reuse || indirect_reuse; }
    [[nodiscard]] gpu::Constants constants() const;
};

} // namespace luxel::render
