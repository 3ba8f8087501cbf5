#pragma once

#include "io/gltf/textures.hpp"
#include "scene/material.hpp"

#include <map>
#include <vector>

namespace luxel::io::gltf {

/// What a primitive needs to know of its material.
struct MaterialUse {
    scene::MaterialId id = 0;
    /// The n of the TEXCOORD_n that fills each UV set; only those that its textures read.
    std::vector<std::uint64_t> uv_sources;
};

/// Converts the materials that primitives use, each once, and numbers them in that order.
class Materials {
public:
    Materials(const Document& document, Textures& textures)
        : document_(&document), textures_(&textures) {}

    /// `reference` gives a material's index, or is absent for glTF's default material.
    [[nodiscard]] const MaterialUse& use(const JsonValue& reference);

    /// Indexed by MaterialUse::id. The first stands for air.
    [[nodiscard]] const std::vector<scene::Material>& all() const { return materials_; }
    /// Solid glass made thin, with the tint that its stated thickness would give.
    [[nodiscard]] scene::Material as_sheet(scene::MaterialId glass) const;

private:
    const Document* document_;
    Textures* textures_;
    std::map<std::size_t, MaterialUse> uses_;
    std::vector<scene::Material> materials_{scene::Material{}};
    std::vector<double> thicknesses_{0.0};
};

} // namespace luxel::io::gltf
