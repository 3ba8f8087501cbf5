#include "core/require.hpp"
#include "io/error_context.hpp"
#include "io/image_decoders.hpp"
#include "io/input_file.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStringAttribute.h>
#include <ImfThreading.h>
#include <ImfVersion.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

namespace luxel {
namespace {

// OpenEXR adds this text to a header by itself.
constexpr std::string_view storage_attribute = "type";

/// OpenEXR's pool belongs to the process, so one that the host has sized is left alone.
void start_threads() {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (Imf::globalThreadCount() == 0) {
        Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
    }
}

// OpenEXR's own streams in memory copy the whole file.

class BytesIn final : public Imf::IStream {
public:
    explicit BytesIn(std::string_view bytes) : IStream("(file)"), bytes_(bytes) {}

    bool read(char* to, int count) override {
        if (place_ > bytes_.size() || std::cmp_not_equal(bytes_.copy(to, count, place_), count)) {
            throw Iex::InputExc("Unexpected end of file.");
        }
        place_ += count;
        return place_ < bytes_.size();
    }
    std::uint64_t tellg() override { return place_; }
    void seekg(std::uint64_t place) override { place_ = place; }

private:
    std::string_view bytes_;
    std::uint64_t place_ = 0;
};

class BytesOut final : public Imf::OStream {
public:
    explicit BytesOut(std::string& bytes) : OStream("(file)"), bytes_(&bytes) {}

