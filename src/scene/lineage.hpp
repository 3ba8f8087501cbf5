#pragma once

#include <atomic>
#include <cstdint>

namespace luxel::scene {

/// Marks the snapshots that edits made from one loaded world. A copy starts a new lineage, since
/// whoever copies a snapshot may change anything in it.
class Lineage {
public:
    Lineage() = default;
    Lineage(const Lineage& /*other*/) {}
    Lineage(Lineage&&) noexcept = default;
    Lineage& operator=(const Lineage& /*other*/) { return *this = Lineage(); }
    Lineage& operator=(Lineage&&) noexcept = default;

    void descend_from(const Lineage& parent) { number_ = parent.number_; }
    bool operator==(const Lineage&) const = default;

private:
    static std::uint64_t unused_number() {
        static std::atomic<std::uint64_t> count;
        return ++count;
    }

    std::uint64_t number_ = unused_number();
};

} // namespace luxel::scene
