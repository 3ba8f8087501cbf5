#include "surface/skip_distances.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

namespace luxel::surface {
namespace {

constexpr int octant_count = 8;

/// The entries of a row from `first` to `last`. A default one is empty.
struct Run {
    int first = std::numeric_limits<int>::max();
    int last = -1;

    [[nodiscard]] bool empty() const { return last < first; }
    void include(const Run& other) {
        *this = {std::min(first, other.first), std::max(last, other.last)};
    }
};

/// Finds the side of the largest empty cube that runs from each entry towards one octant: one more
/// than the least of its seven neighbours' on that side. All is empty past the directory.
///
/// Its coordinates are mirrored to count from the far corner, so those neighbours come first.
class Sweep {
public:
    /// The bits of `octant` mark the negative axes.
    Sweep(const Directory& directory, int octant)
        : directory_(directory), entries_(directory.nodes->unmarked().subspan(directory.first)),
          octant_(octant), largest_(std::min(directory.longest_skip + 1, 255)) {
        const glm::ivec3 negative{octant & 1, (octant >> 1) & 1, octant >> 2};
        far_corner_ = (directory.size - 1) * (1 - negative);
        back_ = (2 * negative) - 1;
    }

    void refresh_outside(const CellBox& known) {
        const glm::ivec3 one = (known.min - far_corner_) * back_;
        const glm::ivec3 other = (known.max - 1 - far_corner_) * back_;
        const glm::ivec3 first = glm::min(one, other);
        const glm::ivec3 last = glm::max(one, other);
        const int end = directory_.size.x - 1;
        for (int z = 0; z < directory_.size.z; ++z) {
            for (int y = 0; y < directory_.size.y; ++y) {
                if (known.empty() || y < first.y || y > last.y || z < first.z || z > last.z) {
                    refresh(y, z, {0, end});
                } else {
                    refresh(y, z, {0, first.x});
                    refresh(y, z, {last.x, end});
                }
            }
        }
    }

    /// Spreads from slice to slice for as long as something changes.
    void mend(std::span<const glm::ivec3> flipped) {
        std::vector<glm::ivec3> seeds;
        for (const glm::ivec3& entry : flipped) {
            seeds.push_back((entry - far_corner_) * back_);
        }
        std::ranges::sort(seeds, {}, [](const glm::ivec3& at) { return std::tuple(at.z, at.y); });
        auto seed = seeds.begin();
        // What changed in each row of the last slice and of this one, after a row that is outside.
        std::vector<Run> earlier(directory_.size.y + 1);
        std::vector<Run> changed(earlier.size());
        for (int z = seed->z; z < directory_.size.z; ++z) {
            for (int y = 0; y < directory_.size.y; ++y) {
                Run seeded;
                for (; seed != seeds.end() && seed->z == z && seed->y == y; ++seed) {
                    seeded.include({seed->x, seed->x});
                }
                Run doubtful = seeded;
                for (const Run& ahead : {earlier[y], earlier[y + 1], changed[y]}) {
                    doubtful.include(ahead);
                }
                changed[y + 1] = seeded;
                if (!doubtful.empty()) {
                    changed[y + 1].include(refresh(y, z, {doubtful.first, doubtful.last + 1}));
                    mark(y, z, changed[y + 1]);
                }
            }
            if (seed == seeds.end() && std::ranges::all_of(changed, &Run::empty)) {
                return;
            }
            std::swap(earlier, changed);
        }
    }

private:
    [[nodiscard]] std::ptrdiff_t place(int x, int y, int z) const {
        const glm::ivec3 at = far_corner_ + (glm::ivec3(x, y, z) * back_);
        const glm::ivec3& size = directory_.size;
        return at.x + (std::ptrdiff_t{size.x} * (at.y + (std::ptrdiff_t{size.y} * at.z)));
    }

    /// A byte of its own, so that the octants can be swept at once.
    [[nodiscard]] std::byte& distance(std::ptrdiff_t entry) const {
        return std::as_writable_bytes(
            entries_.subspan(entry, 1))[offsetof(shared::TreeNode, children) + octant_];
    }

    [[nodiscard]] int side(std::ptrdiff_t entry) const {
        return is_empty(entries_[entry]) ? std::to_integer<int>(distance(entry)) + 1 : 0;
    }

    /// Recomputes `run`, and goes on while entries change. Returns those that did.
    Run refresh(int y, int z, const Run& run) {
        std::array<std::ptrdiff_t, 3> rows_ahead{};
        std::size_t row_count = 0;
        for (const auto& [row, slice] : {std::pair(y - 1, z), {y, z - 1}, {y - 1, z - 1}}) {
            if (row >= 0 && slice >= 0) {
                rows_ahead[row_count++] = place(0, row, slice);
            }
        }
        const auto least_ahead = [&](int x) {
            int least = largest_;
            for (const std::ptrdiff_t row : std::span(rows_ahead).first(row_count)) {
                least = std::min(least, side(row + (x * back_.x)));
            }
            return least;
        };
        const std::ptrdiff_t start = place(0, y, z);
        int before = run.first == 0 ? largest_
                                    : std::min(least_ahead(run.first - 1),
                                               side(start + ((run.first - 1) * back_.x)));
        Run changed;
        for (int x = run.first; x < directory_.size.x && (x <= run.last || changed.last == x - 1);
             ++x) {
            const std::ptrdiff_t entry = start + (x * back_.x);
            if (is_empty(entries_[entry])) {
                const int ahead = least_ahead(x);
                const int found = std::min({ahead + 1, before + 1, largest_});
                if (found != side(entry)) {
                    distance(entry) = static_cast<std::byte>(found - 1);
                    changed.include({x, x});
                }
                before = std::min(ahead, found);
            } else {
                before = 0;
            }
        }
        return changed;
    }

    void mark(int y, int z, const Run& run) const {
        if (!run.empty()) {
            const std::ptrdiff_t first = std::min(place(run.first, y, z), place(run.last, y, z));
            directory_.nodes->mark(directory_.first + first, run.last - run.first + 1);
        }
    }

    Directory directory_;
    std::span<shared::TreeNode> entries_;
    int octant_;
    int largest_;
    glm::ivec3 far_corner_{0};
    /// The step away from the octant along each axis.
    glm::ivec3 back_{0};
};

} // namespace

void add_skip_distances(const Directory& directory, const CellBox& known) {
    tbb::parallel_for(0, octant_count,
                      [&](int octant) { Sweep(directory, octant).refresh_outside(known); });
    const glm::ivec3& size = directory.size;
    directory.nodes->mark(directory.first, static_cast<std::size_t>(size.x) * size.y * size.z);
}

void mend_skip_distances(const Directory& directory, std::span<const glm::ivec3> flipped) {
    for (int octant = 0; octant < octant_count && !flipped.empty(); ++octant) {
        Sweep(directory, octant).mend(flipped);
    }
}

} // namespace luxel::surface