    void write(const char* from, int count) override {
        bytes_->replace(place_, count, from, count);
        place_ += count;
    }
    std::uint64_t tellp() override { return place_; }
    void seekp(std::uint64_t place) override { place_ = place; }

private:
    std::string* bytes_;
    std::uint64_t place_ = 0;
};

std::string channel_name(std::string_view layer, char letter) {
    return fmt::format("{}{}{}", layer, layer.empty() ? "" : ".", letter);
}

void insert_slices(Imf::FrameBuffer& frame, const ImageLayer& layer, const Imath::Box2i& window) {
    assert(layer.channel_names.size() == layer.image.channels);
    const std::size_t pixel_bytes = layer.image.channels * sizeof(float);
    for (std::size_t channel = 0; channel < layer.image.channels; ++channel) {
        frame.insert(channel_name(layer.name, layer.channel_names[channel]),
                     Imf::Slice::Make(Imf::FLOAT, layer.image.values.data() + channel, window,
                                      pixel_bytes, pixel_bytes * layer.image.width));
    }
}

/// The letters of the layer's colour, vector or scalar.
std::string find_channels(const Imf::ChannelList& channels, std::string_view layer) {
    if (channels.findChannel("RY") != nullptr) {
        throw InputError("luminance and chroma channels cannot be read; save it as RGB");
    }
    const auto present = [&](char letter) {
        return channels.findChannel(channel_name(layer, letter)) != nullptr;
    };
    for (const std::string_view letters : {"RGB", "XYZ", "Y", "Z"}) {
        if (std::ranges::all_of(letters, present)) {
            return std::string(letters);
        }
    }
    throw InputError(layer.empty() ? "it has no R, G and B channels outside a layer"
                                   : fmt::format("it has no layer '{}'", layer));
}

/// Every layer of the file, without its image.
std::vector<ImageLayer> list_layers(const Imf::ChannelList& channels) {
    std::map<std::string, std::string> letters_by_layer;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const std::string name = channel.name();
        const std::string layer = name.substr(0, std::max<std::size_t>(name.size(), 2) - 2);
        if (name != channel_name(layer, name.back())) {
            throw InputError(fmt::format("its channel '{}' is not named by one letter", name));
        }
        letters_by_layer[layer] += name.back();
    }
    std::vector<ImageLayer> layers;
    for (auto& [name, letters] : letters_by_layer) {
        for (const std::string group : {"RGB", "XYZ"}) {
            const auto is_in_group = [&](char letter) { return group.find(letter) < group.size(); };
            if (std::ranges::count_if(letters, is_in_group) == std::ssize(group)) {
                std::erase_if(letters, is_in_group);
                layers.push_back({.name = name, .channel_names = group});
            }
        }
        for (const char letter : letters) {
            layers.push_back({.name = name, .channel_names = {letter}});
        }
    }
    return layers;
}

/// Refuses pixels that are not the whole of one flat picture.
void check_framing(const Imf::Header& header) {
    if (Imf::hasEnvmap(header)) {
        if (Imf::envmap(header) != Imf::ENVMAP_LATLONG) {
            throw InputError("it is a cube map; save it as a latitude-longitude map");
        }
    } else if (header.dataWindow().size() != header.displayWindow().size()) {
        throw InputError("its data window is not of its display window's size; save it without "
                         "cropping or overscan");
    }
}

void read_images(Imf::InputFile& file, std::span<ImageLayer> layers) {
    const Imath::Box2i window = file.header().dataWindow();
    const Imath::V2i size = window.size() + Imath::V2i(1);
    io::check_image_size(size.x, size.y);
    check_framing(file.header());
    if (!file.isComplete()) {
        throw InputError("the EXR file is cut short");
    }
    Imf::FrameBuffer frame;
    std::size_t row_size = 0;
    for (ImageLayer& layer : layers) {
        Image& image = layer.image;
        image = Image(size.x, 0, static_cast<std::uint32_t>(layer.channel_names.size()));
        image.height = size.y;
        image.values.reserve(image.pixel_count() * image.channels);
        insert_slices(frame, layer, window);
        row_size += std::size_t{image.width} * image.channels;
    }
    file.setFrameBuffer(frame);
    // Memory is touched only as rows arrive, so a header's empty claims cost little.
    constexpr std::size_t band_size = 1U << 25U;
    const auto rows = static_cast<int>(std::bit_floor((band_size / (row_size + 1)) + 1));
    for (int top = 0; top < size.y; top += rows) {
        const int bottom = std::min(top + rows, size.y);
        for (ImageLayer& layer : layers) {
            layer.image.values.resize(std::size_t{layer.image.width} * layer.image.channels *
                                      bottom);
        }
        file.readPixels(window.min.y + top, window.min.y + bottom - 1);
    }
}

/// From the file's primaries to those of Rec. 709. Its white stays white, by Bradford's method.
void convert_to_rec709(Image& image, const Imf::Chromaticities& stored) {
    // For row vectors, as Imath's matrices are.
    const Imath::M44f xyz_to_cones(0.8951F, -0.7502F, 0.0389F, 0.0F, 0.2664F, 1.7135F, -0.0685F,
                                   0.0F, -0.1614F, 0.0367F, 1.0296F, 0.0F, 0.0F, 0.0F, 0.0F, 1.0F);
    const auto to_adapted_cones = [&](const Imf::Chromaticities& space) {
        const Imath::M44f to_cones = Imf::RGBtoXYZ(space, 1.0F) * xyz_to_cones;
        return to_cones * Imath::M44f().setScale(Imath::V3f(1.0F) / (Imath::V3f(1.0F) * to_cones));
    };
    const Imath::M44f to_rec709 = to_adapted_cones(stored) * to_adapted_cones({}).inverse();
    // Rec. 709 as another program rounds it keeps its bits.
    if (to_rec709.equalWithAbsError({}, 1e-3F)) {
        return;
    }
    for (std::size_t first = 0; first < image.values.size(); first += 3) {
        float* const rgb = &image.values[first];
        Imath::V3f color;
        to_rec709.multDirMatrix(Imath::V3f(rgb[0], rgb[1], rgb[2]), color);
        std::ranges::copy(std::array{color.x, color.y, color.z}, rgb);
    }
}

void insert_attributes(Imf::Header& header, const ImageAttributes& attributes) {
    for (const auto& [name, text] : attributes) {
        if (name.empty() || name.size() > Imf::Name::MAX_LENGTH || name.find('\0') < name.size() ||
            name == storage_attribute || header.find(name) != header.end()) {
            throw InputError(fmt::format("an EXR attribute cannot be named '{}'", name));
        }
        header.insert(name, Imf::StringAttribute(text));
    }
}

ImageAttributes text_attributes(const Imf::Header& header) {
    ImageAttributes attributes;
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        const auto* text = header.findTypedAttribute<Imf::StringAttribute>(entry.name());
        if (text != nullptr && entry.name() != storage_attribute) {
            attributes[entry.name()] = text->value();
        }
    }
    return attributes;
}

