#include "commands.hpp"
#include "console.hpp"
#include "interruption.hpp"
#include "job.hpp"
#include "json.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "luxel/image_metrics.hpp"
#include "luxel/output_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <future>

namespace luxel::cli {
namespace {

Image read_finite_image(const std::filesystem::path& file, std::string_view layer) {
    Image image = read_image(file, layer);
    if (!std::ranges::all_of(image.values, [](float value) { return std::isfinite(value); })) {
        throw InputError(fmt::format("{}: it holds NaN or infinite values", file.string()));
    }
    return image;
}

std::string encode_difference(ImageFormat format, const Image& image, const Image& reference) {
    if (format == ImageFormat::png) {
        return encode_png(difference_picture(image, reference));
    }
    const ImageLayer layer{.channel_names = image.channels == 1 ? "Y" : "RGB",
                           .image = difference(image, reference)};
    return format == ImageFormat::exr ? encode_exr({&layer, 1}) : encode_pfm(layer.image);
}

} // namespace

void run(const CompareCommand& command) {
    if (command.difference) {
        check_outputs({&*command.difference, 1}, std::array{command.image, command.reference});
    }
    std::future<Image> reading =
        std::async(std::launch::async, read_finite_image, command.reference, command.layer);
    const Image image = read_finite_image(command.image, command.layer);
    const Image reference = reading.get();

    Comparison comparison;
    try {
        comparison = {.bias = bias(image, reference), .rel_mse = rel_mse(image, reference)};
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} and {}: {}", command.image.string(),
                                     command.reference.string(), error.what()));
    }
    if (command.difference) {
        const std::string bytes =
            encode_difference(image_format(*command.difference), image, reference);
        const InterruptionGuard guard;
        write_file(*command.difference, bytes);
    }

    if (command.json) {
        write_output(json_text(comparison));
    } else {
        print_table({{"bias", fmt::format("{:+.6g}", comparison.bias)},
                     {"rel_mse", fmt::format("{:.6g}", comparison.rel_mse)}});
    }
}

} // namespace luxel::cli
