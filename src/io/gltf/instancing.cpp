#include "io/gltf/instancing.hpp"

#include "io/gltf/accessor.hpp"
#include "io/gltf/transforms.hpp"

#include <algorithm>

namespace luxel::io::gltf {
namespace {

JsonValue attributes_of(const JsonValue& node) {
    return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

} // namespace

std::uint64_t count_copies(const Document& document, const JsonValue& node) {
    const JsonValue attributes = attributes_of(node);
    for (const std::string_view semantic : {"TRANSLATION", "ROTATION", "SCALE"}) {
        if (attributes[semantic]) {
            return document.follow(attributes[semantic], "accessors")["count"].whole();
        }
    }
    return 1;
}

std::vector<glm::dmat4> copy_transforms(const Document& document, const JsonValue& node) {
    const JsonValue attributes = attributes_of(node);
    std::vector<Trs> copies(count_copies(document, node));
    const auto read = [&]<typename Vector>(std::string_view semantic, Vector Trs::* part) {
        if (!attributes[semantic]) {
            return;
        }
        const Accessor accessor(document, attributes[semantic]);
        accessor.expect_components(Vector::length());
        accessor.expect_size(copies.size());
        for (std::size_t copy = 0; copy < copies.size(); ++copy) {
            copies[copy].*part = accessor.finite_vector(copy);
        }
    };
    read("TRANSLATION", &Trs::translation);
    read("ROTATION", &Trs::rotation);
    read("SCALE", &Trs::scale);
    std::vector<glm::dmat4> transforms(copies.size());
    std::ranges::transform(copies, transforms.begin(), &Trs::matrix);
    return transforms;
}

} // namespace luxel::io::gltf
