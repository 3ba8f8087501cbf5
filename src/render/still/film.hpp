#pragma once

#include "core/image_view.hpp"
#include "gpu/device.hpp"
#include "luxel/image.hpp"
#include "luxel/settings.hpp"
#include "render/still/film.h"

#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

namespace luxel::render {

/// The least maxMemoryAllocationSize that Vulkan allows.
inline constexpr std::uint64_t largest_buffer = 1U << 30U;

struct Rectangle {
    glm::uvec2 corner{0};
    glm::uvec2 size{0};

    [[nodiscard]] std::uint32_t area() const { return size.x * size.y; }
};

/// What a film keeps for each pixel, as film.h orders it.
struct FilmLayers {
    explicit FilmLayers(const RenderSettings& settings);

    bool has_alpha;
    bool has_guides;
    bool has_errors;
    std::uint32_t light;
    std::uint32_t sampled;
    std::uint32_t all;
};

/// The reference's running means. They stay on the device if there is room to spare. Otherwise they
/// are paged: the host keeps them, and the device holds one rectangle at a time.
class Film {
public:
    /// Throws a BudgetError if not even a band of tiles fits.
    Film(gpu::Device& device, const RenderSettings& settings);

    [[nodiscard]] const FilmLayers& layers() const { return layers_; }
    [[nodiscard]] const glm::uvec2& size() const { return size_; }
    [[nodiscard]] bool is_paged() const { return host_ != nullptr; }
    /// Unless it is paged, this starts with the total light.
    [[nodiscard]] const gpu::Buffer& buffer() const { return pane_; }
    /// Whole rows of tiles that cover the picture, each of which `open` has room for.
    [[nodiscard]] const std::vector<Rectangle>& bands() const { return bands_; }

    /// Has at least these pixels on the device, until the next call.
    void open(const Rectangle& part);
    /// Keeps what passes have written to the open pixels, which are one of the bands.
    void keep();
    /// These fill the constant buffer of film.slang.
    void bind_to_read(gpu::Pass& pass) const { bind(pass, pass.read(pane_)); }
    void bind_to_write(gpu::Pass& pass) const { bind(pass, pass.write(pane_)); }

    /// With a noise target, these two have room for each tile of a band, so that no sweep and no
    /// judgement can be refused half-way.
    [[nodiscard]] const gpu::Buffer& listed_tiles() const { return listed_tiles_; }
    [[nodiscard]] const gpu::Buffer& tile_errors() const { return tile_errors_; }
    void list_tiles(std::span<const glm::uvec2> corners);

    void clear();
    [[nodiscard]] Image image(std::uint32_t layer) const;
    /// The same without a copy, if it is paged.
    [[nodiscard]] ImageView host_image(std::uint32_t layer) const;

    /// All the layers as bytes, which do not depend on paging.
    [[nodiscard]] std::uint64_t byte_count() const;
    void read(std::uint64_t offset, std::span<std::byte> bytes) const;
    void write(std::span<const std::byte> bytes);

private:
    void bind(gpu::Pass& pass, gpu::Address address) const;
    void blank_the_host_copy();
    /// `count` pixels of the host's copy, from the start of this row of the open rectangle.
    [[nodiscard]] std::span<glm::vec3> host_pixels(std::uint32_t layer, std::uint32_t row,
                                                   std::size_t count);

    gpu::Device* device_;
    FilmLayers layers_;
    glm::uvec2 size_;
    std::vector<Rectangle> bands_;
    /// From calloc, whose pages cost nothing until they are written.
    std::unique_ptr<glm::vec3, decltype(&std::free)> host_{nullptr, &std::free};
    /// Its rows from this one on are all zero.
    std::uint32_t first_blank_row_ = 0;
    gpu::Buffer pane_;
    Rectangle open_;
    gpu::Buffer listed_tiles_;
    gpu::Buffer tile_errors_;
};

} // namespace luxel::render
