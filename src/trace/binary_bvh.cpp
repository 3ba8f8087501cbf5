#include "trace/binary_bvh.hpp"

#include "luxel/error.hpp"

#include <embree3/rtcore.h>
#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <bit>
#include <new>
#include <vector>

namespace luxel::trace {
namespace {

// Of testing an item, where opening a wide node costs one.
constexpr float item_cost = 0.5F;
// Room for the references that splitting triangles adds.
constexpr double split_allowance = 1.3;
constexpr unsigned deepest_binary_tree = 96;

BinaryNode* allocate(RTCThreadLocalAllocator allocator) {
    void* room = rtcThreadLocalAlloc(allocator, sizeof(BinaryNode), alignof(BinaryNode));
    if (room == nullptr) {
        throw std::bad_alloc();
    }
    return new (room) BinaryNode;
}

/// The dynamic programme of Ylitie, Karras and Laine, for a node whose children are done.
void plan_folding(BinaryNode& node) {
    const auto& [first, second] = node.children;
    node.box = first->box;
    node.box.include(second->box);
    node.item_count = first->item_count + second->item_count;

    const auto best_share = [&](std::uint32_t slots) {
        std::pair best{std::numeric_limits<float>::infinity(), std::uint8_t{1}};
        for (std::uint32_t share = 1; share < slots; ++share) {
            best = std::min(best, {first->costs[share - 1] + second->costs[slots - share - 1],
                                   static_cast<std::uint8_t>(share)});
        }
        return best;
    };
    const auto [cost_below, share] = best_share(wide_slots);
    const float as_node = node.box.half_area() + cost_below;
    const float as_list = node.box.half_area() * item_cost * static_cast<float>(node.item_count);
    node.first_shares.back() = share;
    node.is_item_list = node.item_count <= items_in_a_slot && as_list <= as_node;
    node.costs[0] = node.is_item_list ? as_list : as_node;
    for (std::uint32_t slots = 2; slots < wide_slots; ++slots) {
        const auto spread = best_share(slots);
        std::tie(node.costs[slots - 1], node.first_shares[slots - 1]) =
            spread.first <= node.costs[0] ? spread : std::pair(node.costs[0], std::uint8_t{0});
    }
}

Box box_of(const RTCBuildPrimitive& primitive) {
    return {{primitive.lower_x, primitive.lower_y, primitive.lower_z},
            {primitive.upper_x, primitive.upper_y, primitive.upper_z}};
}

void* create_leaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* primitive,
                  std::size_t /*count*/, void* /*triangles*/) {
    BinaryNode* leaf = allocate(allocator);
    leaf->box = box_of(*primitive);
    leaf->item = primitive->primID;
    leaf->costs.fill(leaf->box.half_area() * item_cost);
    return leaf;
}

/// The compiler's own vector, since GLM's work one number at a time.
using Point [[gnu::vector_size(16)]] = float;

Point point_of(const glm::vec3& place) {
    return Point{place.x, place.y, place.z, 0.0F};
}

Point least(Point one, Point other) {
    return one < other ? one : other;
}

Point most(Point one, Point other) {
    return one > other ? one : other;
}

/// Embree tries some fifty splits of each triangle, so this has no branches.
[[gnu::flatten]] void split_triangle(const RTCBuildPrimitive* primitive, unsigned axis, float plane,
                                     RTCBounds* below, RTCBounds* above, void* triangles) {
    const Corners& corners =
        (*static_cast<std::span<const Corners>*>(triangles))[primitive->primID];
    const Box whole = box_of(*primitive);
    const Point low = point_of(whole.min);
    const Point high = point_of(whole.max);
    std::array lows{high, high};
    std::array highs{low, low};
    const auto include = [&](std::size_t side, Point place, Point slack, auto counts) {
        lows[side] = least(lows[side], counts ? place - slack : high);
        highs[side] = most(highs[side], counts ? place + slack : low);
    };
    const auto height = [&](const glm::vec3& corner) {
        return Point{} + (glm::value_ptr(corner)[axis] - plane);
    };
    const auto include_edge = [&](const glm::vec3& start, const glm::vec3& end) {
        const Point from = point_of(start);
        const Point to = point_of(end);
        const auto is_below = height(start) < 0.0F;
        const auto crosses = is_below ^ (height(end) < 0.0F);
        const Point crossing =
            from + ((to - from) * (height(start) / (height(start) - height(end))));
        // A little more than the crossing, so that rounding it cuts nothing off.
        const Point slack = most(most(from, -from), most(to, -to)) * 0x1p-20F;
        include(0, from, Point{}, is_below);
        include(1, from, Point{}, ~is_below);
        include(0, crossing, slack, crosses);
        include(1, crossing, slack, crosses);
    };
    include_edge(corners[0], corners[1]);
    include_edge(corners[1], corners[2]);
    include_edge(corners[2], corners[0]);

    const auto within_whole = [&](std::size_t side) {
        const Point first = most(lows[side], low);
        return std::bit_cast<RTCBounds>(std::array{first, most(least(highs[side], high), first)});
    };
    *below = within_whole(0);
    *above = within_whole(1);
}

} // namespace

