#pragma once

#include "oracle/triangles.hpp"

#include <vector>

// Lengths here are in metres.
namespace luxel::testing {

/// A ray, and others that stray from it by no more than a tracer may among triangles.
class Bundle {
public:
    /// `scene_size` is the diagonal of the scene's bounds.
    Bundle(const oracle::Ray& ray, double scene_size) : ray_(ray), scene_size_(scene_size) {}

    [[nodiscard]] double tolerance_at(double distance) const;
    /// The exact ray comes first.
    [[nodiscard]] std::vector<oracle::Ray> rays() const;
    /// Whether the exact ray's point at `distance` is within tolerance of `triangle`.
    [[nodiscard]] bool touches(const oracle::Triangle& triangle, double distance) const;

private:
    oracle::Ray ray_;
    double scene_size_;
};

/// The point of `triangle` nearest to where `ray` meets its plane.
[[nodiscard]] oracle::Crossing nearest_crossing(const oracle::Triangle& triangle,
                                                const oracle::Ray& ray);

} // namespace luxel::testing
