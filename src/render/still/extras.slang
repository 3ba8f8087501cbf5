// What a path tells beside its light: alpha, and the denoiser's guides.

import core.channels;
import render.media;
import render.path;
import render.path_batch;
import render.still.shadow_catcher;
import render.vertex;
import shade.bsdf;
import shade.sampler;
import trace.ray;

[SpecializationConstant]
const bool has_alpha_layer = false;
[SpecializationConstant]
const bool catches_shadows = false;
[SpecializationConstant]
const bool has_guides = false;

/// What glass reflects guides a pixel only if no path of it has gone through.
static const float reflection_say = 1.0 / 256.0;

uint slot_size() {
    return layer_count() + (has_guides ? extra_count : uint(has_alpha_layer));
}

/// A path's extra layers.
struct Extras {
    float3* layers;

    __init(float3* slot) { layers = slot + layer_count(); }

    void clear() {
        if (has_alpha_layer || has_guides) {
            layers[extra_cover] = float3(1.0, 1.0, 0.0);
        }
        for (uint extra = extra_seen; has_guides && extra < extra_count; ++extra) {
            layers[extra] = 0.0;
        }
    }

    /// Ends a path that has come straight to the transparent background, and returns whether it did.
    bool leaves_scene<Tracer : ITracer, Film : IFilm>(inout Path<Film> path, Vertex vertex, inout uint rays) {
        const bool is_catcher = catches_shadows && vertex.kind == VertexKind.ground;
        if (!has_alpha_layer || path.segment() != path.invisible_crossings || !(is_catcher || vertex.kind == VertexKind.miss)) {
            return false;
        }
        float3 clear = path.throughput;
        if (is_catcher) {
            if (vertex.near.media.is_murky) {
                const Flight flight = path.flight_to(vertex);
                if (flight.collides) {
                    return false;
                }
                clear *= flight.weight;
            }
            clear *= 1.0 - caught_shadow<Tracer>(vertex.near, path.draw(Draw.sky), path.draw(Draw.picks), path.ray().seed, rays);
        }
        layers[extra_cover].x = saturate(1.0 - mean_channel(clear));
        path.goes_on = false;
        return true;
    }

    /// Takes `vertex` as the guiding surface, unless the path is to find one beyond it: then it
    /// returns true. The path has left it towards `onwards`.
    bool guide_by(Vertex vertex, bool is_first, float3 onwards) {
        if (vertex.kind == VertexKind.miss || vertex.kind == VertexKind.buried) {
            return false;
        }
        const float glass = vertex.material.transmission * (1.0 - vertex.material.metallic);
        const bool is_cloud = vertex.is_invisible();
        const bool is_window = !is_cloud && is_smooth(vertex.material.roughness) && glass + vertex.material.metallic > 0.9;
        const float kept = is_window && glass > 0.5 && dot(onwards, vertex.normal) > 0.0 ? reflection_say : 1.0;
        // Even black paint has highlights, which the denoiser divides by this.
        const float3 albedo = max(vertex.material.base_color, 0.004 + 0.04 * vertex.material.specular);

        const float3 cover = layers[extra_cover];
        layers[extra_cover] = float3(cover.x, kept * cover.y, kept * (cover.z + cover.y * vertex.distance));
        layers[extra_albedo] = kept * albedo * (is_first ? 1.0 : layers[extra_albedo]);
        layers[extra_normal] = is_cloud ? 0.0 : kept * cover.y * vertex.shading_normal;
        return is_window;
    }
}
