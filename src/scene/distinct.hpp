#pragma once

#include <meshoptimizer.h>

#include <cstdint>
#include <vector>

namespace luxel::scene {

/// Numbers the distinct keys in the order in which they first appear. Keys are compared by their
/// bytes, so they must have no padding.
struct DistinctKeys {
    template <typename Key>
    explicit DistinctKeys(const std::vector<Key>& keys)
        : number_of(keys.size()),
          count(meshopt_generateVertexRemap(number_of.data(), nullptr, keys.size(), keys.data(),
                                            keys.size(), sizeof(Key))) {}

    /// For each key.
    std::vector<std::uint32_t> number_of;
    std::size_t count;
};

} // namespace luxel::scene
