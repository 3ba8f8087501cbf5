#include "support/scene_builder.hpp"

#include "scene/tangents.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <random>

namespace luxel::testing {
namespace {

void add_sheet(scene::Primitive& primitive, const glm::vec3& centre, const glm::vec3& right,
               const glm::vec3& up, int cuts) {
    for (int row = 0; row <= cuts; ++row) {
        for (int column = 0; column <= cuts; ++column) {
            // Whole numbers first, so that neighbouring sheets agree on their shared corners.
            const glm::vec2 place =
                glm::vec2((2 * glm::ivec2(column, row)) - cuts) / static_cast<float>(cuts);
            const auto here = static_cast<std::uint32_t>(primitive.positions.size());
            primitive.positions.push_back(centre + (place.x * right) + (place.y * up));
            primitive.uv_sets[0].push_back(0.5F + (glm::vec2(0.5F, -0.5F) * place));
            if (row > 0 && column > 0) {
                const std::uint32_t below = here - cuts - 1;
                primitive.triangles.emplace_back(below - 1, below, here);
                primitive.triangles.emplace_back(below - 1, here, here - 1);
            }
        }
    }
}

} // namespace

scene::Primitive quad(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up,
                      scene::MaterialId material) {
    scene::Primitive primitive{.material = material};
    add_sheet(primitive, centre, right, up, 1);
    return primitive;
}

scene::Primitive level_square(float height, float half_side, scene::MaterialId material) {
    return quad({0, height, 0}, {half_side, 0, 0}, {0, 0, -half_side}, material);
}

scene::Primitive cube(int cuts, scene::MaterialId material) {
    scene::Primitive primitive{.material = material};
    const glm::mat3 axes(1.0F);
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F}) {
            add_sheet(primitive, side * axes[axis], side * axes[(axis + 1) % 3],
                      axes[(axis + 2) % 3], cuts);
        }
    }
    return primitive;
}

scene::Primitive rounded_cube(int cuts, scene::MaterialId material) {
    scene::Primitive primitive = cube(cuts, material);
    for (const glm::vec3& position : primitive.positions) {
        primitive.normals.push_back(glm::normalize(position));
    }
    return primitive;
}

scene::Primitive ball(int cuts, scene::MaterialId material) {
    scene::Primitive primitive = rounded_cube(cuts, material);
    primitive.positions = primitive.normals;
    return primitive;
}

glm::dmat4 pose(const glm::dvec3& position, const glm::dvec3& scale, double degrees) {
    const glm::dmat4 placed = glm::translate(glm::dmat4(1.0), position);
    return glm::scale(
        degrees == 0.0 ? placed : glm::rotate(placed, glm::radians(degrees), {1, 3, 2}), scale);
}

scene::Material glass(float ior, const glm::vec3& tint) {
    return {
        .base_color = tint, .roughness = 0.0F, .specular = 1.0F, .ior = ior, .transmission = 1.0F};
}

SceneBuilder::SceneBuilder() : snapshot_(*WorldBuilder().build()) {}

scene::MaterialId SceneBuilder::add(const scene::Material& material) {
    snapshot_.materials.push_back(material);
    return static_cast<scene::MaterialId>(snapshot_.materials.size() - 1);
}

scene::TextureUse SceneBuilder::texture(int side,
                                        const std::function<glm::ivec4(int, int)>& texel) {
    scene::Texture texture{static_cast<std::uint32_t>(side), static_cast<std::uint32_t>(side)};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec<4, std::uint8_t> bytes = texel(x, y);
            texture.texels.insert(texture.texels.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
        }
    }
    snapshot_.textures.push_back(std::make_shared<const scene::Texture>(std::move(texture)));
    return {.texture = static_cast<std::uint32_t>(snapshot_.textures.size() - 1)};
}

scene::TextureUse SceneBuilder::random_texture(int side) {
    std::mt19937 random(snapshot_.textures.size());
    std::uniform_int_distribution byte(0, 255);
    return texture(side, [&](int, int) {
        return glm::ivec4{byte(random), byte(random), byte(random), byte(random)};
    });
}

scene::TextureUse SceneBuilder::steep_normal_map() {
    return texture(8, [](int x, int y) {
        const double lean = glm::radians(40.0 + (10.0 * ((x + (2 * y)) % 5)));
        const double turn = 0.5 * (x + y);
        const glm::dvec3 normal(std::sin(lean) * glm::dvec2(std::cos(turn), std::sin(turn)),
                                std::cos(lean));
        return glm::ivec4(glm::round(127.5 * (normal + 1.0)), 255);
    });
}

SceneBuilder& SceneBuilder::mesh(std::vector<scene::Primitive> primitives,
                                 const std::vector<glm::dmat4>& poses) {
    for (scene::Primitive& primitive : primitives) {
        scene::add_missing_tangents(primitive, snapshot_.materials.at(primitive.material));
    }
    const auto shared = std::make_shared<const scene::Mesh>(scene::Mesh{std::move(primitives)});
    for (const glm::dmat4& each : poses) {
        snapshot_.meshes.push_back({shared, glm::dmat4x3(each)});
    }
    return *this;
}

SceneBuilder& SceneBuilder::grid(WorldBuilder& cells, const std::vector<glm::dmat4>& poses,
                                 scene::MaterialId material_base) {
    const auto shared = cells.build()->grids.at(0).grid;
    for (const glm::dmat4& each : poses) {
        snapshot_.grids.push_back({shared, glm::dmat4x3(each), material_base});
    }
    return *this;
}

SceneBuilder& SceneBuilder::light(const scene::PunctualLight& light) {
    snapshot_.lights.push_back(light);
    return *this;
}

SharedSnapshot SceneBuilder::build() const {
    return std::make_shared<const scene::Snapshot>(snapshot_);
}

Shot moved(Shot shot, const glm::dvec3& offset) {
    scene::Snapshot world = *shot.world;
    for (scene::GridInstance& grid : world.grids) {
        grid.world_from_cells[3] += offset;
    }
    for (scene::MeshInstance& mesh : world.meshes) {
        mesh.world_from_object[3] += offset;
    }
    for (scene::PunctualLight& light : world.lights) {
        light.position += offset;
    }
    if (auto& ground = shot.settings.environment.ground) {
        ground->height += offset.y;
    }
    shot.settings.camera.eye += offset;
    shot.settings.camera.look_at += offset;
    return {std::make_shared<const scene::Snapshot>(std::move(world)), shot.settings};
}

} // namespace luxel::testing
