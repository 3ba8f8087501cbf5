#pragma once

#include <glm/vec2.hpp>

#include <optional>

// The lie of the land. Places are cells along X and Z, and all lengths are cells.
namespace luxel::scene::terrain {

inline constexpr int world_height = 384;
inline constexpr int water_level = 56;
inline constexpr int tree_line = 165;
inline constexpr int deepest_fold = 32;

/// A town's streets cross this far apart. Its centre is the middle of a crossing.
inline constexpr int lot_side = 40;
inline constexpr int street_half_width = 4;

struct Town {
    glm::ivec2 centre{0};
    /// The height that its ground tends to.
    float level = 0.0F;
    float radius = 0.0F;

    /// The lot that holds `place`, counted from the centre.
    [[nodiscard]] glm::ivec2 lot_at(const glm::ivec2& place) const;
    [[nodiscard]] bool has_lot(const glm::ivec2& lot) const;
    [[nodiscard]] bool has_street_at(const glm::ivec2& place) const;
};

/// The land around one place, as far as its chunk and the next ones reach.
class Landscape {
public:
    explicit Landscape(const glm::ivec2& place);

    struct Spot {
        float height = 0.0F;
        /// How far the strata are lifted.
        float fold = 0.0F;
        /// From 0 in open, dry country to 1 in a forest.
        float lushness = 0.0F;
        /// From 0 in the wild to 1 in a town.
        float tameness = 0.0F;
    };
    [[nodiscard]] Spot at(const glm::ivec2& place) const;

    /// The only one that it can show. There is always one at the origin.
    [[nodiscard]] const std::optional<Town>& town() const { return town_; }

private:
    std::optional<Town> town_;
};

} // namespace luxel::scene::terrain
