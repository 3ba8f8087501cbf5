#include "io/obj/obj.hpp"

#include "io/error_context.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/obj/faces.hpp"
#include "io/obj/mtl.hpp"
#include "io/progress.hpp"
#include "io/side_files.hpp"
#include "scene/assembly.hpp"
#include "scene/shells.hpp"
#include "scene/tangents.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <set>
#include <utility>

namespace luxel::io {
namespace {

namespace fs = std::filesystem;

/// The materials that faces use, in the order of their first definitions.
std::vector<obj::StoredMaterial> read_materials(const fs::path& file, const obj::Contents& contents,
                                                const LoadOptions& options) {
    std::vector<obj::StoredMaterial> materials;
    std::set<std::string> defined{""};
    const auto keep_if_used = [&](obj::StoredMaterial material) {
        if (contents.faces.contains(material.name) && defined.insert(material.name).second) {
            materials.push_back(std::move(material));
        }
    };
    std::set<fs::path> read;
    for (const std::string& name : contents.libraries) {
        if (const fs::path library = find_side_file(file, name, options);
            read.insert(library).second) {
            naming(name, [&] { obj::read_library(library, keep_if_used); });
        }
    }
    if (const auto lacking = std::ranges::find_if(
            materials,
            [](const obj::StoredMaterial& material) { return !material.skipped.empty(); });
        lacking != materials.end()) {
        warn(fmt::format("statements such as {} of the material {} are skipped",
                         in_quotes(lacking->skipped), in_quotes(lacking->name)));
    }
    return materials;
}

/// Faces without texture coordinates would show one texel of each map.
void drop_unplaced_maps(std::span<obj::StoredMaterial> materials, const obj::Contents& contents) {
    const auto has_uv = [](const obj::Corner& corner) { return corner.uv >= 0; };
    const obj::StoredMaterial* example = nullptr;
    for (obj::StoredMaterial& material : materials) {
        if (!material.maps.empty() &&
            std::ranges::none_of(contents.faces.at(material.name).corners, has_uv)) {
            material.maps.clear();
            example = &material;
        }
    }
    if (example != nullptr) {
        warn(fmt::format("maps are skipped where faces have no texture coordinates, as in the "
                         "material {}",
                         in_quotes(example->name)));
    }
}

/// One group for each material, after one of the faces that have none, if there are any.
std::vector<obj::Faces> group_faces(std::map<std::string, obj::Faces> by_name,
                                    std::span<const obj::StoredMaterial> materials) {
    std::vector<obj::Faces> groups;
    for (const obj::StoredMaterial& material : materials) {
        groups.push_back(std::move(by_name.extract(material.name).mapped()));
    }
    if (const auto named = by_name.upper_bound(""); named != by_name.end()) {
        warn(fmt::format("materials that no MTL file defines are grey: {}{}",
                         in_quotes(named->first),
                         std::next(named) != by_name.end() ? " and others" : ""));
    }
    if (!by_name.empty()) {
        obj::Faces& rest = *groups.insert(groups.begin(), std::move(by_name.begin()->second));
        for (auto more = std::next(by_name.begin()); more != by_name.end(); ++more) {
            const auto& [corners, sizes] = more->second;
            rest.corners.insert(rest.corners.end(), corners.begin(), corners.end());
            rest.sizes.insert(rest.sizes.end(), sizes.begin(), sizes.end());
        }
    }
    return groups;
}

scene::Material default_material(const obj::Vertices& vertices) {
    scene::Material material{.double_sided = true, .name = "default"};
    if (!vertices.colors.empty()) {
        material.base_color = glm::vec3(1.0F);
    }
    return material;
}

} // namespace

scene::Snapshot load_obj(const fs::path& file, const LoadOptions& options) {
    obj::Contents contents = obj::parse_contents(read_text(file, max_model_bytes), options);
    scene::Snapshot snapshot;
    if (contents.faces.empty()) {
        return snapshot;
    }
    std::vector<obj::StoredMaterial> stored = read_materials(file, contents, options);
    drop_unplaced_maps(stored, contents);
    obj::add_smooth_normals(contents);
    obj::linearise(contents.vertices.colors);
    std::vector<obj::Faces> groups = group_faces(std::move(contents.faces), stored);
    scene::check_material_count(groups.size());

    if (groups.size() > stored.size()) {
        snapshot.materials.push_back(default_material(contents.vertices));
    }
    obj::MtlTextures textures(stored, options);
    for (const obj::StoredMaterial& material : stored) {
        snapshot.materials.push_back(naming(material.library.filename(), [&] {
            return obj::convert_material(material, textures);
        }));
    }
    snapshot.textures = textures.build();

    scene::Mesh mesh{std::vector<scene::Primitive>(groups.size())};
    Progress progress(options, "building meshes", groups.size());
    tbb::parallel_for(std::size_t{0}, groups.size(), [&](std::size_t group) {
        scene::Primitive& primitive = mesh.primitives[group];
        primitive = obj::primitive_of(std::exchange(groups[group], {}), contents.vertices);
        primitive.material = static_cast<scene::MaterialId>(group + 1);
        const scene::Material& material = snapshot.materials[primitive.material];
        scene::add_missing_tangents(primitive, material);
        progress.advance();
    });
    glm::dmat4x3 world_from_object(1.0);
    world_from_object[3] = contents.vertices.origin;
    snapshot.meshes.push_back({.mesh = std::make_shared<const scene::Mesh>(std::move(mesh)),
                               .world_from_object = world_from_object,
                               .name = file.stem()});
    for (const scene::MaterialId glass : scene::glass_of_sheets(snapshot)) {
        snapshot.materials[glass].thin = true;
    }
    return snapshot;
}

} // namespace luxel::io
