#include "render/still/film.hpp"

#include "luxel/error.hpp"
#include "render/layers.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cstring>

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
    if (bands_.size() > 1) {
        check_host_memory(byte_count());
        host_.resize(byte_count() / sizeof(glm::vec3));
    }
}

std::span<glm::vec3> Film::host_row(std::uint32_t layer, std::uint32_t row) {
    const std::size_t line = (std::size_t{layer} * size_.y) + open_.corner.y + row;
    return std::span(host_).subspan((line * size_.x) + open_.corner.x, open_.size.x);
}

void Film::open(const Rectangle& part) {
    if (!is_paged()) {
        return;
    }
    std::vector<glm::vec3> image(part.area());
    const auto bytes = std::as_bytes(std::span(image));
    if (pane_.size() < bytes.size() * layers_.all) {
        pane_ = device_->create_buffer(bytes.size() * layers_.all, picture);
    }
    open_ = part;
    for (std::uint32_t layer = 0; layer < layers_.all; ++layer) {
        for (std::uint32_t row = 0; row < part.size.y; ++row) {
            std::ranges::copy(host_row(layer, row), &image[std::size_t{row} * part.size.x]);
        }
        device_->write(pane_, layer * bytes.size(), bytes);
    }
}

void Film::keep() {
    if (!is_paged()) {
        return;
    }
    assert(open_.size.x == size_.x);
    for (std::uint32_t layer = 0; layer < layers_.all; ++layer) {
        const auto band =
            std::as_writable_bytes(std::span(host_row(layer, 0).data(), open_.area()));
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

void Film::clear() {
    std::ranges::fill(host_, glm::vec3(0.0F));
    device_->submit([&](gpu::Commands& commands) { commands.clear(pane_); });
}

Image Film::image(std::uint32_t layer) const {
    Image image(size_.x, size_.y, 3);
    const auto bytes = std::as_writable_bytes(std::span(image.values));
    read(layer * bytes.size(), bytes);
    return image;
}

std::uint64_t Film::byte_count() const {
    return sizeof(glm::vec3) * size_.x * size_.y * layers_.all;
}

void Film::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    if (is_paged()) {
        std::memcpy(bytes.data(), &std::as_bytes(std::span(host_))[offset], bytes.size());
    } else {
        device_->read(pane_, offset, bytes);
    }
}

void Film::write(std::span<const std::byte> bytes) {
    assert(bytes.size() == byte_count());
    if (is_paged()) {
        std::memcpy(host_.data(), bytes.data(), bytes.size());
    } else {
        device_->write(pane_, 0, bytes);
    }
}

} // namespace luxel::render
