#pragma once

#include "trace/box.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>

struct RTCDeviceTy;
struct RTCBVHTy;

namespace luxel::trace {

inline constexpr std::uint32_t wide_slots = 8;
inline constexpr std::uint32_t items_in_a_slot = 3;

/// A node of a binary tree, with the cheapest ways of folding its subtree into wide nodes.
struct BinaryNode {
    Box box;
    /// Null in a leaf, which holds one item.
    std::array<const BinaryNode*, 2> children{};
    std::uint32_t item = 0;
    std::uint32_t item_count = 1;
    /// Entry n - 1 is for a subtree that may take up to n slots of a wide node.
    std::array<float, wide_slots - 1> costs{};
    /// How many of those slots go to the first child; zero if the subtree takes just one. The last
    /// entry is for the wide node that this one then becomes.
    std::array<std::uint8_t, wide_slots> first_shares{};
    /// In one slot it is a list of items, not a wide node.
    bool is_item_list = true;
};

using Corners = std::array<glm::vec3, 3>;

/// Builds trees by the surface area heuristic. Each lasts until the next is built.
class BinaryBvhBuilder {
public:
    BinaryBvhBuilder();

    /// An item is an index into the argument, which is not empty.
    [[nodiscard]] const BinaryNode& build(std::span<const Box> boxes);
    /// Long triangles may be split among several leaves.
    [[nodiscard]] const BinaryNode& build(std::span<const Corners> triangles);

private:
    [[nodiscard]] const BinaryNode& build(std::span<const Box> boxes,
                                          std::span<const Corners> triangles);

    std::shared_ptr<RTCDeviceTy> device_;
    std::shared_ptr<RTCBVHTy> storage_;
};

} // namespace luxel::trace
