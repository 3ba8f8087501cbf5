#pragma once

#include "gpu/device.hpp"
#include "scene/material.hpp"

namespace luxel::shade {

/// The lobes that some material has. With none, every surface is Lambertian.
struct BsdfFeatures {
    /// Metal, or a highlight on a dielectric.
    bool specular = false;
    bool transmission = false;
    bool clearcoat = false;
    bool sheen = false;
    bool rough_glass = false;

    /// Switches on what `material` needs.
    void include(const scene::Material& material);

    bool operator==(const BsdfFeatures&) const = default;
};

/// What shade/bsdf.slang needs from the host.
class BsdfTables {
public:
    /// Uploads the energy tables that `features` need. The device integrates each only once.
    BsdfTables(gpu::Device& device, const BsdfFeatures& features);

    [[nodiscard]] const BsdfFeatures& features() const { return features_; }

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    BsdfFeatures features_;
    gpu::Buffer reflection_;
    gpu::Buffer sheen_;
    gpu::Buffer glass_;
};

} // namespace luxel::shade
