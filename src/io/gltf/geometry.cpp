#include "io/gltf/geometry.hpp"

#include "io/gltf/draco.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace luxel::io::gltf {
namespace {

/// Numbered as in the file. The lower numbers are points and lines.
enum class Mode : std::uint8_t { list = 4, strip = 5, fan = 6 };

Mode mode_of(const JsonValue& primitive) {
    const JsonValue mode = primitive["mode"];
    const std::uint64_t code = mode.whole(static_cast<std::uint64_t>(Mode::list));
    if (code > static_cast<std::uint64_t>(Mode::fan)) {
        mode.fail(fmt::format("{} is not a primitive mode", code));
    }
    return static_cast<Mode>(code);
}

std::uint64_t triangle_count(Mode mode, std::uint64_t corners) {
    return mode == Mode::list ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
}

std::vector<glm::uvec3> assemble(Mode mode, const std::vector<std::uint32_t>& corners) {
    std::vector<glm::uvec3> triangles(triangle_count(mode, corners.size()));
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        switch (mode) {
        case Mode::list:
            triangles[i] = {corners[3 * i], corners[(3 * i) + 1], corners[(3 * i) + 2]};
            break;
        case Mode::strip:
            triangles[i] = {corners[i], corners[i + 1 + (i % 2)], corners[i + 2 - (i % 2)]};
            break;
        case Mode::fan:
            triangles[i] = {corners[i + 1], corners[i + 2], corners[0]};
            break;
        }
    }
    return triangles;
}

} // namespace

bool is_surface(const JsonValue& primitive) {
    return mode_of(primitive) >= Mode::list;
}

std::uint64_t declared_triangles(const Document& document, const JsonValue& primitive) {
    const JsonValue corners =
        primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
    const std::uint64_t count = document.follow(corners, "accessors")["count"].whole();
    // A Draco stream brings its own indices, and a welded mesh has two triangles for a vertex.
    const bool is_welded =
        !primitive["indices"] && primitive["extensions"]["KHR_draco_mesh_compression"];
    return is_welded ? 2 * count : triangle_count(mode_of(primitive), count);
}

Geometry::Geometry(const Document& document, JsonValue primitive)
    : document_(&document), json_(std::move(primitive)) {
    std::vector<std::uint32_t> corners;
    const JsonValue compression = json_["extensions"]["KHR_draco_mesh_compression"];
    if (compression) {
        DracoGeometry draco =
            decompress_draco(document, json_, compression, declared_triangles(document, json_));
        corners = std::move(draco.corners);
        decompressed_ = std::move(draco.attributes);
    }
    element_count_ = find("POSITION").value().size();
    if (!compression) {
        corners = read_corners();
    }
    const Mode mode = compression ? Mode::list : mode_of(json_);
    if (mode == Mode::list && corners.size() % 3 != 0) {
        json_.fail(fmt::format("{} corners do not make whole triangles", corners.size()));
    }
    if (!corners.empty()) {
        renumber(corners);
    }
    triangles_ = assemble(mode, corners);
}

std::vector<std::uint32_t> Geometry::read_corners() const {
    if (!json_["indices"]) {
        std::vector<std::uint32_t> corners(element_count_);
        std::iota(corners.begin(), corners.end(), 0U);
        return corners;
    }
    const Accessor indices(*document_, json_["indices"]);
    indices.expect_indices();
    return indices.indices();
}

void Geometry::renumber(std::vector<std::uint32_t>& corners) {
    const auto [first, last] = std::ranges::minmax(corners);
    if (last >= element_count_) {
        json_["indices"].fail(
            fmt::format("index {} is out of range; there are {} vertices", last, element_count_));
    }
    // A table of the whole range would cost each of many scattered primitives all the vertices.
    constexpr std::size_t sparsest_table = 64;
    if (last - first > sparsest_table * corners.size()) {
        elements_ = corners;
        std::ranges::sort(elements_);
        elements_.erase(std::unique(elements_.begin(), elements_.end()), elements_.end());
        for (std::uint32_t& corner : corners) {
            corner = static_cast<std::uint32_t>(std::ranges::lower_bound(elements_, corner) -
                                                elements_.begin());
        }
        return;
    }
    std::vector<std::uint32_t> vertices(std::size_t{last} - first + 1);
    for (const std::uint32_t corner : corners) {
        vertices[corner - first] = 1;
    }
    for (std::size_t offset = 0; offset < vertices.size(); ++offset) {
        if (vertices[offset] != 0) {
            vertices[offset] = static_cast<std::uint32_t>(elements_.size());
            elements_.push_back(static_cast<std::uint32_t>(first + offset));
        }
    }
    for (std::uint32_t& corner : corners) {
        corner = vertices[corner - first];
    }
}

std::optional<Accessor> Geometry::find(std::string_view semantic) const {
    if (const auto found = decompressed_.find(semantic); found != decompressed_.end()) {
        return found->second;
    }
    const JsonValue reference = json_["attributes"][semantic];
    return reference ? std::optional(Accessor(*document_, reference)) : std::nullopt;
}

std::optional<Accessor> Geometry::attribute(std::string_view semantic) const {
    std::optional<Accessor> accessor = find(semantic);
    if (accessor) {
        accessor->expect_size(element_count_);
    }
    return accessor;
}

std::optional<Accessor> Geometry::displacement(const JsonValue& morph_target,
                                               std::string_view semantic) const {
    if (!morph_target[semantic]) {
        return std::nullopt;
    }
    Accessor accessor(*document_, morph_target[semantic]);
    accessor.expect_size(element_count_);
    return accessor;
}

} // namespace luxel::io::gltf
