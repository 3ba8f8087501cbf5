#include "render/raster/rasteriser.hpp"

#include "render/raster/cull_batches.h"

#include <string_view>
#include <utility>
#include <vector>

namespace luxel::render {
namespace {

constexpr std::string_view pass_name = "primary";
/// A miss, packed.
constexpr glm::uvec4 no_hit{shared::face_none, 0, 0, 0};

glm::uvec2 size_of(const Stage& stage) {
    return {stage.settings().width, stage.settings().height};
}

/// Two triangles over every four vertices of a batch.
std::vector<std::uint16_t> rectangle_indices() {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t first = 0; first < 4 * shared::most_in_a_batch; first += 4) {
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) {
            indices.push_back(static_cast<std::uint16_t>(first + corner));
        }
    }
    return indices;
}

} // namespace

Rasteriser::Pipelines::Pipelines(gpu::Device& device, const Stage& stage) {
    gpu::Constants constants;
    stage.scene().surfaces().specialise(constants);
    stage.view().specialise(constants);
    cull = &device.pipeline("cull_batches", constants);
    rasterise = &device.pipeline(
        stage.scene().surfaces().has_textures() ? "rasterise_textured" : "rasterise", constants);
}

Rasteriser::Rasteriser(gpu::Device& device, const Stage& stage, const TracerSettings& settings)
    : size_(size_of(stage)), attachments_(gpu::create_attachments(device, size_)),
      pipelines_(device, stage),
      indices_(device.upload(rectangle_indices(),
                             {"the rasteriser's indices", gpu::Category::geometry})),
      settings_(settings), batches_(device, stage, settings) {}

void Rasteriser::follow(gpu::Device& device, const Stage& stage) {
    const glm::uvec2 size = size_of(stage);
    auto attachments = size == size_ ? attachments_ : gpu::create_attachments(device, size);
    const Pipelines pipelines(device, stage);
    if (batches_.can_follow(stage)) {
        batches_.follow(device, stage.scene());
    } else {
        batches_ = SceneBatches(device, stage, settings_);
    }
    size_ = size;
    attachments_ = std::move(attachments);
    pipelines_ = pipelines;
}

void Rasteriser::draw(gpu::Commands& commands, const Stage& stage, glm::vec2 within_pixel,
                      std::uint32_t alpha_seed, const gpu::Buffer& hits) const {
    const auto start = [&](const gpu::Pipeline& pipeline) {
        gpu::Pass pass = commands.pass(pass_name, pipeline);
        stage.scene().surfaces().bind(pass);
        stage.view().bind(pass);
        pass.set("raster",
                 batches_.bound(pass, {.within_pixel = within_pixel, .alpha_seed = alpha_seed}));
        return pass;
    };
    if (batches_.count() > 0) {
        gpu::Pass cull = start(*pipelines_.cull);
        cull.set("culling", shared::Culling{cull.write(batches_.commands())});
        cull.launch(batches_.count());
    }
    start(*pipelines_.rasterise)
        .draw({.attachments = attachments_,
               .background = no_hit,
               .indices = indices_,
               .commands = batches_.commands(),
               .command_count = batches_.count(),
               .output = hits});
}

} // namespace luxel::render
