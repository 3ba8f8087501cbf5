#include "render/guides.hpp"

#include "render/pixel_runs.hpp"

#include <utility>

namespace luxel::render {
namespace {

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

PixelSurface decode(const shared::Guide& guide, const SurfaceNumbering& numbering) {
    using Kind = PixelSurface::Kind;
    static_assert(static_cast<std::uint32_t>(Kind::buried) == shared::guide_buried);
    std::uint64_t id = (std::uint64_t{guide.surface.y} << 32U) | guide.surface.x;
    PixelSurface surface{.kind = static_cast<Kind>(guide.kind),
                         .instance = static_cast<std::uint32_t>(id >> numbering.instance_shift),
                         .material = guide.material,
                         .depth = guide.depth,
                         .normal = guide.normal,
                         .albedo = guide.albedo};
    const auto take = [&](std::uint32_t bits) {
        return static_cast<std::uint32_t>(std::exchange(id, id >> bits) & ((1U << bits) - 1));
    };
    const std::uint32_t face = take(shared::face_bits);
    if (surface.kind == Kind::triangle) {
        surface.triangle = static_cast<std::uint32_t>(id);
    } else if (surface.kind == Kind::voxel || surface.kind == Kind::buried) {
        surface.face = static_cast<std::uint8_t>(face);
        surface.cell = numbering.corners[surface.instance];
        for (int axis = 0; axis < 3; ++axis) {
            surface.cell[axis] += static_cast<int>(take(numbering.cell_bits[axis]));
        }
    }
    return surface;
}

void trace_guides(gpu::Device& device, const Stage& stage, const SurfaceVisitor& visit,
                  std::uint32_t rays_in_a_pixel) {
    const SurfaceNumbering numbering(stage.scene());
    const gpu::Pipeline& pipeline = gpu::compiled(stage.pipeline(device, "guides"));
    read_pixel_runs<shared::Guide>(
        device, stage.settings().width * stage.settings().height,
        [&](gpu::Commands& commands, const PixelRun& run) {
            gpu::Pass pass = commands.pass("guides", pipeline);
            stage.bind(pass);
            pass.set("guide_batch", shared::GuideBatch{pass.write(run.output), run.first, run.count,
                                                       rays_in_a_pixel});
            pass.launch(run.count);
        },
        [&](const shared::Guide& guide) { visit(decode(guide, numbering)); }, rays_in_a_pixel);
}

Image guide_image(const RenderSettings& settings, Aov which,
                  const std::function<void(const SurfaceVisitor&)>& visit_all) {
    const std::uint32_t channels = which == Aov::albedo || which == Aov::normal ? 3 : 1;
    Image image(settings.width, settings.height, channels);
    auto output = image.values.begin();
    visit_all([&](const PixelSurface& surface) {
        const glm::vec3 value = guide_value(surface, which);
        output = std::copy_n(&value.x, channels, output);
    });
    return image;
}

} // namespace luxel::render
