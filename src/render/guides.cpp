#include "render/guides.hpp"

#include "render/guides.h"
#include "render/pixel_runs.hpp"

#include <bit>
#include <utility>

namespace luxel::render {
namespace {

PixelSurface decode(const shared::Guide& guide, const glm::uvec3& cell_bits,
                    const glm::ivec3& tree_corner) {
    using Kind = PixelSurface::Kind;
    std::uint64_t id = (std::uint64_t{guide.surface.y} << 32U) | guide.surface.x;
    PixelSurface surface{.kind = id == shared::surface_ground ? Kind::ground : Kind::miss,
                         .material = guide.material,
                         .depth = guide.depth,
                         .normal = guide.normal,
                         .albedo = guide.albedo};
    if (id == shared::surface_miss || id == shared::surface_ground) {
        return surface;
    }
    const auto take = [&](std::uint32_t bits) {
        return static_cast<std::uint32_t>(std::exchange(id, id >> bits) & ((1U << bits) - 1));
    };
    const std::uint32_t face = take(shared::surface_face_bits);
    surface.kind = face == shared::surface_face_buried ? Kind::buried : Kind::voxel;
    surface.face = static_cast<std::uint8_t>(surface.kind == Kind::voxel ? face : 0);
    for (int axis = 0; axis < 3; ++axis) {
        surface.cell[axis] = tree_corner[axis] + static_cast<int>(take(cell_bits[axis]));
    }
    surface.instance = static_cast<std::uint32_t>(id);
    return surface;
}

glm::vec3 guide_value(const PixelSurface& surface, Aov which) {
    const bool has_ids =
        surface.kind != PixelSurface::Kind::miss && surface.kind != PixelSurface::Kind::ground;
    switch (which) {
    case Aov::albedo:
        return surface.albedo;
    case Aov::normal:
        return surface.normal;
    case Aov::instance:
        return glm::vec3(has_ids ? static_cast<float>(surface.instance) : no_id);
    case Aov::material:
        return glm::vec3(has_ids ? static_cast<float>(surface.material) : no_id);
    default:
        return glm::vec3(surface.depth);
    }
}

} // namespace

void trace_guides(gpu::Device& device, const Stage& stage,
                  const std::function<void(const PixelSurface&)>& consume) {
    const gpu::Pipeline& pipeline = stage.pipeline(device, "guides");
    const surface::TreeShape& tree = stage.scene().tree();
    glm::uvec3 cell_bits;
    for (int axis = 0; axis < 3; ++axis) {
        cell_bits[axis] = std::bit_width(static_cast<std::uint32_t>(tree.size[axis]));
    }
    read_pixel_runs<shared::Guide>(
        device, stage.settings().width * stage.settings().height,
        [&](gpu::Commands& commands, const PixelRun& run) {
            gpu::Pass pass = commands.pass("guides", pipeline);
            stage.bind(pass);
            pass.set("guide_batch",
                     shared::GuideBatch{pass.write(run.output), run.first, run.count, cell_bits});
            pass.launch(run.count);
        },
        [&](const shared::Guide& guide) { consume(decode(guide, cell_bits, tree.corner)); });
}

Image guide_image(gpu::Device& device, const Stage& stage, Aov which) {
    const std::uint32_t channels = which == Aov::albedo || which == Aov::normal ? 3 : 1;
    Image image(stage.settings().width, stage.settings().height, channels);
    auto output = image.values.begin();
    trace_guides(device, stage, [&](const PixelSurface& surface) {
        const glm::vec3 value = guide_value(surface, which);
        output = std::copy_n(&value.x, channels, output);
    });
    return image;
}

} // namespace luxel::render
