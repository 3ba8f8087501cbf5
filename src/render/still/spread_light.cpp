#include "render/still/spread_light.hpp"

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <cstdint>
#include <vector>

namespace luxel::render {
namespace {

// Between the nodes of a lattice. Gathering with the same tents as splatting conserves the sum.
constexpr std::uint32_t spacing = 48;

using Nodes = std::vector<glm::dvec3>;

std::size_t nodes_along(std::uint32_t pixels) {
    return (pixels / spacing) + 2;
}

double past_node(std::uint32_t pixel) {
    return static_cast<double>(pixel % spacing) / spacing;
}

/// Calls `visit` with the index of each node above or below row `y`, its column, and its weight.
template <typename Visit> void for_nodes_of_row(const Image& image, std::uint32_t y, Visit visit) {
    const std::size_t columns = nodes_along(image.width);
    for (std::size_t column = 0; column < columns; ++column) {
        visit((y / spacing * columns) + column, column, 1.0 - past_node(y));
        visit((((y / spacing) + 1) * columns) + column, column, past_node(y));
    }
}

Nodes splat_row(const Image& image, std::uint32_t y) {
    Nodes row(nodes_along(image.width));
    for (std::uint32_t x = 0; x < image.width; ++x) {
        const glm::dvec3 value(image.at(x, y, 0), image.at(x, y, 1), image.at(x, y, 2));
        row[x / spacing] += value * (1.0 - past_node(x));
        row[(x / spacing) + 1] += value * past_node(x);
    }
    return row;
}

Nodes splat(const Image& image) {
    std::vector<Nodes> rows(image.height);
    tbb::parallel_for(0U, image.height, [&](std::uint32_t y) { rows[y] = splat_row(image, y); });
    Nodes nodes(nodes_along(image.width) * nodes_along(image.height));
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for_nodes_of_row(image, y, [&](std::size_t node, std::size_t column, double weight) {
            nodes[node] += weight * rows[y][column];
        });
    }
    return nodes;
}

} // namespace

void spread_light(const Image& stray, Image& picture) {
    Nodes gains = splat(stray);
    const Nodes light = splat(picture);
    for (std::size_t node = 0; node < gains.size(); ++node) {
        gains[node] /= glm::max(light[node], 1e-30);
    }
    tbb::parallel_for(0U, picture.height, [&](std::uint32_t y) {
        Nodes row(nodes_along(picture.width));
        for_nodes_of_row(picture, y, [&](std::size_t node, std::size_t column, double weight) {
            row[column] += weight * gains[node];
        });
        for (std::uint32_t x = 0; x < picture.width; ++x) {
            const glm::vec3 gain =
                1.0 + glm::mix(row[x / spacing], row[(x / spacing) + 1], past_node(x));
            for (int channel = 0; channel < 3; ++channel) {
                picture.at(x, y, channel) *= gain[channel];
            }
        }
    });
}

} // namespace luxel::render
