#include "scene/public_material.hpp"

#include "core/light_limits.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>

#include <string_view>

namespace luxel::scene {
namespace {

template <typename From, typename To> void copy_shared_members(const From& from, To& to) {
    to.name = from.name;
    to.base_color = from.base_color;
    to.emission = from.emission;
    to.metallic = from.metallic;
    to.roughness = from.roughness;
    to.specular = from.specular;
    to.ior = from.ior;
    to.transmission = from.transmission;
    to.absorption = from.absorption;
    to.scattering = from.scattering;
    to.anisotropy = from.anisotropy;
    to.thin = from.thin;
    to.double_sided = from.double_sided;
}

/// A file may have brought a value that is out of range, and it may stay.
template <typename Value>
void check(std::string_view name, const Value& wanted, const Value& held, float least, float most) {
    const glm::vec3 values(wanted);
    for (const float value : {values.x, values.y, values.z}) {
        if (wanted != held && (!(value >= least) || value > most)) {
            throw InputError(
                fmt::format("its {} is {}; it must be from {} to {}", name, value, least, most));
        }
    }
}

} // namespace

luxel::Material public_part(const Material& material) {
    luxel::Material part;
    copy_shared_members(material, part);
    return part;
}

void set_public_part(Material& material, const luxel::Material& part) {
    check("base_color", part.base_color, material.base_color, 0.0F, 1.0F);
    check("emission", part.emission, material.emission, 0.0F, brightest_light);
    check("metallic", part.metallic, material.metallic, 0.0F, 1.0F);
    check("roughness", part.roughness, material.roughness, 0.0F, 1.0F);
    check("specular", part.specular, material.specular, 0.0F, 1.0F);
    check("ior", part.ior, material.ior, 1.0F, highest_ior);
    check("transmission", part.transmission, material.transmission, 0.0F, 1.0F);
    check("absorption", part.absorption, material.absorption, 0.0F, densest_interior);
    check("scattering", part.scattering, material.scattering, 0.0F, densest_interior);
    check("anisotropy", part.anisotropy, material.anisotropy, -most_anisotropy, most_anisotropy);
    copy_shared_members(part, material);
}

} // namespace luxel::scene
