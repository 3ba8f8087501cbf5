#include "trace/wide_bvh.hpp"

#include "luxel/error.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace luxel::trace {
namespace {

using Slots = std::array<const BinaryNode*, wide_slots>;

// Boxes are padded by this much of a step, which covers the walk's rounding near the node.
constexpr double padding = 1.0 / 32.0;

/// Lists the subtrees among which `node` spreads when it has this many slots.
void spread(const BinaryNode& node, std::uint32_t slots, Slots& found, std::size_t& count) {
    const std::uint32_t share = node.first_shares[slots - 1];
    if (share == 0) {
        found[count++] = &node;
    } else {
        spread(*node.children[0], share, found, count);
        spread(*node.children[1], slots - share, found, count);
    }
}

/// Gives each child the free slot whose octant best matches its offset, surest matches first.
Slots arrange(const BinaryNode& parent) {
    Slots children{};
    std::size_t count = 0;
    spread(parent, wide_slots, children, count);
    std::array<std::array<float, wide_slots>, wide_slots> fits{};
    for (std::size_t child = 0; child < count; ++child) {
        const glm::vec3 offset = children[child]->box.centre() - parent.box.centre();
        for (std::uint32_t slot = 0; slot < wide_slots; ++slot) {
            fits[child][slot] =
                glm::dot(offset, glm::vec3(slot & 1U, (slot >> 1U) & 1U, slot >> 2U) - 0.5F);
        }
    }
    Slots slots{};
    for (std::size_t placed = 0; placed < count; ++placed) {
        float best = -std::numeric_limits<float>::infinity();
        std::pair<std::size_t, std::size_t> match;
        for (std::size_t child = 0; child < count; ++child) {
            for (std::size_t slot = 0; slot < wide_slots && children[child] != nullptr; ++slot) {
                if (slots[slot] == nullptr && fits[child][slot] >= best) {
                    best = fits[child][slot];
                    match = {child, slot};
                }
            }
        }
        slots[match.second] = std::exchange(children[match.first], nullptr);
    }
    return slots;
}

/// Sets the node's origin and boxes along one axis, and returns the bits of its step.
std::uint32_t quantise(const Box& box, const Slots& slots, int axis, float& origin,
                       shared::WideAxis& bytes) {
    const double low = box.min[axis];
    const double high = box.max[axis];
    origin = std::nextafter(static_cast<float>(low - ((high - low) * 0x1p-12)),
                            std::numeric_limits<float>::lowest());
    const auto least_step = static_cast<float>(std::max((high - origin) / 254.5, 1e-18));
    const std::uint32_t step_bits =
        (std::bit_cast<std::uint32_t>(least_step) + 0xFFFFU) & 0xFFFF0000U;
    const double step = std::bit_cast<float>(step_bits);
    for (int slot = 0; slot < static_cast<int>(wide_slots); ++slot) {
        if (slots[slot] != nullptr) {
            const auto byte = [&](double steps) {
                return static_cast<std::uint32_t>(std::clamp(steps, 0.0, 255.0)) << (slot % 4 * 8);
            };
            bytes.lows[slot / 4] |=
                byte(std::floor(((double{slots[slot]->box.min[axis]} - origin) / step) - padding));
            bytes.highs[slot / 4] |=
                byte(std::ceil(((double{slots[slot]->box.max[axis]} - origin) / step) + padding));
        }
    }
    return step_bits;
}

class Folder {
public:
    Folder(std::vector<shared::WideNode>& nodes, std::uint32_t first_item)
        : nodes_(&nodes), first_item_(first_item) {}

    void fold(const BinaryNode& parent, std::size_t place, std::uint32_t depth) {
        if (depth > shared::wide_stack_size) {
            throw InputError("the triangles are too unevenly sized for the compute tracer's BVH");
        }
        const Slots slots = arrange(parent);
        shared::WideNode node{.first_child = static_cast<std::uint32_t>(nodes_->size()),
                              .first_item = first_item_ + static_cast<std::uint32_t>(items.size())};
        node.steps = {(quantise(parent.box, slots, 0, node.origin.x, node.x) >> 16U) |
                          quantise(parent.box, slots, 1, node.origin.y, node.y),
                      quantise(parent.box, slots, 2, node.origin.z, node.z)};
        for (std::uint32_t slot = 0; slot < wide_slots; ++slot) {
            if (slots[slot] != nullptr && slots[slot]->is_item_list) {
                node.contents |= ((1U << slots[slot]->item_count) - 1) << (items_in_a_slot * slot);
                list_items(*slots[slot]);
            } else if (slots[slot] != nullptr) {
                node.contents |= 1U << ((items_in_a_slot * wide_slots) + slot);
                nodes_->emplace_back();
            }
        }
        (*nodes_)[place] = node;
        std::size_t child_place = node.first_child;
        for (const BinaryNode* child : slots) {
            if (child != nullptr && !child->is_item_list) {
                fold(*child, child_place++, depth + 1);
            }
        }
    }

    std::vector<std::uint32_t> items;

private:
    void list_items(const BinaryNode& node) {
        if (node.children[0] == nullptr) {
            items.push_back(node.item);
        } else {
            list_items(*node.children[0]);
            list_items(*node.children[1]);
        }
    }

    std::vector<shared::WideNode>* nodes_;
    std::uint32_t first_item_;
};

} // namespace

std::vector<std::uint32_t> append_wide_bvh(const BinaryNode& root, std::uint32_t first_item,
                                           std::vector<shared::WideNode>& nodes) {
    Folder folder(nodes, first_item);
    nodes.emplace_back();
    folder.fold(root, nodes.size() - 1, 0);
    return std::move(folder.items);
}

} // namespace luxel::trace
