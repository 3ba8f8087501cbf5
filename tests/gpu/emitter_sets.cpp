#include "gpu/emitter_sets.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <numbers>
#include <random>

namespace luxel::testing {
namespace {

class Dice {
public:
    float fraction() { return static_cast<float>(generator_() >> 8U) * 0x1p-24F; }
    float below(std::uint32_t limit) { return static_cast<float>(generator_() % limit); }
    glm::vec3 in_cube() { return {fraction(), fraction(), fraction()}; }

private:
    std::mt19937 generator_{1};
};

const std::vector<Emitter>& numbered(std::vector<Emitter>& emitters) {
    for (std::uint64_t index = 0; index < emitters.size(); ++index) {
        emitters[index].surface = (index << 32U) | index;
    }
    return emitters;
}

} // namespace

std::vector<Emitter> city_windows(std::size_t count) {
    const std::array<glm::vec3, 4> fronts{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    const glm::vec3 up(0.0F, 0.1F, 0.0F);
    Dice dice;
    std::vector<Emitter> windows;
    while (windows.size() < count) {
        const glm::vec3& front = fronts.at(windows.size() % fronts.size());
        const glm::vec3 along = glm::cross(up, front);
        const glm::vec3 middle{2.0F + (10.0F * dice.below(20)), 0.0F,
                               2.0F + (10.0F * dice.below(20))};
        const glm::vec2 cell{dice.below(40) - 20.0F, dice.below(200)};
        windows.push_back({.position = middle + (2.0F * front) + (cell.x * along) + (cell.y * up),
                           .emission = 1.0F + (9.0F * dice.in_cube()),
                           .edge1 = along,
                           .edge2 = up});
    }
    return windows;
}

std::vector<Emitter> scattered_triangles(std::size_t count) {
    Dice dice;
    std::vector<Emitter> triangles;
    while (triangles.size() < count) {
        triangles.push_back({.shape = Emitter::Shape::triangle,
                             .position = (dice.in_cube() + glm::vec3(0.0F, 0.1F, 0.0F)) *
                                         glm::vec3(100.0F, 10.0F, 100.0F),
                             .emission = glm::vec3(std::pow(1000.0F, dice.fraction())),
                             .edge1 = 0.3F * (dice.in_cube() - 0.5F),
                             .edge2 = 0.3F * (dice.in_cube() - 0.5F),
                             .two_sided = triangles.size() % 4 == 0});
    }
    return triangles;
}

std::vector<Emitter> ring_of_areas() {
    Dice dice;
    std::vector<Emitter> areas;
    for (int index = 0; index < 24; ++index) {
        const int pair = index / 2;
        const float angle = static_cast<float>(pair) * std::numbers::pi_v<float> / 6.0F;
        const float distance = 1.0F + (3.0F * dice.fraction());
        const glm::vec3 edge1 = 0.35F * distance * (dice.in_cube() - 0.5F);
        const glm::vec3 edge2 = 0.35F * distance * (dice.in_cube() - 0.5F);
        const glm::vec3 middle(std::cos(angle), index % 2 == 0 ? 0.4F : -0.4F, std::sin(angle));
        areas.push_back(
            {.shape = index % 3 == 0 ? Emitter::Shape::triangle : Emitter::Shape::parallelogram,
             .position = (distance * middle) - (0.5F * (edge1 + edge2)),
             .emission = 0.5F + dice.in_cube(),
             .edge1 = edge1,
             .edge2 = edge2,
             .two_sided = index % 5 < 2});
    }
    return areas;
}

double exact_irradiance(const Emitter& emitter, const Receiver& receiver) {
    const glm::dvec3 start = glm::dvec3(emitter.position) - glm::dvec3(receiver.position);
    const glm::dvec3 edge1(emitter.edge1);
    const glm::dvec3 edge2(emitter.edge2);
    const glm::dvec3 normal(receiver.normal);
    const double depth = glm::dot(start, glm::cross(edge1, edge2));
    if (depth == 0.0 || (depth > 0.0 && !emitter.two_sided)) {
        return 0.0;
    }
    std::vector corners{start + edge2, start, start + edge1};
    if (emitter.shape == Emitter::Shape::parallelogram) {
        corners.push_back(start + edge1 + edge2);
    }
    std::vector<glm::dvec3> seen;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const glm::dvec3& from = corners[index];
        const glm::dvec3& to = corners[(index + 1) % corners.size()];
        const glm::dvec2 heights(glm::dot(from, normal), glm::dot(to, normal));
        if (heights.x >= 0.0) {
            seen.push_back(from);
        }
        if (heights.x * heights.y < 0.0) {
            seen.push_back(glm::mix(from, to, heights.x / (heights.x - heights.y)));
        }
    }
    double sum = 0.0;
    for (std::size_t index = 0; index < seen.size(); ++index) {
        const glm::dvec3& next = seen[(index + 1) % seen.size()];
        const glm::dvec3 pole = glm::cross(seen[index], next);
        if (const double sine = glm::length(pole); sine > 0.0) {
            sum += std::atan2(sine, glm::dot(seen[index], next)) * glm::dot(pole, normal) / sine;
        }
    }
    return 0.5 * std::abs(sum) * emitter.emission.g;
}

TreeBench::TreeBench(std::vector<Emitter> emitters,
                     std::span<const shade::DirectionalLight> directionals, const Fill& fill)
    : tree_(probe_device(), directionals) {
    shade::PackedLightTree packed;
    fill(packed, numbered(emitters));
    gpu::StagingPool staging;
    gpu::Update update(probe_device(), staging);
    tree_.follow(update, packed, glm::vec3(0.0F));
    update.commit();

    std::vector<shared::TargetArea> targets;
    for (const Emitter& emitter : emitters) {
        targets.push_back({emitter.position, emitter.edge1, emitter.edge2, emitter.emission,
                           emitter.shape == Emitter::Shape::triangle, emitter.two_sided});
    }
    targets_ = probe_device().upload(targets, {"targets"});
}

Subject TreeBench::subject(const Receiver& receiver, std::size_t targets) const {
    gpu::Constants constants;
    tree_.specialise(constants);
    return probe("probe_light_tree", constants, [*this, receiver, targets](gpu::Pass& pass) {
        tree_.bind(pass);
        pass.set("lit", shared::LitPoint{pass.read(targets_), receiver.position, receiver.normal,
                                         static_cast<std::uint32_t>(targets)});
    });
}

} // namespace luxel::testing
