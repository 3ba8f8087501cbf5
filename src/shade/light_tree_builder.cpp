#include "shade/light_tree_builder.hpp"

#include "shade/light_bounds.hpp"

#include <glm/geometric.hpp>
#include <oneapi/tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace luxel::shade {
namespace {

constexpr std::size_t most_bins = 16;
constexpr std::size_t least_parallel_items = 1024;

/// Small, because splitting moves it at every level.
struct Item {
    glm::vec3 low;
    float power;
    glm::vec3 high;
    std::uint32_t source;

    [[nodiscard]] glm::vec3 centre() const { return 0.5F * (low + high); }
};

struct Cluster {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};
    float power = 0.0F;

    void include(const Cluster& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
        power += other.power;
    }

    /// The estimate errs with a box's diagonal, however flat the box is.
    [[nodiscard]] double cost() const { return double{power} * glm::dot(high - low, high - low); }
};

/// The number of bins to put first, if the first and the last are not empty.
std::size_t cheapest_split(std::span<const Cluster> bins) {
    std::array<double, most_bins> costs_after{};
    Cluster after;
    for (std::size_t split = bins.size() - 1; split > 0; --split) {
        after.include(bins[split]);
        costs_after[split] = after.cost();
    }
    Cluster before;
    std::pair best{std::numeric_limits<double>::infinity(), std::size_t{1}};
    for (std::size_t split = 1; split < bins.size(); ++split) {
        before.include(bins[split - 1]);
        best = std::min(best, {before.cost() + costs_after[split], split});
    }
    return best.second;
}

/// Parts two or more items across their longest axis, and returns the size of the first part.
std::size_t partition(std::span<Item> items) {
    if (items.size() == 2) {
        return 1;
    }
    Cluster centres;
    for (const Item& item : items) {
        centres.include({item.centre(), item.centre()});
    }
    const glm::vec3 extent = centres.high - centres.low;
    const int axis = extent.x >= std::max(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;
    if (extent[axis] < 1e-20F) {
        return items.size() / 2;
    }
    const std::size_t bin_count = std::min(most_bins, items.size());
    const float scale = static_cast<float>(bin_count) / extent[axis];
    const float start = centres.low[axis];
    const auto along = std::array{&glm::vec3::x, &glm::vec3::y, &glm::vec3::z}[axis];
    const auto bin_of = [&](const Item& item) {
        const float centre = 0.5F * (item.low.*along + item.high.*along);
        const auto bin = static_cast<std::uint32_t>((centre - start) * scale);
        return std::min<std::size_t>(bin, bin_count - 1);
    };
    std::array<Cluster, most_bins> bins;
    for (const Item& item : items) {
        bins[bin_of(item)].include({item.low, item.high, item.power});
    }
    const std::size_t split = cheapest_split(std::span(bins).first(bin_count));
    // Without a branch, which would go either way.
    std::size_t count = 0;
    for (Item& item : items) {
        const bool is_first = bin_of(item) < split;
        std::swap(item, items[count]);
        count += is_first ? 1 : 0;
    }
    return count;
}

shared::PackedEmitter pack_emitter(const Emitter& emitter) {
    shared::PackedEmitter packed{.position = emitter.position, .emission = emitter.emission};
    if (emitter.is_area()) {
        packed.flags =
            (emitter.shape == Emitter::Shape::triangle ? shared::emitter_is_triangle : 0) |
            (emitter.two_sided ? shared::emitter_is_two_sided : 0);
        packed.edge1 = emitter.edge1;
        packed.edge2 = emitter.edge2;
        packed.surface_low = static_cast<std::uint32_t>(emitter.surface);
        packed.surface_high = static_cast<std::uint32_t>(emitter.surface >> 32U);
        packed.area = area_of(emitter);
    } else if (emitter.shape == Emitter::Shape::spot) {
        // As KHR_lights_punctual gives it.
        const float outer = std::cos(emitter.outer_angle);
        const float slope = 1.0F / std::max(0.001F, std::cos(emitter.inner_angle) - outer);
        packed.edge1 = emitter.direction;
        packed.edge2 = {slope, -outer * slope, emitter.inverse_range};
    } else {
        packed.edge2 = {0.0F, 1.0F, emitter.inverse_range};
    }
    return packed;
}

struct Subtree {
    LightBounds bounds;
    std::uint32_t link = 0;
};

/// Fills in the part of `tree` that holds `items`, whose emitters start at index `first`.
Subtree build_subtree(std::span<const Emitter> sources, std::span<Item> items, std::uint32_t first,
                      const LightTreeArrays& tree) {
    if (items.size() == 1) {
        const Emitter& emitter = sources[items.front().source];
        tree.sources[first] = emitter;
        tree.emitters[first] = pack_emitter(emitter);
        return {bounds_of(emitter),
                first | shared::link_is_leaf | (emitter.is_area() ? 0 : shared::link_is_punctual)};
    }
    const std::size_t count = partition(items);
    const std::uint32_t split = first + static_cast<std::uint32_t>(count);
    Subtree left;
    Subtree right;
    const auto build_left = [&] { left = build_subtree(sources, items.first(count), first, tree); };
    const auto build_right = [&] {
        right = build_subtree(sources, items.subspan(count), split, tree);
    };
    if (items.size() >= least_parallel_items) {
        tbb::parallel_invoke(build_left, build_right);
    } else {
        build_left();
        build_right();
    }
    tree.nodes[(2 * split) - 2] = pack_node(left.bounds, left.link);
    tree.nodes[(2 * split) - 1] = pack_node(right.bounds, right.link);
    left.bounds.include(right.bounds);
    return {left.bounds, split};
}

} // namespace

shared::LightNode build_light_subtree(std::span<const Emitter> members, const LightTreeArrays& tree,
                                      std::uint32_t first) {
    std::vector<Item> items(members.size());
    for (std::uint32_t index = 0; index < members.size(); ++index) {
        const LightBounds bounds = bounds_of(members[index]);
        items[index] = {bounds.low, bounds.power(), bounds.high, index};
    }
    const Subtree root = build_subtree(members, items, first, tree);
    return pack_node(root.bounds, root.link);
}

} // namespace luxel::shade