template <typename Value> Value take(Imf::IStream& stream) {
    Value value{};
    stream.read(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

std::string take_name(Imf::IStream& stream) {
    std::string name;
    while (const char letter = take<char>(stream)) {
        name += letter;
    }
    return name;
}

/// Of the header at the stream's place. Returns whether it has any.
bool check_attributes(Imf::IStream& stream, std::size_t file_size, int version) {
    bool has_any = false;
    while (!take_name(stream).empty()) {
        const std::string type = take_name(stream);
        const auto size = take<int>(stream);
        const std::uint64_t end = stream.tellg() + size;
        require(size >= 0 && end <= file_size, "the EXR file is cut short");
        if (Imf::Attribute::knownType(type.c_str())) {
            const std::unique_ptr<Imf::Attribute> value(Imf::Attribute::newAttribute(type.c_str()));
            value->readValueFrom(stream, size, version);
            require(stream.tellg() == end, "not a sound EXR file: an attribute has the wrong size");
        }
        stream.seekg(end);
        has_any = true;
    }
    return has_any;
}

/// OpenEXR allocates whatever size an attribute claims, before it reads any of it.
void check_headers(std::string_view bytes) {
    Imf::staticInitialize();
    BytesIn stream(bytes);
    require(take<int>(stream) == Imf::MAGIC, "not an EXR file");
    const int version = take<int>(stream);
    while (check_attributes(stream, bytes.size(), version) && Imf::isMultiPart(version)) {
    }
}

template <typename Read> auto decode(const std::string& bytes, const Read& read) {
    start_threads();
    try {
        check_headers(bytes);
        BytesIn stream(bytes);
        Imf::InputFile file(stream);
        return read(file);
    } catch (const Iex::BaseExc& error) {
        throw InputError(fmt::format("not a sound EXR file: {}", error.what()));
    } catch (const std::invalid_argument& error) { // Imath's, for colours that span no space.
        throw InputError(fmt::format("not a sound EXR file: {}", error.what()));
    }
}

} // namespace

std::string encode_exr(std::span<const ImageLayer> layers, const ImageAttributes& attributes) {
    assert(!layers.empty());
    start_threads();
    const Image& first = layers.front().image;
    Imf::Header header(static_cast<int>(first.width), static_cast<int>(first.height));
    header.zipCompressionLevel() = 1;
    insert_attributes(header, attributes);

    Imf::FrameBuffer frame;
    std::size_t raw_bytes = 0;
    for (const ImageLayer& layer : layers) {
        raw_bytes += std::span(layer.image.values).size_bytes();
        assert(layer.image.width == first.width && layer.image.height == first.height);
        insert_slices(frame, layer, header.dataWindow());
        for (const char letter : layer.channel_names) {
            header.channels().insert(channel_name(layer.name, letter), Imf::Channel(Imf::FLOAT));
        }
    }

    // Pages that stay untouched cost nothing, and growing would copy the whole file.
    std::string bytes;
    bytes.reserve(raw_bytes + (raw_bytes / 16));
    {
        BytesOut stream(bytes);
        // The file is complete only once this is destroyed.
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frame);
        file.writePixels(static_cast<int>(first.height));
    }
    return bytes;
}

Image io::decode_exr(const std::string& bytes, std::string_view layer) {
    return decode(bytes, [&](Imf::InputFile& file) {
        ImageLayer wanted{.name = std::string(layer),
                          .channel_names = find_channels(file.header().channels(), layer)};
        read_images(file, {&wanted, 1});
        if (wanted.channel_names == "RGB" && Imf::hasChromaticities(file.header())) {
            convert_to_rec709(wanted.image, Imf::chromaticities(file.header()));
        }
        return std::move(wanted.image);
    });
}

LayeredImage read_exr(const std::filesystem::path& file) {
    return io::naming(file.string(), [&] {
        return decode(io::read_file(file), [](Imf::InputFile& opened) {
            LayeredImage image{.layers = list_layers(opened.header().channels()),
                               .attributes = text_attributes(opened.header())};
            read_images(opened, image.layers);
            return image;
        });
    });
}

} // namespace luxel
