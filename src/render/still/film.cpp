#include "render/still/film.hpp"

#include "luxel/error.hpp"
#include "render/layers.h"
#include "render/still/tile_errors.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cstring>
#include <new>

namespace luxel::render {
namespace {

constexpr gpu::BufferInfo picture{"the picture"};
// Larger bands would be no faster.
constexpr std::uint64_t largest_band = 1U << 28U;

/// Linux would grant the memory, and kill the process once it was used.
void check_host_memory(std::uint64_t bytes) {
    const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * getpagesize());
    if (bytes > installed) {
        throw BudgetError(
            fmt::format("{} MB of the host's memory is needed for the picture, and it "
                        "has {} MB; make the picture smaller",
                        bytes / 1'000'000, installed / 1'000'000));
    }
}

std::vector<Rectangle> split_into_bands(const glm::uvec2& size, std::uint64_t most_rows) {
    const auto rows = static_cast<std::uint32_t>(
        std::max<std::uint64_t>(most_rows / shared::tile_side, 1) * shared::tile_side);
    std::vector<Rectangle> bands;
    for (std::uint32_t top = 0; top < size.y; top += rows) {
        bands.push_back({.corner = {0, top}, .size = {size.x, std::min(rows, size.y - top)}});
    }
    return bands;
}

} // namespace

FilmLayers::FilmLayers(const RenderSettings& settings)
    : has_alpha(settings.background != Background::sky),
      has_guides(settings.denoiser == Denoiser::native),
      has_errors(has_guides || settings.noise.has_value()),
      light(settings.split_light ? shared::split_layer_count : 1),
      sampled(light + (has_guides ? shared::extra_count : std::uint32_t{has_alpha})),
      all(sampled + (settings.noise ? shared::error_count : std::uint32_t{has_errors})) {}

Film::Film(gpu::Device& device, const RenderSettings& settings)
    : device_(&device), layers_(settings), size_(settings.width, settings.height) {
    // The rest is for samples, the denoiser and the next picture.
    const std::uint64_t room = device.ledger().headroom() / 2;
    const std::uint64_t row_bytes = byte_count() / size_.y;
    if (byte_count() <= std::min(room, largest_buffer)) {
        bands_ = {{.size = size_}};
    } else {
        bands_ = split_into_bands(size_, std::min(room / 2, largest_band) / row_bytes);
    }
    open_ = bands_.front();
    pane_ = device.create_buffer(row_bytes * open_.size.y, picture);
    if (settings.noise) {
        const glm::uvec2 tiles = (open_.size + (shared::tile_side - 1)) / shared::tile_side;
        listed_tiles_ =
            device.create_buffer(sizeof(glm::uvec2) * tiles.x * tiles.y, {"open tiles"});
        tile_errors_ = device.create_buffer(sizeof(shared::TileError) * tiles.x * tiles.y,
                                            {"the tiles' errors"});
    }
    if (bands_.size() > 1) {
        check_host_memory(byte_count());
        blank_the_host_copy();
    }
}

void Film::blank_the_host_copy() {
    void* const zeros = std::calloc(byte_count(), 1);
    if (zeros == nullptr) {
        throw std::bad_alloc();
    }
    host_.reset(static_cast<glm::vec3*>(zeros));
    first_blank_row_ = 0;
}

std::span<glm::vec3> Film::host_pixels(std::uint32_t layer, std::uint32_t row, std::size_t count) {
    const std::size_t line = (std::size_t{layer} * size_.y) + open_.corner.y + row;
    return {host_.get() + (line * size_.x) + open_.corner.x, count};
}

void Film::open(const Rectangle& part) {
    if (!is_paged()) {
        return;
    }
    const std::uint64_t layer_bytes = sizeof(glm::vec3) * part.area();
    if (pane_.size() < layer_bytes * layers_.all) {
        pane_ = device_->create_buffer(layer_bytes * layers_.all, picture);
    }
    open_ = part;
    if (part.corner.y >= first_blank_row_) {
        device_->submit([&](gpu::Commands& commands) { commands.clear(pane_); });
        return;
    }
    std::vector<glm::vec3> gathered;
    for (std::uint32_t layer = 0; layer < layers_.all; ++layer) {
        gathered.clear();
        for (std::uint32_t row = 0; part.size.x < size_.x && row < part.size.y; ++row) {
            const std::span pixels = host_pixels(layer, row, part.size.x);
            gathered.insert(gathered.end(), pixels.begin(), pixels.end());
        }
        const std::span pixels = gathered.empty() ? host_pixels(layer, 0, part.area()) : gathered;
        device_->write(pane_, layer * layer_bytes, std::as_bytes(pixels));
    }
}

void Film::keep() {
    if (!is_paged()) {
        return;
    }
    assert(open_.size.x == size_.x);
    first_blank_row_ = std::max(first_blank_row_, open_.corner.y + open_.size.y);
    for (std::uint32_t layer = 0; layer < layers_.all; ++layer) {
        const auto band = std::as_writable_bytes(host_pixels(layer, 0, open_.area()));
        device_->read(pane_, layer * band.size(), band);
    }
}

void Film::bind(gpu::Pass& pass, gpu::Address address) const {
    pass.set("film", shared::FilmPane{.layers = address,
                                      .corner = open_.corner,
                                      .size = open_.size,
                                      .light_layers = layers_.light,
                                      .sampled_layers = layers_.sampled});
}

void Film::list_tiles(std::span<const glm::uvec2> corners) {
    device_->write(listed_tiles_, 0, std::as_bytes(corners));
}

void Film::clear() {
    if (first_blank_row_ > 0) {
        blank_the_host_copy();
    }
    device_->submit([&](gpu::Commands& commands) { commands.clear(pane_); });
}

Image Film::image(std::uint32_t layer) const {
    Image image(size_.x, size_.y, 3);
    const auto bytes = std::as_writable_bytes(std::span(image.values));
    read(layer * bytes.size(), bytes);
    return image;
}

ImageView Film::host_image(std::uint32_t layer) const {
    assert(is_paged());
    const std::size_t count = std::size_t{size_.x} * size_.y;
    return {size_.x, size_.y, 3, {&host_.get()[layer * count].x, 3 * count}};
}

std::uint64_t Film::byte_count() const {
    return sizeof(glm::vec3) * size_.x * size_.y * layers_.all;
}

void Film::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    if (is_paged()) {
        std::memcpy(bytes.data(), reinterpret_cast<const std::byte*>(host_.get()) + offset,
                    bytes.size());
    } else {
        device_->read(pane_, offset, bytes);
    }
}

void Film::write(std::span<const std::byte> bytes) {
    assert(bytes.size() == byte_count());
    if (is_paged()) {
        std::memcpy(host_.get(), bytes.data(), bytes.size());
        first_blank_row_ = size_.y;
    } else {
        device_->write(pane_, 0, bytes);
    }
}

} // namespace luxel::render
