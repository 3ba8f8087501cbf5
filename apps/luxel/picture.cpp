#include "picture.hpp"

#include "luxel/error.hpp"
#include "luxel/output_file.hpp"
#include "names.hpp"
#include "spare_files.hpp"

#include <fmt/core.h>

#include <tuple>

namespace luxel::cli {
namespace {

using Path = std::filesystem::path;

std::string channel_names(Aov aov) {
    switch (aov) {
    case Aov::normal:
    case Aov::motion:
    case Aov::shading_normal:
    case Aov::packed_normal:
        return "XYZ";
    case Aov::depth:
    case Aov::view_depth:
        return "Z";
    case Aov::instance:
    case Aov::material:
    case Aov::alpha:
    case Aov::samples:
    case Aov::age:
    case Aov::restart:
    case Aov::diffuse_distance:
    case Aov::specular_distance:
    case Aov::mirror_distance:
    case Aov::roughness:
        return "Y";
    default:
        return "RGB";
    }
}

Path layer_file(Path output, std::string_view layer) {
    return output.replace_extension(fmt::format("{}.pfm", layer));
}

void denoise(Renderer& renderer, const Path& output) {
    try {
        std::ignore = renderer.image();
    } catch (const InputError& error) {
        const Path kept = unused_file(layer_file(output, name_of(Aov::noisy, aov_names)));
        write_file(kept, encode_pfm(renderer.aov(Aov::noisy)));
        throw InputError(
            fmt::format("{}; the noisy picture is in {}", error.what(), kept.string()));
    }
}

} // namespace

std::vector<Path> picture_paths(const PictureRequest& request) {
    const ImageFormat format = image_format(request.file);
    if (format == ImageFormat::pfm && request.has_alpha && !request.aovs.contains(Aov::alpha)) {
        throw InputError(fmt::format("{}: a PFM has no alpha; use PNG or EXR, or add --aov alpha",
                                     request.file.string()));
    }
    std::vector<Path> paths{request.file};
    if (format != ImageFormat::exr) {
        for (const Aov aov : request.aovs) {
            paths.push_back(layer_file(request.file, name_of(aov, aov_names)));
        }
    }
    return paths;
}

Picture read_picture(Renderer& renderer, const RenderSettings& settings,
                     const PictureRequest& request) {
    if (settings.denoiser == Denoiser::oidn) {
        denoise(renderer, request.file);
    }
    Picture picture;
    std::vector<ImageLayer>& layers = picture.linear.layers;
    const ImageFormat format = image_format(request.file);
    if (format == ImageFormat::png) {
        picture.exposure = request.exposure ? *request.exposure : renderer.exposure();
        picture.display = renderer.display_image({*picture.exposure, request.tone_map});
    } else {
        layers.push_back({.image = renderer.image()});
    }
    if (format == ImageFormat::exr && request.has_alpha) {
        layers.push_back({.channel_names = "A", .image = renderer.aov(Aov::alpha)});
    }
    for (const Aov aov : request.aovs) {
        layers.push_back({.name = std::string(name_of(aov, aov_names)),
                          .channel_names = channel_names(aov),
                          .image = renderer.aov(aov)});
    }
    return picture;
}

std::vector<EncodedFile> encode_picture(const Picture& picture, const Path& file) {
    const ImageFormat format = image_format(file);
    std::vector<EncodedFile> files;
    if (format == ImageFormat::exr) {
        files.push_back({file, encode_exr(picture.linear.layers, picture.linear.attributes)});
        return files;
    }
    if (format == ImageFormat::png) {
        files.push_back({file, encode_png(picture.display)});
    }
    for (const ImageLayer& layer : picture.linear.layers) {
        files.push_back(
            {layer.name.empty() ? file : layer_file(file, layer.name), encode_pfm(layer.image)});
    }
    return files;
}

void write_files(const std::vector<EncodedFile>& files, Durable durable) {
    OutputFiles output(durable);
    for (const EncodedFile& file : files) {
        output.add(file.path, file.bytes);
    }
    output.commit();
}

} // namespace luxel::cli
