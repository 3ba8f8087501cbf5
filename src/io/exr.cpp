#include "io/image_decoders.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <thread>

namespace luxel {
namespace {

/// OpenEXR's pool belongs to the process, so one that the host has sized is left alone.
void start_threads() {
    if (Imf::globalThreadCount() == 0) {
        Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
    }
}

std::string channel_name(std::string_view layer, char letter) {
    return fmt::format("{}{}{}", layer, layer.empty() ? "" : ".", letter);
}

void insert_slices(Imf::FrameBuffer& frame, const ImageLayer& layer, const Imath::Box2i& window) {
    assert(layer.channel_names.size() == layer.image.channels);
    const std::size_t pixel_bytes = layer.image.channels * sizeof(float);
    for (std::size_t channel = 0; channel < layer.image.channels; ++channel) {
        frame.insert(channel_name(layer.name, layer.channel_names[channel]),
                     Imf::Slice::Make(Imf::FLOAT, &layer.image.values[channel], window, pixel_bytes,
                                      pixel_bytes * layer.image.width));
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

Image read_layer(Imf::InputFile& file, std::string_view name) {
    const Imath::Box2i window = file.header().dataWindow();
    const Imath::V2i size = window.size() + Imath::V2i(1);
    io::check_image_size(size.x, size.y);
    if (!file.isComplete()) {
        throw InputError("the EXR file is cut short");
    }
    const std::string letters = find_channels(file.header().channels(), name);
    ImageLayer layer{.name = std::string(name),
                     .channel_names = letters,
                     .image = Image(size.x, size.y, static_cast<std::uint32_t>(letters.size()))};
    Imf::FrameBuffer frame;
    insert_slices(frame, layer, window);
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    return std::move(layer.image);
}

} // namespace

std::string encode_exr(std::span<const ImageLayer> layers) {
    assert(!layers.empty());
    start_threads();
    const Image& first = layers.front().image;
    Imf::Header header(static_cast<int>(first.width), static_cast<int>(first.height));
    header.zipCompressionLevel() = 1;

    Imf::FrameBuffer frame;
    for (const ImageLayer& layer : layers) {
        assert(layer.image.width == first.width && layer.image.height == first.height);
        insert_slices(frame, layer, header.dataWindow());
        for (const char letter : layer.channel_names) {
            header.channels().insert(channel_name(layer.name, letter), Imf::Channel(Imf::FLOAT));
        }
    }

    Imf::StdOSStream stream;
    {
        // The file is complete only once this is destroyed.
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frame);
        file.writePixels(static_cast<int>(first.height));
    }
    return stream.str();
}

Image io::decode_exr(const std::string& bytes, std::string_view layer) {
    start_threads();
    try {
        Imf::StdISStream stream;
        stream.str(bytes);
        Imf::InputFile file(stream);
        return read_layer(file, layer);
    } catch (const Iex::BaseExc& error) {
        throw InputError(fmt::format("not a sound EXR file: {}", error.what()));
    }
}

} // namespace luxel
