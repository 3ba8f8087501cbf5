#pragma once

#include "io/scene_file/material_edit.hpp"
#include "luxel/scene.hpp"
#include "scene/material.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace luxel::io::minecraft {

/// The built-in table of blocks, under the changes of the options' `block_table`.
class BlockTable {
public:
    struct Block {
        /// None for an empty cell. It has the block's name, and the property that chose it, if any.
        std::optional<scene::Material> material;
        bool is_known = false;
    };

    /// Throws an InputError that names the table's file, the key and the cause.
    explicit BlockTable(const LoadOptions& options);

    /// `state` is as in "minecraft:furnace[facing=north,lit=true]".
    [[nodiscard]] Block find(std::string_view state) const;

private:
    double voxel_size_;
    /// None makes a block empty.
    std::map<std::string, std::optional<scene_file::MaterialEdit>> changes_;
};

} // namespace luxel::io::minecraft
