#include "io/obj/obj.hpp"

#include "io/error_context.hpp"
#include "io/input_file.hpp"
#include "io/obj/faces.hpp"
#include "io/obj/mtl.hpp"
#include "io/obj/tidy.hpp"
#include "io/progress.hpp"
#include "io/side_files.hpp"
#include "scene/assembly.hpp"
#include "scene/tangents.hpp"

#include <fmt/format.h>

#include <sstream>

namespace luxel::io {
namespace {

namespace fs = std::filesystem;

/// Reads the MTL files that an OBJ file names, and remembers where each material came from.
class MaterialLibraries final : public tinyobj::MaterialReader {
public:
    MaterialLibraries(fs::path obj_file, LoadOptions options)
        : obj_file_(std::move(obj_file)), options_(std::move(options)) {}

    bool operator()(const std::string& encoded, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* numbers, std::string* warnings,
                    std::string* errors) override {
        // Blanks both separate names and occur in them.
        constexpr std::string_view separator = ".mtl ";
        const std::string names = percent_decoded(encoded);
        for (std::size_t start = 0; start < names.size();) {
            const std::size_t found = names.find(separator, start);
            const std::size_t end =
                found == std::string::npos ? names.size() : found + separator.size() - 1;
            const std::string name = names.substr(start, end - start);
            const fs::path file = find_side_file(obj_file_, name, options_);
            std::istringstream text(naming(name, [&] { return obj::tidy_mtl(read_file(file)); }));
            tinyobj::LoadMtl(numbers, materials, &text, warnings, errors);
            files_.resize(materials->size(), file);
            start = end + 1;
        }
        return true;
    }

    [[nodiscard]] const fs::path& file_of(int material) const { return files_.at(material); }

private:
    fs::path obj_file_;
    LoadOptions options_;
    std::vector<fs::path> files_;
};

void warn_of_omissions(obj::TidyObj& tidy, std::span<const tinyobj::material_t> defined) {
    if (tidy.has_points_or_lines) {
        warn("points and lines are skipped");
    }
    for (const tinyobj::material_t& material : defined) {
        tidy.material_names.erase(material.name);
    }
    if (!tidy.material_names.empty()) {
        warn(fmt::format("materials that no MTL file defines are grey: {:?}{}",
                         percent_decoded(*tidy.material_names.begin()),
                         tidy.material_names.size() > 1 ? " and others" : ""));
    }
}

scene::Material default_material(const scene::Primitive& primitive) {
    scene::Material material{.double_sided = true, .name = "default"};
    if (!primitive.colors.empty()) {
        material.base_color = glm::vec3(1.0F);
    }
    return material;
}

} // namespace

scene::Snapshot load_obj(const fs::path& file, const LoadOptions& options) {
    obj::TidyObj tidy = obj::tidy_obj(read_file(file));
    if (tidy.corner_counts.empty()) {
        throw InputError("it holds no faces");
    }

    constexpr bool triangulate = false;
    constexpr bool invent_colors = false;
    tinyobj::attrib_t vertices;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> stored;
    std::string warnings;
    std::string errors;
    std::istringstream text(std::move(tidy.text));
    MaterialLibraries libraries(file, options);
    if (!tinyobj::LoadObj(&vertices, &shapes, &stored, &warnings, &errors, &text, &libraries,
                          triangulate, invent_colors)) {
        throw InputError("a face's corners must be v, v/vt, v//vn or v/vt/vn");
    }
    warn_of_omissions(tidy, stored);

    scene::Snapshot snapshot;
    scene::Mesh mesh;
    obj::MtlTextures textures(options);
    for (auto& entry : obj::primitives_by_material(vertices, shapes, tidy.corner_counts)) {
        const Progress progress(options, "building meshes");
        const int number = entry.first;
        scene::Primitive& primitive = entry.second;
        scene::check_material_count(snapshot.materials.size());
        primitive.material = static_cast<scene::MaterialId>(snapshot.materials.size());
        const scene::Material& material = snapshot.materials.emplace_back(
            number < 0 ? default_material(primitive)
                       : naming(
                             libraries.file_of(number).filename(),
                             [&] {
                                 return obj::convert_material(stored[number],
                                                              libraries.file_of(number), textures);
                             }));
        if (!material.textures.empty()) {
            primitive.uv_sets[0].resize(primitive.positions.size(), glm::vec2(0.0F));
        }
        scene::add_missing_tangents(primitive, material);
        mesh.primitives.push_back(std::move(primitive));
    }
    snapshot.textures = textures.all();
    snapshot.meshes.push_back(
        {.mesh = std::make_shared<const scene::Mesh>(std::move(mesh)), .name = file.stem()});
    return snapshot;
}

} // namespace luxel::io
