#include "commands.hpp"
#include "console.hpp"
#include "idle_options.hpp"
#include "interruption.hpp"
#include "job.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "luxel/image_metrics.hpp"
#include "luxel/stills.hpp"
#include "names.hpp"
#include "part.hpp"
#include "picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace luxel::cli {
namespace {

using Path = std::filesystem::path;

auto shape_of(const ImageLayer& layer) {
    return std::tie(layer.name, layer.channel_names, layer.image.width, layer.image.height);
}

/// Adds parts one at a time, so that memory does not grow with their number.
class Sum {
public:
    void add(const Path& file) {
        LayeredImage image = read_exr(file);
        try {
            add(file, part_from(image.attributes), std::move(image.layers));
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", file.string(), error.what()));
        }
    }

    [[nodiscard]] const Part& first() const { return first_; }

    /// Throws an InputError unless every part is there.
    [[nodiscard]] std::vector<ImageLayer> finish() {
        check_is_whole();
        for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
            std::ranges::transform(std::exchange(sums_[layer], {}),
                                   layers_[layer].image.values.begin(),
                                   [](double sum) { return static_cast<float>(sum); });
        }
        return std::move(layers_);
    }

private:
    void add(const Path& file, const Part& part, std::vector<ImageLayer> layers) {
        if (files_.empty()) {
            first_ = part;
            sums_.resize(layers.size());
        } else {
            check_matches(part, layers);
        }
        if (const auto [other, is_new] = files_.emplace(part.shard.index, file); !is_new) {
            throw InputError(fmt::format("part {}/{} is doubled; {} is that too", part.shard.index,
                                         part.shard.count, other->second.string()));
        }
        const double share =
            static_cast<double>(part.shard.share_of(part.samples).size()) / part.samples;
        for (std::size_t index = 0; index < layers.size(); ++index) {
            const ImageLayer& layer = layers[index];
            const Aov aov = layer.name.empty() ? Aov::noisy : parse_name(layer.name, aov_names);
            // Guides are the same in every part, and ids must stay whole numbers.
            if (!is_guide(aov)) {
                const double weight = aov == Aov::samples ? 1.0 : share;
                std::vector<double>& sums = sums_[index];
                sums.resize(layer.image.values.size());
                std::ranges::transform(
                    sums, layer.image.values, sums.begin(),
                    [&](double sum, float value) { return sum + (weight * value); });
            }
        }
        layers_ = std::move(layers);
    }

    void check_matches(const Part& part, const std::vector<ImageLayer>& layers) const {
        const auto require = [&](bool matches, const std::string& difference) {
            if (!matches) {
                throw InputError(fmt::format("it does not match {}: {}",
                                             files_.at(first_.shard.index).string(), difference));
            }
        };
        require(part.shard.count == first_.shard.count,
                fmt::format("it is one of {} parts, not {}", part.shard.count, first_.shard.count));
        require(part.samples == first_.samples,
                fmt::format("its picture has {} spp, not {}", part.samples, first_.samples));
        require(std::ranges::equal(layers, layers_, {}, shape_of, shape_of),
                "it has another size or other layers");
        require(part.exposure == first_.exposure && part.tone_map == first_.tone_map,
                "it has another exposure or tone map");
        require(part.picture == first_.picture,
                "it is of another scene, other settings or another version of luxel");
    }

    void check_is_whole() const {
        constexpr std::size_t most_listed = 20;
        const std::uint32_t count = first_.shard.count;
        std::vector<std::uint32_t> missing;
        for (std::uint32_t index = 0; index < count && missing.size() < most_listed; ++index) {
            if (!files_.contains(index)) {
                missing.push_back(index);
            }
        }
        if (!missing.empty()) {
            throw InputError(fmt::format("missing {} of the {} parts: {}{}", count - files_.size(),
                                         count, fmt::join(missing, ", "),
                                         missing.size() < count - files_.size() ? ", ..." : ""));
        }
    }

    Part first_;
    std::map<std::uint32_t, Path> files_;
    std::vector<ImageLayer> layers_;
    /// One for each layer; empty for a guide.
    std::vector<std::vector<double>> sums_;
};

/// Empty if there is none.
Image take_main_layer(std::vector<ImageLayer>& layers, std::string_view channel_names) {
    const auto found = std::ranges::find_if(layers, [&](const ImageLayer& layer) {
        return layer.name.empty() && layer.channel_names == channel_names;
    });
    Image image;
    if (found != layers.end()) {
        image = std::move(found->image);
        layers.erase(found);
    }
    return image;
}

Picture as_picture(std::vector<ImageLayer> layers, const MergeCommand& command, const Part& part) {
    const ImageFormat format = image_format(command.output);
    const Image alpha = format == ImageFormat::exr ? Image() : take_main_layer(layers, "A");
    PictureRequest request{.file = command.output, .has_alpha = !alpha.values.empty()};
    for (const ImageLayer& layer : layers) {
        if (!layer.name.empty()) {
            request.aovs.insert(parse_name(layer.name, aov_names));
        }
    }
    check_outputs(picture_paths(request), command.parts);

    Picture picture;
    if (format == ImageFormat::png) {
        const Image radiance = take_main_layer(layers, "RGB");
        const std::optional<float> chosen =
            command.choices.exposure ? command.choices.exposure : part.exposure;
        picture.exposure = chosen ? *chosen : automatic_exposure(radiance);
        picture.display = display_image(
            open_device(command.device), radiance,
            {*picture.exposure, command.choices.tone_map.value_or(part.tone_map)}, alpha);
    }
    picture.linear.layers = std::move(layers);
    return picture;
}

} // namespace

void run(const MergeCommand& command) {
    check_outputs(picture_paths({.file = command.output}), command.parts);
    check_display_options(command.choices, command.output);
    Sum sum;
    for (const Path& file : command.parts) {
        sum.add(file);
    }
    const std::vector<EncodedFile> files =
        encode_picture(as_picture(sum.finish(), command, sum.first()), command.output);
    const InterruptionGuard guard;
    write_files(files);
    print_message(fmt::format("wrote {}: {} spp from {} parts", command.output.string(),
                              sum.first().samples, sum.first().shard.count));
}

} // namespace luxel::cli
