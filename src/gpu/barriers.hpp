#pragma once

#include <cstdint>

namespace luxel::gpu {

enum class Stage : std::uint8_t { transfer, compute, ray_tracing, acceleration_build, graphics };
enum class Access : std::uint8_t { read, write };

/// One bit for each Stage.
using Stages = std::uint32_t;

[[nodiscard]] constexpr Stages bit_of(Stage stage) {
    return 1U << static_cast<unsigned>(stage);
}

/// What the queue has done to a resource, in the order of recording.
struct UseHistory {
    Stages writer = 0;
    /// Those that have read since the last write, and so have waited for it.
    Stages readers = 0;

    void record(Stage stage, Access access) {
        *this = access == Access::write ? UseHistory{.writer = bit_of(stage)}
                                        : UseHistory{writer, readers | bit_of(stage)};
    }
};

/// The stages that must end before a new use may begin.
using BarrierRule = Stages (*)(const UseHistory&, Stage, Access);

[[nodiscard]] constexpr Stages wait_for_hazards(const UseHistory& history, Stage stage,
                                                Access access) {
    if (access == Access::write) {
        return history.writer | history.readers;
    }
    return (history.readers & bit_of(stage)) != 0 ? 0 : history.writer;
}

} // namespace luxel::gpu
