#include "shade/packed_light_tree.hpp"

#include "shade/light_bounds.hpp"
#include "shade/light_tree_builder.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <stdexcept>
#include <utility>

namespace luxel::shade {
namespace {

bool gives_light(const Emitter& emitter) {
    // The shader squares an area to find its normal. Paths find the others by chance.
    const float area = emitter.is_area() ? area_of(emitter) : 1.0F;
    return area > 1e-18F && area < 1e18F && bounds_of(emitter).power() > 0.0F;
}

bool is_lit(const Emitter& emitter) {
    return emitter.emission != glm::vec3(0.0F);
}

std::size_t hash_of(std::uint64_t surface) {
    return shared::surface_hash(static_cast<std::uint32_t>(surface),
                                static_cast<std::uint32_t>(surface >> 32U));
}

} // namespace

void PackedLightTree::amend(std::span<const std::uint64_t> removed,
                            std::span<const Emitter> added) {
    darken(removed);
    std::vector<Emitter> members;
    members.reserve(added.size());
    std::ranges::copy_if(added, std::back_inserter(members), gives_light);

    const std::size_t lasting = lasting_tiers(members.size());
    const std::size_t first = lasting < tiers_.size() ? tiers_[lasting].first : sources_.size();
    for (const Emitter& emitter : std::span(sources_).subspan(first)) {
        if (is_lit(emitter)) {
            members.push_back(emitter);
            if (emitter.is_area() && first > 0) {
                free_slot(find_slot(emitter.surface));
            }
        }
    }
    // With nothing to take their place, dark tiers stay: an empty tree would need other pipelines.
    if (!members.empty()) {
        tiers_.resize(lasting);
        sources_.resize(first);
        add_tier(members);
    }
    chain_tiers();
}

void PackedLightTree::renumber(const std::function<std::uint64_t(std::uint64_t)>& new_id) {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        if (Emitter& emitter = sources_[index]; emitter.is_area() && is_lit(emitter)) {
            emitter.surface = new_id(emitter.surface);
            emitters.unmarked()[index].surface_low = static_cast<std::uint32_t>(emitter.surface);
            emitters.unmarked()[index].surface_high =
                static_cast<std::uint32_t>(emitter.surface >> 32U);
        }
    }
    emitters.mark(0, emitters.size());
    fill_slots();
}

void PackedLightTree::clear() {
    const std::uint64_t built = emitters_built_;
    *this = {};
    emitters_built_ = built;
}

void PackedLightTree::darken(std::span<const std::uint64_t> surfaces) {
    std::vector<std::uint32_t> indices;
    for (const std::uint64_t surface : slots.size() > 0 ? surfaces : surfaces.first(0)) {
        const std::size_t slot = find_slot(surface);
        if (const std::uint32_t index = slots[slot]; index != shared::no_emitter) {
            free_slot(slot);
            sources_[index].emission = glm::vec3(0.0F);
            emitters.unmarked()[index].emission = glm::vec3(0.0F);
            emitters.mark(index, 1);
            indices.push_back(index);
        }
    }
    std::ranges::sort(indices);
    for (Tier& tier : tiers_) {
        const std::span within(std::ranges::lower_bound(indices, tier.first),
                               std::ranges::lower_bound(indices, tier.first + tier.count));
        tier.root = darkened(tier.root, within);
        tier.dark_count += static_cast<std::uint32_t>(within.size());
    }
}

shared::LightNode PackedLightTree::darkened(shared::LightNode node,
                                            std::span<const std::uint32_t> indices) {
    if (indices.empty()) {
        return node;
    }
    if ((node.link & shared::link_is_leaf) != 0) {
        return {.centre = node.centre, .link = node.link};
    }
    const std::size_t children = (2 * std::size_t{node.link}) - 2;
    const auto split = std::ranges::lower_bound(indices, node.link);
    nodes.set(children, darkened(nodes[children], {indices.begin(), split}));
    nodes.set(children + 1, darkened(nodes[children + 1], {split, indices.end()}));
    return join_nodes(nodes[children], nodes[children + 1], node.link);
}

