#include "scene/inventory.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

namespace luxel::scene {
namespace {

/// A count for every material, of which only those that were touched are read and reset.
class Counter {
public:
    void add(MaterialId material, int cells) {
        if (counts_[material] == 0) {
            touched_.push_back(material);
        }
        counts_[material] += cells;
    }

    void add(const Brick& brick, int sign) {
        if (!brick.cells) {
            add(brick.uniform, sign * int{std::tuple_size_v<Brick::Cells>});
            return;
        }
        // Neighbours are mostly alike, so cells go four at a time, and equal fours together.
        const auto fours = std::bit_cast<std::array<std::uint64_t, 128>>(*brick.cells);
        for (const auto* first = fours.begin(); first != fours.end();) {
            const std::uint64_t four = *first;
            const auto* last =
                std::find_if(first + 1, fours.end(), [&](auto other) { return other != four; });
            add_four(four, sign * static_cast<int>(last - first));
            first = last;
        }
    }

    /// Leaves every count at zero.
    [[nodiscard]] std::vector<Stock> take() {
        std::ranges::sort(touched_);
        std::vector<Stock> inventory;
        for (const MaterialId material : touched_) {
            if (const int cells = std::exchange(counts_[material], 0);
                cells > 0 && material != air) {
                inventory.push_back({material, static_cast<std::uint16_t>(cells)});
            }
        }
        touched_.clear();
        return inventory;
    }

private:
    void add_four(std::uint64_t four, int times) {
        if (std::rotl(four, 16) == four) {
            add(static_cast<MaterialId>(four), 4 * times);
            return;
        }
        for (const MaterialId material : std::bit_cast<std::array<MaterialId, 4>>(four)) {
            add(material, times);
        }
    }

    std::vector<int> counts_ = std::vector<int>(std::numeric_limits<MaterialId>::max() + 1);
    std::vector<MaterialId> touched_;
};

} // namespace

std::vector<Stock> take_inventory(const Chunk& chunk, const Chunk& earlier,
                                  std::span<const Stock> earlier_inventory) {
    thread_local Counter counter;
    for (const Stock& stock : earlier_inventory) {
        counter.add(stock.material, stock.cells);
    }
    for (std::size_t index = 0; index < chunk.bricks.size(); ++index) {
        const Brick& brick = chunk.bricks[index];
        const Brick& replaced = earlier.bricks[index];
        if (brick.cells != replaced.cells || brick.uniform != replaced.uniform) {
            counter.add(brick, 1);
            counter.add(replaced, -1);
        }
    }
    return counter.take();
}

} // namespace luxel::scene
