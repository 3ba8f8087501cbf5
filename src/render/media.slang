import core.channels;
import shade.bsdf;
import surface.surfaces;

/// Some clear material absorbs or scatters.
[SpecializationConstant]
const bool has_media = true;

/// The materials that a ray is inside. Voxels never nest; a solid mesh may lie in voxels, or in one
/// other mesh.
struct Media {
    uint voxel;
    uint mesh;
    uint outer_mesh;

    property uint material { get { return !has_transmission ? air : mesh != air ? mesh : has_clear_voxels ? voxel : air; } }
    property float ior { get { return material == air ? 1.0 : load_material(material).ior; } }
    property bool is_murky { get { return has_media && material != air; } }

    /// Beyond the surface of a solid mesh.
    Media through_mesh(uint boundary, bool enters) {
        if (enters) {
            return { voxel, boundary, mesh == boundary ? outer_mesh : mesh };
        }
        if (mesh == boundary) {
            return { voxel, outer_mesh, air };
        }
        return { voxel, mesh, outer_mesh == boundary ? air : outer_mesh };
    }

    /// The share of light that goes `distance` without being absorbed or scattered.
    float3 transmittance(float distance) {
        return is_murky ? exp(-load_material(material).extinction * distance) : 1.0;
    }
}

/// A ray's way through a homogeneous medium, to a collision or else to the surface that ends it.
struct Flight {
    float distance;
    bool collides;
    float3 weight;

    /// Collisions are drawn for the channel that scatters most, and absorption is only a weight.
    static Flight through(Material medium, float to_surface, float random) {
        const float rate = max_channel(medium.scattering);
        const bool collides = -log(random) < rate * to_surface;
        const float distance = collides ? -log(random) / rate : to_surface;
        return { distance, collides, exp((rate - medium.extinction) * distance) * (collides ? medium.scattering / rate : 1.0) };
    }
}
