#pragma once

#include "gpu/probe.hpp"
#include "shade/light_tree.hpp"

namespace luxel::testing {

using shade::Emitter;

struct Receiver {
    glm::vec3 position{0.0F};
    /// Zero takes light from all sides.
    glm::vec3 normal{0.0F};
};

/// Lit windows, 10 cm a side, in the walls of 20 by 20 towers that stand 10 m apart. Each tower is
/// 4 m wide, and the first has its corner at the origin.
[[nodiscard]] std::vector<Emitter> city_windows(std::size_t count);
/// Small triangles at any angle, in a box of 100 by 10 by 100 m that starts 1 m above the origin.
/// Their radiances span a factor of 1,000.
[[nodiscard]] std::vector<Emitter> scattered_triangles(std::size_t count);
/// Areas of every kind all around the origin, from which none hides another.
[[nodiscard]] std::vector<Emitter> ring_of_areas();

/// Of an area emitter's green channel, by Lambert's formula for the part above the horizon.
[[nodiscard]] double exact_irradiance(const Emitter& emitter, const Receiver& receiver);

/// A light tree whose samples and evaluations are tagged with indices into `emitters`.
class TreeBench {
public:
    /// Puts the emitters, once they have their surface ids, into the tree.
    using Fill = std::function<void(shade::PackedLightTree&, std::span<const Emitter>)>;

    explicit TreeBench(
        std::vector<Emitter> emitters, std::span<const shade::DirectionalLight> directionals = {},
        const Fill& fill = [](auto& tree, auto all) { tree.amend({}, all); });

    /// `evaluate` tries a direction against `targets` emitters, from the query's tag on.
    [[nodiscard]] Subject subject(const Receiver& receiver, std::size_t targets = 0) const;

private:
    shade::LightTree tree_;
    gpu::Buffer targets_;
};

} // namespace luxel::testing
