// Writes a scene's surfaces to standard output as triangles in the world, for other renderers.
//
//   luxel-export-parts FILE
//
// Each material gives the six arrays of `write`, and each array follows its length in bytes.

#include "io/load.hpp"
#include "scene/bricks.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <iostream>
#include <map>
#include <span>
#include <vector>

namespace {

using namespace luxel;
using scene::MaterialId;

struct Part {
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;
    std::vector<glm::vec2> uvs;

    void add(std::span<const glm::vec3> points, std::span<const glm::uvec3> corners,
             const glm::dmat4x3& world_from_points) {
        const bool mirrors = glm::determinant(glm::dmat3(world_from_points)) < 0.0;
        for (const glm::uvec3& triangle : corners) {
            triangles.push_back(
                static_cast<std::uint32_t>(positions.size()) +
                (mirrors ? glm::uvec3(triangle.z, triangle.y, triangle.x) : triangle));
        }
        for (const glm::vec3& point : points) {
            positions.emplace_back(world_from_points * glm::dvec4(point, 1.0));
        }
    }
};
using Parts = std::map<int, Part>;

void add_mesh(const scene::MeshInstance& instance, std::span<const scene::Material> materials,
              Parts& parts) {
    for (const scene::Primitive& primitive : instance.mesh->primitives) {
        const int material = instance.material_base + primitive.material;
        Part& part = parts[material];
        part.add(primitive.positions, primitive.triangles, instance.world_from_object);
        const auto& textures = materials[material].textures;
        if (const auto use = textures.find(scene::TextureSlot::base_color); use != textures.end()) {
            for (const glm::vec2& uv : primitive.uv_sets[use->second.uv_set]) {
                part.uvs.push_back(use->second.transform * glm::vec3(uv, 1.0F));
            }
        }
    }
}

/// The faces that lie in one plane and look one way, as rows of materials.
using Sheet = std::vector<std::vector<MaterialId>>;

/// Keyed by axis, by side (0 or 1) and by the cells' coordinate along the axis. A sheet's rows run
/// along the next axis, from the grid's low corner.
std::map<std::array<int, 3>, Sheet> open_faces(const scene::VoxelGrid& grid) {
    std::map<std::array<int, 3>, Sheet> sheets;
    const auto add_face = [&](const glm::ivec3& cell, int axis, int side, MaterialId material) {
        const glm::uvec3 place = cell - grid.bounds().min;
        Sheet& sheet = sheets[{axis, side, cell[axis]}];
        sheet.resize(grid.bounds().size()[(axis + 2) % 3]);
        std::vector<MaterialId>& row = sheet[place[(axis + 2) % 3]];
        row.resize(grid.bounds().size()[(axis + 1) % 3]);
        row[place[(axis + 1) % 3]] = material;
    };
    scene::for_each_brick(grid, grid.bounds(), [&](const scene::Brick& brick, const CellBox& box) {
        scene::for_each_cell(box, [&](const glm::ivec3& cell) {
            for (int face = 0; face < 6 && brick.at(cell) != scene::air; ++face) {
                glm::ivec3 beside = cell;
                beside[face / 2] += (face % 2 * 2) - 1;
                if (grid.at(beside) == scene::air) {
                    add_face(cell, face / 2, face % 2, brick.at(cell));
                }
            }
        });
    });
    return sheets;
}

/// Clears the widest, then tallest, rectangle of one material that starts here. Returns its size.
glm::vec2 take_rectangle(Sheet& sheet, std::size_t u, std::size_t v) {
    const auto differs = [material = sheet[v][u]](MaterialId other) { return other != material; };
    const auto rest = std::span(sheet[v]).subspan(u);
    const auto width = std::ranges::find_if(rest, differs) - rest.begin();
    std::size_t end = v;
    for (; end < sheet.size() && !sheet[end].empty(); ++end) {
        const auto run = std::span(sheet[end]).subspan(u, width);
        if (std::ranges::any_of(run, differs)) {
            break;
        }
        std::ranges::fill(run, scene::air);
    }
    return {width, end - v};
}

/// Unlike the tracers' quads, these have one material each and merge across bricks.
void add_grid(const scene::GridInstance& instance, Parts& parts) {
    const std::array<std::array<glm::uvec3, 2>, 2> triangles_of_side{
        {{{{0, 2, 1}, {0, 3, 2}}}, {{{0, 1, 2}, {0, 2, 3}}}}};
    for (auto& [key, sheet] : open_faces(*instance.grid)) {
        const auto [axis, side, depth] = key;
        const glm::vec3 across = glm::mat3(1.0F)[(axis + 1) % 3];
        const glm::vec3 up = glm::mat3(1.0F)[(axis + 2) % 3];
        glm::vec3 origin = instance.grid->bounds().min;
        origin[axis] = static_cast<float>(depth + side);
        for (std::size_t v = 0; v < sheet.size(); ++v) {
            for (std::size_t u = 0; u < sheet[v].size(); ++u) {
                if (const MaterialId material = sheet[v][u]; material != scene::air) {
                    const glm::vec2 size = take_rectangle(sheet, u, v);
                    const glm::vec3 low = origin + (glm::mat2x3(across, up) * glm::vec2(u, v));
                    const std::array corners{low, low + (size.x * across),
                                             low + (size.x * across) + (size.y * up),
                                             low + (size.y * up)};
                    parts[instance.material_base + material].add(corners, triangles_of_side[side],
                                                                 instance.world_from_cells);
                }
            }
        }
    }
}

template <typename Array> void write_array(const Array& array) {
    const std::uint64_t bytes = std::span(array).size_bytes();
    std::cout.write(reinterpret_cast<const char*>(&bytes), sizeof(bytes));
    std::cout.write(reinterpret_cast<const char*>(array.data()),
                    static_cast<std::streamsize>(bytes));
}

void write(const Part& part, const scene::Material& material, const scene::Snapshot& world) {
    const scene::Texture none;
    const scene::Texture& texture =
        part.uvs.empty()
            ? none
            : *world.textures[material.textures.at(scene::TextureSlot::base_color).texture];
    write_array(std::array{material.base_color, material.emission});
    write_array(part.positions);
    write_array(part.triangles);
    write_array(part.uvs);
    write_array(std::array{texture.height, texture.width});
    write_array(texture.texels);
}

} // namespace

int main(int count, char** arguments) try {
    const std::vector<std::filesystem::path> files(arguments + 1, arguments + count);
    const scene::Snapshot world = io::load_scene(files, {});
    Parts parts;
    for (const scene::GridInstance& grid : world.grids) {
        add_grid(grid, parts);
    }
    for (const scene::MeshInstance& mesh : world.meshes) {
        add_mesh(mesh, world.materials, parts);
    }
    for (const auto& [material, part] : parts) {
        write(part, world.materials[material], world);
    }
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
