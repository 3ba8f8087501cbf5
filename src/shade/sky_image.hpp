#pragma once

#include "gpu/device.hpp"
#include "luxel/environment.hpp"
#include "shade/sky_image.h"

namespace luxel::shade {

/// A sky's image on the device, with the tables that sample it. For a sky of another model, or an
/// image that is all black, it holds nothing and switches the shader's code off.
class SkyImage {
public:
    SkyImage(gpu::Device& device, const Sky& sky);

    /// Costs nothing unless the image is another. Changes nothing if it throws.
    void update(gpu::Device& device, const Sky& sky);

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    struct Tables {
        gpu::Buffer texels;
        /// The columns' distributions, then the rows'.
        gpu::Buffer cumulative;
        gpu::Buffer guide;
        float pdf_scale = 0.0F;
    };

    [[nodiscard]] static Tables upload(gpu::Device& device, const Image& image);

    std::shared_ptr<const Image> image_;
    Tables tables_;
    glm::vec3 color_{0.0F};
    float rotation_ = 0.0F;
};

} // namespace luxel::shade
