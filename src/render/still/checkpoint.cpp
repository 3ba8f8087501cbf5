#include "render/still/checkpoint.hpp"

#include "core/digest.hpp"
#include "core/require.hpp"
#include "render/still/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

namespace luxel::render {
namespace {

using Checksum = std::uint64_t;

struct Header {
    std::array<char, 16> magic{"luxel samples\r\n"};
    /// It rises with any change to the file, the film's layers or the plan's rules.
    std::uint32_t version = 1;
    std::uint32_t samples = 0;
    std::uint64_t first_sample = 0;
    std::uint64_t scene = 0;
    std::uint64_t settings = 0;
};

Header header_for(const Stage& stage) {
    return {.first_sample = stage.settings().first_sample.value_or(0),
            .scene = fingerprint(stage.scene().snapshot()),
            .settings = fingerprint(stage.settings())};
}

Checksum checksum_before_end(std::string_view bytes) {
    Digest digest;
    digest.add_bytes(std::as_bytes(std::span(bytes).first(bytes.size() - sizeof(Checksum))));
    return digest.value();
}

std::size_t film_offset(const SamplePlan& plan) {
    return sizeof(Header) + std::span(plan.tiles()).size_bytes();
}

Header sound_header(std::string_view bytes) {
    constexpr std::string_view damaged = "the checkpoint is damaged or cut short";
    const Header current;
    require(bytes.starts_with(current.magic.data()), "not a checkpoint");
    require(bytes.size() >= sizeof(Header) + sizeof(Checksum), damaged);
    Header header;
    std::memcpy(&header, bytes.data(), sizeof(header));
    require(header.version == current.version,
            fmt::format("the checkpoint is of version {}, and this Luxel reads version {}",
                        header.version, current.version));
    Checksum stated = 0;
    std::memcpy(&stated, &bytes[bytes.size() - sizeof(stated)], sizeof(stated));
    require(stated == checksum_before_end(bytes), damaged);
    return header;
}

} // namespace

std::string encode_checkpoint(const Stage& stage, const SamplePlan& plan, const Film& film) {
    Header header = header_for(stage);
    header.samples = plan.samples();
    std::string bytes(film_offset(plan) + film.byte_count() + sizeof(Checksum), '\0');
    const std::span<std::byte> file = std::as_writable_bytes(std::span(bytes));
    std::memcpy(file.data(), &header, sizeof(header));
    std::ranges::copy(std::as_bytes(std::span(plan.tiles())), &file[sizeof(header)]);
    film.read(0, file.subspan(film_offset(plan), film.byte_count()));
    const Checksum checksum = checksum_before_end(bytes);
    std::memcpy(file.last(sizeof(checksum)).data(), &checksum, sizeof(checksum));
    return bytes;
}

void restore_checkpoint(std::string_view bytes, const Stage& stage, SamplePlan& plan, Film& film) {
    const Header header = sound_header(bytes);
    const Header wanted = header_for(stage);
    require(header.scene == wanted.scene, "the checkpoint is of another scene");
    require(header.settings == wanted.settings,
            "the checkpoint was made with other settings, or another camera, sun, sky or ground");
    require(header.first_sample == wanted.first_sample,
            "the checkpoint is of another range of samples");
    require(bytes.size() == film_offset(plan) + film.byte_count() + sizeof(Checksum),
            "the checkpoint's length does not suit its picture");

    const std::span<const std::byte> file = std::as_bytes(std::span(bytes));
    std::vector<SamplePlan::Tile> tiles(plan.tiles().size());
    const std::span<std::byte> tile_bytes = std::as_writable_bytes(std::span(tiles));
    std::ranges::copy(file.subspan(sizeof(header), tile_bytes.size()), tile_bytes.begin());
    film.write(file.subspan(film_offset(plan), film.byte_count()));
    plan.restore(header.samples, std::move(tiles));
}

} // namespace luxel::render
