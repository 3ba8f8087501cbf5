#include "render/realtime/foreign_denoiser.hpp"

#include "render/realtime/frame.hpp"

#include <glm/gtc/packing.hpp>

#include <stdexcept>

namespace luxel::render {
namespace {

constexpr std::string_view purpose = "denoiser guides";

/// Reads buffers of texels as images.
struct Reader {
    gpu::Device& device;
    glm::uvec2 size;

    /// `count` of the channels that `unpack` gives, from `first` on.
    template <typename Texel, typename Unpack>
    [[nodiscard]] Image read(const gpu::Buffer& buffer, int first, int count,
                             const Unpack& unpack) const {
        Image image(size.x, size.y, count);
        const std::vector<Texel> texels = device.download<Texel>(buffer);
        for (std::size_t pixel = 0; pixel < image.pixel_count(); ++pixel) {
            const glm::vec4 channels = unpack(texels[pixel]);
            for (int channel = 0; channel < count; ++channel) {
                image.values[(pixel * count) + channel] = channels[first + channel];
            }
        }
        return image;
    }

    [[nodiscard]] Image color(const gpu::Buffer& buffer) const {
        return read<glm::vec4>(buffer, 0, 3, std::identity());
    }
    [[nodiscard]] Image alpha(const gpu::Buffer& buffer) const {
        return read<glm::vec4>(buffer, 3, 1, std::identity());
    }
    [[nodiscard]] Image albedo(const gpu::Buffer& buffer) const {
        return read<glm::uint64>(buffer, 0, 3, glm::unpackUnorm4x16);
    }
    [[nodiscard]] Image scalar(const gpu::Buffer& buffer) const {
        return read<float>(buffer, 0, 1, [](float value) { return glm::vec4(value); });
    }
};

} // namespace

GuideBuffers::GuideBuffers(gpu::Device& device, const glm::uvec2& size)
    : noisy(create_image(device, size, sizeof(glm::vec4), purpose)),
      diffuse(create_image(device, size, sizeof(glm::vec4), purpose)),
      specular(create_image(device, size, sizeof(glm::vec4), purpose)),
      emission(create_image(device, size, sizeof(glm::vec4), purpose)),
      normal_roughness(create_image(device, size, sizeof(glm::vec4), purpose)),
      diffuse_albedo(create_image(device, size, sizeof(glm::uvec2), purpose)),
      specular_albedo(create_image(device, size, sizeof(glm::uvec2), purpose)),
      view_depth(create_image(device, size, sizeof(float), purpose)),
      mirror_distance(create_image(device, size, sizeof(float), purpose)),
      motion(create_image(device, size, sizeof(glm::vec2), purpose)),
      packed_normal(create_image(device, size, sizeof(std::uint32_t), purpose)) {}

FrameFacts facts_of(const Frame& frame) {
    return {.size = frame.buffers.size,
            .number = frame.number(),
            .jitter = frame.moment.lattice.within_pixel - 0.5F,
            .restarts = frame.restart != shared::restart_none,
            .camera = frame.moment.camera,
            .last_camera = frame.interval.last_camera};
}

const gpu::Pipeline& guide_pipeline(gpu::Device& device, const Stage& stage) {
    return gpu::compiled(stage.pipeline(device, "denoiser_guides"));
}

void record_guides(gpu::Pass pass, const Stage& stage, const Frame& frame,
                   const GuideBuffers& guides) {
    const FrameBuffers& buffers = frame.buffers;
    stage.bind(pass);
    frame.bind_reprojection(pass);
    pass.set("guides", shared::DenoiserGuidePass{
                           .diffuse_signal = frame.images_of(pass, buffers.diffuse),
                           .specular_signal = frame.images_of(pass, buffers.specular),
                           .noisy = pass.write(guides.noisy),
                           .diffuse = pass.write(guides.diffuse),
                           .specular = pass.write(guides.specular),
                           .emission = pass.write(guides.emission),
                           .normal_roughness = pass.write(guides.normal_roughness),
                           .diffuse_albedo = pass.write(guides.diffuse_albedo),
                           .specular_albedo = pass.write(guides.specular_albedo),
                           .view_depth = pass.write(guides.view_depth),
                           .mirror_distance = pass.write(guides.mirror_distance),
                           .motion = pass.write(guides.motion),
                           .packed_normal = pass.write(guides.packed_normal),
                           .lattice = frame.moment.lattice,
                           .sun_color = sun_color(frame.moment.environment),
                           .has_specular = static_cast<bool>(buffers.specular),
                           .has_emission = static_cast<bool>(buffers.diffuse.emission)});
    pass.launch(tiled_threads(buffers.size));
}

Image read_guide(gpu::Device& device, const GuideBuffers& guides, const glm::uvec2& size,
                 Aov which) {
    const Reader reader{device, size};
    switch (which) {
    case Aov::motion:
        return reader.read<glm::vec2>(guides.motion, 0, 3, [](const glm::vec2& motion) {
            return glm::vec4(motion, 0.0F, 0.0F);
        });
    case Aov::noisy:
        return reader.color(guides.noisy);
    case Aov::diffuse:
        return reader.color(guides.diffuse);
    case Aov::diffuse_distance:
        return reader.alpha(guides.diffuse);
    case Aov::specular:
        return reader.color(guides.specular);
    case Aov::specular_distance:
        return reader.alpha(guides.specular);
    case Aov::mirror_distance:
        return reader.scalar(guides.mirror_distance);
    case Aov::emission:
        return reader.color(guides.emission);
    case Aov::diffuse_albedo:
        return reader.albedo(guides.diffuse_albedo);
    case Aov::specular_albedo:
        return reader.albedo(guides.specular_albedo);
    case Aov::view_depth:
        return reader.scalar(guides.view_depth);
    case Aov::shading_normal:
        return reader.color(guides.normal_roughness);
    case Aov::roughness:
        return reader.alpha(guides.normal_roughness);
    case Aov::packed_normal:
        return reader.read<glm::uint32>(guides.packed_normal, 0, 3, glm::unpackUnorm3x10_1x2);
    default:
        throw std::logic_error("that AOV is not a denoiser's guide");
    }
}

} // namespace luxel::render
