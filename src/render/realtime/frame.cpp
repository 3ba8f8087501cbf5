#include "render/realtime/frame.hpp"

namespace luxel::render {

FramePipelines::FramePipelines(gpu::Device& device, const Stage& stage) {
    const Features features(stage);
    const gpu::Constants constants = features.constants();
    const auto over_images = [&](const char* shader) {
        return &stage.image_pipeline(device, shader, constants);
    };
    lighting = &stage.path_pipeline(device, "lighting", constants);
    close_count = over_images("close_count");
    tally = over_images("tally");
    change = over_images("change");
    if (features.reuses()) {
        reuse = &stage.pipeline(device, "reuse", constants);
    }
    if (stage.settings().denoiser != Denoiser::host) {
        temporal = over_images("temporal");
        anti_alias = over_images("anti_alias");
    }
    if (stage.settings().denoiser == Denoiser::native) {
        const auto filter_step = [&](bool is_first) {
            gpu::Constants own = constants;
            own["is_first_step"] = is_first;
            return &stage.image_pipeline(device, "filter", own);
        };
        first_filter = filter_step(true);
        filter = filter_step(false);
    }
    for (const gpu::Pipeline* pipeline :
         {&primary_pipeline(device, stage), lighting, close_count, tally, change, reuse, temporal,
          first_filter, filter, anti_alias}) {
        if (pipeline != nullptr) {
            gpu::compiled(*pipeline);
        }
    }
}

void Frame::bind_reprojection(gpu::Pass& pass) const {
    shared::Reprojection reprojection = interval.reprojection;
    reprojection.moved_instances = pass.read(lists);
    pass.set("reprojection", reprojection);
}

shared::SignalImages Frame::images_of(gpu::Pass& pass, const SignalBuffers& signal) const {
    return {.samples = write_if_kept(pass, signal.samples),
            .g_buffer = write_if_kept(pass, signal.g_buffer.now(number())),
            .emission = write_if_kept(pass, signal.emission),
            .lobes = write_if_kept(pass, signal.lobes)};
}

gpu::Address write_if_kept(gpu::Pass& pass, const gpu::Buffer& buffer) {
    return buffer ? pass.write(buffer) : pass.read(buffer);
}

glm::vec3 sun_color(const Environment& environment) {
    const auto& sun = environment.sun;
    const float sum = sun ? sun->irradiance.r + sun->irradiance.g + sun->irradiance.b : 0.0F;
    return sum > 0.0F ? 3.0F * sun->irradiance / sum : glm::vec3(1.0F);
}

} // namespace luxel::render
