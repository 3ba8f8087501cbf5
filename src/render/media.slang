import core.channels;
import shade.bsdf;
import surface.surfaces;

/// Some clear material absorbs or scatters.
[SpecializationConstant]
const bool has_media = true;

/// The clear materials that a ray is inside, of voxels and meshes alike. The last one entered is the
/// one that counts. A fifth pushes out the first, which `find_vertex` restores when it is left.
struct Media {
    /// Sixteen bits each, the last entered lowest.
    uint64_t stack;

    property uint material { get { return has_transmission ? uint(stack) & 0xFFFF : air; } }
    property float ior { get { return material == air ? 1.0 : load_material(material).ior; } }
    property bool is_murky { get { return has_media && material != air; } }

    property bool is_cloudy { get { return is_murky && max_channel(load_material(material).scattering) > 0.0; } }

    /// Radiance in a medium is this many times what it is in the air outside.
    property float radiance_gain { get { return ior * ior; } }

    /// Where solids of one material overlap, it is there once for each.
    Media entering(uint entered) { return { entered == air ? stack : stack << 16 | entered }; }

    Media leaving(uint left) {
        uint64_t rest = stack;
        [ForceUnroll]
        for (int shift = 48; shift >= 0; shift -= 16) {
            const uint64_t later = (uint64_t(1) << shift) - 1;
            rest = (uint(stack >> shift) & 0xFFFF) == left ? (stack >> 16 & ~later) | (stack & later) : rest;
        }
        return { rest };
    }

    /// For a ray that turns out to be inside `around`, whether or not it was seen to enter.
    Media including(uint around) {
        if (leaving(around).stack != stack) {
            return this;
        }
        return entering(around);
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

    /// Collisions are drawn for one channel, picked by the path's throughput, and weighted against
    /// all three. Absorption is only a weight.
    static Flight through(Material medium, float to_surface, float3 throughput, float channel_random, float random) {
        const float3 chances = throughput / max(throughput.r + throughput.g + throughput.b, 1e-30);
        const float rate = channel_random < chances.r               ? medium.scattering.r
                           : channel_random < chances.r + chances.g ? medium.scattering.g
                                                                    : medium.scattering.b;
        // Vulkan lets a logarithm near 1 have the wrong sign.
        const float depth = max(0.0, -log(random));
        const bool collides = depth < rate * to_surface;
        const float distance = collides ? depth / rate : to_surface;
        const float3 density = collides ? medium.scattering : 1.0;
        const float pdf = dot(chances, density * exp(-medium.scattering * distance));
        return { distance, collides, density * exp(-medium.extinction * distance) / max(pdf, 1e-30) };
    }
}
