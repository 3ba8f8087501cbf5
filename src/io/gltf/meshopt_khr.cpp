#include "io/gltf/meshopt_khr.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

namespace luxel::io::gltf {
namespace {

constexpr std::size_t group_size = 16;
constexpr std::size_t max_block_elements = 256;
constexpr std::size_t max_block_bytes = 8192;
constexpr std::size_t least_tail_size = 24;

/// One byte of each element's difference from the one before, through a block.
using Plane = std::array<std::uint8_t, max_block_elements>;

/// Reads zeros past its end, so that one check after decoding finds any overrun.
class Stream {
public:
    explicit Stream(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    std::uint8_t next() { return position_++ < bytes_.size() ? bytes_[position_ - 1] : 0; }

    template <std::size_t Capacity> std::array<std::uint8_t, Capacity> next(std::size_t count) {
        std::array<std::uint8_t, Capacity> taken{};
        std::generate_n(taken.begin(), count, [this] { return next(); });
        return taken;
    }

    [[nodiscard]] bool exactly_used() const { return position_ == bytes_.size(); }

private:
    std::span<const std::uint8_t> bytes_;
    std::size_t position_ = 0;
};

unsigned bit_pair(std::span<const std::uint8_t> bytes, std::size_t index) {
    return (bytes[index / 4] >> (2 * (index % 4))) & 3U;
}

/// Sixteen fields of `width` bits. A field of all ones stands for a whole byte that follows them.
void read_group(Stream& stream, unsigned width, std::span<std::uint8_t> group) {
    const auto fields = stream.next<group_size>(group_size * width / 8);
    const unsigned ones = (1U << width) - 1;
    for (unsigned index = 0; index < group_size && width > 0; ++index) {
        const unsigned bit = index * width;
        // Single bits fill a byte from the bottom, wider fields from the top.
        const unsigned shift = width == 1 ? bit % 8 : 8 - width - (bit % 8);
        const unsigned field = (fields[bit / 8] >> shift) & ones;
        group[index] =
            field == ones && width < 8 ? stream.next() : static_cast<std::uint8_t>(field);
    }
}

Plane read_plane(Stream& stream, unsigned control, std::size_t count) {
    constexpr unsigned all_zero = 2;
    constexpr unsigned verbatim = 3;
    if (control == verbatim) {
        return stream.next<max_block_elements>(count);
    }
    Plane plane{};
    if (control != all_zero) {
        constexpr std::array widths{0U, 1U, 2U, 4U, 8U};
        const std::size_t groups = (count + group_size - 1) / group_size;
        const auto choices = stream.next<max_block_elements / group_size / 4>((groups + 3) / 4);
        for (std::size_t group = 0; group < groups; ++group) {
            read_group(stream, widths[control + bit_pair(choices, group)],
                       std::span(plane).subspan(group * group_size, group_size));
        }
    }
    return plane;
}

/// Adds zigzag-coded differences to each lane of `width` bits, with no carry between lanes.
std::uint32_t add_lanes(std::uint32_t word, std::uint32_t differences, unsigned width) {
    const std::uint32_t mask = (1U << width) - 1;
    std::uint32_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width) {
        const std::uint32_t code = (differences >> shift) & mask;
        const std::uint32_t step = code % 2 == 0 ? code / 2 : ~(code / 2);
        sum |= (((word >> shift) + step) & mask) << shift;
    }
    return sum;
}

/// A channel is four bytes of an element. Its mode's low half says how they were differenced.
std::uint32_t next_word(std::uint32_t word, std::uint32_t difference, std::uint8_t mode) {
    switch (mode % 16) {
    case 0:
        return add_lanes(word, difference, 8);
    case 1:
        return add_lanes(word, difference, 16);
    default:
        return word ^ std::rotr(difference, mode / 16);
    }
}

template <typename Unsigned> void unfilter_colors(std::span<char> elements) {
    using Signed = std::make_signed_t<Unsigned>;
    using Color = glm::vec<4, Unsigned>;
    constexpr float full = std::numeric_limits<Unsigned>::max();
    for (std::size_t offset = 0; offset < elements.size(); offset += sizeof(Color)) {
        Color color;
        std::memcpy(&color, &elements[offset], sizeof color);
        const int luma = color.x;
        const auto orange = static_cast<Signed>(color.y);
        const auto green = static_cast<Signed>(color.z);
        // Alpha gives up its top bit to mark how many bits the colour has.
        const unsigned marker = std::bit_floor(color.w | 1U);
        const unsigned alpha = color.w & (marker - 1);
        const glm::vec4 rgba(luma + orange - green, luma + green, luma - orange - green,
                             (2 * alpha) + (alpha % 2));
        const float scale = full / static_cast<float>((2 * marker) - 1);
        color = glm::clamp(glm::round(rgba * scale), 0.0F, full);
        std::memcpy(&elements[offset], &color, sizeof color);
    }
}

} // namespace

int decode_attributes_v1(void* destination, std::size_t count, std::size_t stride,
                         const std::uint8_t* stream, std::size_t stream_size) {
    // The stream ends with the element that the first differs from, then each channel's mode.
    const std::size_t channels = stride / 4;
    const std::size_t tail_size = std::max(stride + channels, least_tail_size);
    const std::span whole(stream, stream_size);
    if (stream_size < 1 + tail_size) {
        return -1;
    }
    const std::span modes = whole.last(channels);
    if (std::ranges::any_of(modes, [](std::uint8_t mode) { return mode % 16 > 2; })) {
        return -1;
    }
    std::array<std::uint32_t, 64> words{};
    std::memcpy(words.data(), whole.last(stride + channels).data(), stride);

    Stream body(whole.subspan(1, stream_size - 1 - tail_size));
    const std::size_t block_elements =
        std::min(max_block_bytes / stride / group_size * group_size, max_block_elements);
    for (std::size_t first = 0; first < count; first += block_elements) {
        const std::size_t elements = std::min(block_elements, count - first);
        const auto controls = body.next<words.size()>(channels);
        for (std::size_t channel = 0; channel < channels; ++channel) {
            std::array<std::uint32_t, max_block_elements> differences{};
            for (unsigned byte = 0; byte < 4; ++byte) {
                const Plane plane =
                    read_plane(body, bit_pair(controls, (4 * channel) + byte), elements);
                for (std::size_t element = 0; element < elements; ++element) {
                    differences[element] |= std::uint32_t{plane[element]} << (8 * byte);
                }
            }
            for (std::size_t element = 0; element < elements; ++element) {
                words[channel] = next_word(words[channel], differences[element], modes[channel]);
                std::memcpy(static_cast<char*>(destination) + ((first + element) * stride) +
                                (4 * channel),
                            &words[channel], 4);
            }
        }
    }
    return body.exactly_used() ? 0 : -1;
}

void unfilter_colors(std::span<char> elements, std::size_t stride) {
    if (stride == 4) {
        unfilter_colors<std::uint8_t>(elements);
    } else {
        unfilter_colors<std::uint16_t>(elements);
    }
}

} // namespace luxel::io::gltf