std::size_t PackedLightTree::lasting_tiers(std::size_t added_count) const {
    std::size_t lasting = tiers_.size();
    std::size_t member_count = added_count;
    const auto is_too_dark = [](const Tier& tier) { return 4 * tier.dark_count > tier.count; };
    while (lasting > 0 && (tiers_[lasting - 1].count <= 2 * member_count ||
                           std::ranges::any_of(std::span(tiers_).first(lasting), is_too_dark))) {
        --lasting;
        member_count += tiers_[lasting].count - tiers_[lasting].dark_count;
    }
    return lasting;
}

void PackedLightTree::add_tier(std::span<const Emitter> members) {
    const auto first = static_cast<std::uint32_t>(sources_.size());
    const auto count = static_cast<std::uint32_t>(members.size());
    if (first == 0) {
        // So that later tiers need not move this one.
        const std::size_t room = count + (count / 8);
        emitters.reserve(room);
        nodes.reserve(2 * room);
        sources_.reserve(room);
    }
    emitters.resize(first + count);
    nodes.resize(2 * (emitters.size() - 1));
    sources_.resize(first + count);
    emitters.mark(first, count);
    nodes.mark(2 * std::size_t{first}, 2 * (std::size_t{count} - 1));
    tiers_.push_back({.first = first,
                      .count = count,
                      .root = build_light_subtree(
                          members, {sources_, nodes.unmarked(), emitters.unmarked()}, first)});
    emitters_built_ += count;

    has_points_ |= !std::ranges::all_of(members, &Emitter::is_area);
    // Searches stay short, and always end, in a table that is at most three quarters full.
    if (first == 0 || 4 * sources_.size() > 3 * slots.size()) {
        fill_slots();
    } else {
        add_slots(first);
    }
}

void PackedLightTree::chain_tiers() {
    if (tiers_.empty()) {
        return;
    }
    shared::LightNode rest = tiers_.back().root;
    for (std::size_t tier = tiers_.size() - 1; tier > 0; --tier) {
        const std::uint32_t split = tiers_[tier].first;
        nodes.set((2 * std::size_t{split}) - 2, tiers_[tier - 1].root);
        nodes.set((2 * std::size_t{split}) - 1, rest);
        rest = join_nodes(tiers_[tier - 1].root, rest, split);
    }
    root_link_ = rest.link;
}

void PackedLightTree::fill_slots() {
    if (slots.size() > 0 || std::ranges::any_of(sources_, &Emitter::is_area)) {
        slots.resize(std::bit_ceil(2 * sources_.size()));
        std::ranges::fill(slots.unmarked(), shared::no_emitter);
        slots.mark(0, slots.size());
        add_slots(0);
    }
}

void PackedLightTree::add_slots(std::size_t first) {
    for (std::size_t index = first; index < sources_.size(); ++index) {
        if (sources_[index].is_area() && is_lit(sources_[index])) {
            const std::size_t slot = find_slot(sources_[index].surface);
            if (slots[slot] != shared::no_emitter) {
                throw std::logic_error("two emitters have one surface id");
            }
            slots.unmarked()[slot] = static_cast<std::uint32_t>(index);
            if (first > 0) {
                slots.mark(slot, 1);
            }
        }
    }
}

std::size_t PackedLightTree::find_slot(std::uint64_t surface) const {
    const std::size_t mask = slots.size() - 1;
    std::size_t slot = hash_of(surface) & mask;
    while (slots[slot] != shared::no_emitter && sources_[slots[slot]].surface != surface) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

void PackedLightTree::free_slot(std::size_t slot) {
    // Later entries of the run move up, unless that would put them before their hash.
    const std::size_t mask = slots.size() - 1;
    for (std::size_t next = (slot + 1) & mask; slots[next] != shared::no_emitter;
         next = (next + 1) & mask) {
        if (((next - hash_of(sources_[slots[next]].surface)) & mask) >= ((next - slot) & mask)) {
            slots.set(slot, slots[next]);
            slot = next;
        }
    }
    slots.set(slot, shared::no_emitter);
}

} // namespace luxel::shade
