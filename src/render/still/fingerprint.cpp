#include "render/still/fingerprint.hpp"

#include "core/digest.hpp"

#include <unordered_map>

namespace luxel::render {
namespace {

std::uint64_t hash(const scene::VoxelGrid& grid) {
    Digest digest;
    for (const auto& [key, chunk] : grid.chunks()) {
        digest.add(key);
        for (const scene::Brick& brick : chunk->bricks) {
            if (brick.cells) {
                digest.add(*brick.cells);
            } else {
                digest.add(brick.uniform);
            }
        }
    }
    return digest.value();
}

std::uint64_t hash(const scene::Mesh& mesh) {
    Digest digest;
    for (const scene::Primitive& part : mesh.primitives) {
        digest.add(part.positions, part.triangles, part.normals, part.tangents, part.uv_sets[0],
                   part.uv_sets[1], part.colors, part.material);
    }
    return digest.value();
}

std::uint64_t hash(const scene::Material& material) {
    Digest digest;
    digest.add(material.base_color, material.emission, material.metallic, material.roughness,
               material.specular, material.ior, material.transmission, material.absorption,
               material.scattering, material.anisotropy, material.specular_color,
               material.clearcoat, material.clearcoat_roughness, material.sheen_color,
               material.sheen_roughness, material.unlit, material.thin, material.double_sided,
               material.alpha_mode, material.alpha, material.alpha_cutoff, material.normal_scale,
               material.clearcoat_normal_scale);
    for (const auto& [slot, use] : material.textures) {
        digest.add(slot, use.texture, use.wrap_u, use.wrap_v, use.nearest, use.uv_set,
                   use.transform);
    }
    return digest.value();
}

std::uint64_t hash(const Environment& environment) {
    Digest digest;
    const Sky& sky = environment.sky;
    digest.add(environment.sun.has_value(), sky.model, sky.color, sky.rotation_degrees);
    if (const auto& sun = environment.sun) {
        digest.add(sun->direction, sun->irradiance, sun->radius_degrees);
    }
    if (sky.model == SkyModel::image && sky.image) {
        digest.add(sky.image->width, sky.image->values);
    }
    if (const auto& ground = environment.ground) {
        digest.add(ground->height, ground->albedo);
    }
    return digest.value();
}

} // namespace

std::uint64_t fingerprint(const scene::Snapshot& snapshot) {
    std::unordered_map<const void*, std::uint64_t> known;
    const auto hash_once = [&](const auto& shape) {
        const auto [entry, is_new] = known.try_emplace(&shape);
        return is_new ? entry->second = hash(shape) : entry->second;
    };
    Digest digest;
    digest.add(snapshot.grids.size(), snapshot.meshes.size(), snapshot.materials.size());
    for (const scene::GridInstance& instance : snapshot.grids) {
        digest.add(hash_once(*instance.grid), instance.world_from_cells, instance.material_base);
    }
    for (const scene::MeshInstance& instance : snapshot.meshes) {
        digest.add(hash_once(*instance.mesh), instance.world_from_object, instance.material_base);
    }
    for (const scene::Material& material : snapshot.materials) {
        digest.add(hash(material));
    }
    for (const auto& texture : snapshot.textures) {
        digest.add(texture->width, texture->texels);
    }
    for (const scene::PunctualLight& light : snapshot.lights) {
        digest.add(light.kind, light.position, light.direction, light.intensity, light.inner_angle,
                   light.outer_angle, light.range);
    }
    return digest.value();
}

std::uint64_t fingerprint(const RenderSettings& settings) {
    const Camera& camera = settings.camera;
    Digest digest;
    digest.add(camera.eye, camera.look_at, camera.up, camera.projection, camera.fov_degrees,
               camera.orthographic_height, camera.aperture_radius, camera.focus_distance);
    digest.add(settings.width, settings.height, hash(settings.environment), settings.bounces,
               settings.smooth_bounces, settings.seed, settings.sampler, settings.roulette,
               settings.materials, settings.glass_shadows, settings.texture_filter,
               settings.split_light, settings.firefly_clamp, settings.background, settings.noise,
               settings.mode, settings.denoiser, settings.primary, settings.anti_aliasing,
               settings.reuse);
    return digest.value();
}

} // namespace luxel::render