BinaryBvhBuilder::BinaryBvhBuilder() : device_(rtcNewDevice(nullptr), rtcReleaseDevice) {
    if (!device_) {
        throw Error("Embree, which builds the BVH, cannot start on this processor");
    }
    storage_ = {rtcNewBVH(device_.get()), rtcReleaseBVH};
}

const BinaryNode& BinaryBvhBuilder::build(std::span<const Box> boxes) {
    return build(boxes, {});
}

const BinaryNode& BinaryBvhBuilder::build(std::span<const Corners> triangles) {
    std::vector<Box> boxes(triangles.size());
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        for (const glm::vec3& corner : triangles[index]) {
            boxes[index].include(corner);
        }
    }
    return build(boxes, triangles);
}

const BinaryNode& BinaryBvhBuilder::build(std::span<const Box> boxes,
                                          std::span<const Corners> triangles) {
    std::vector<RTCBuildPrimitive> primitives(static_cast<std::size_t>(
        static_cast<double>(boxes.size()) * (triangles.empty() ? 1.0 : split_allowance)));
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        const auto& [low, high] = boxes[index];
        primitives[index] = {low.x, low.y, low.z, 0, high.x, high.y, high.z, index};
    }
    RTCBuildArguments arguments = rtcDefaultBuildArguments();
    arguments.buildQuality = triangles.empty() ? RTC_BUILD_QUALITY_MEDIUM : RTC_BUILD_QUALITY_HIGH;
    arguments.maxDepth = deepest_binary_tree;
    arguments.maxLeafSize = 1;
    arguments.bvh = storage_.get();
    arguments.primitives = primitives.data();
    arguments.primitiveCount = boxes.size();
    arguments.primitiveArrayCapacity = primitives.size();
    arguments.userPtr = &triangles;
    arguments.createLeaf = create_leaf;
    arguments.splitPrimitive = split_triangle;
    arguments.createNode = [](RTCThreadLocalAllocator allocator, unsigned, void*) -> void* {
        return allocate(allocator);
    };
    arguments.setNodeBounds = [](void*, const RTCBounds**, unsigned, void*) {};
    arguments.setNodeChildren = [](void* parent, void** children, unsigned, void*) {
        auto& node = *static_cast<BinaryNode*>(parent);
        node.children = {static_cast<BinaryNode*>(children[0]),
                         static_cast<BinaryNode*>(children[1])};
        plan_folding(node);
    };
    const void* root = rtcBuildBVH(&arguments);
    if (root == nullptr) {
        const RTCError cause = rtcGetDeviceError(device_.get());
        if (cause == RTC_ERROR_OUT_OF_MEMORY) {
            throw std::bad_alloc();
        }
        throw Error(fmt::format("no BVH could be built over {} items (Embree's error {})",
                                boxes.size(), static_cast<int>(cause)));
    }
    return *static_cast<const BinaryNode*>(root);
}

} // namespace luxel::trace
