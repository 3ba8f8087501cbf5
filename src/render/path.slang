// The integrator: what happens to a path between its rays. It knows no tracer.

import render.path_batch;
import render.vertex;
import render.view;
import shade.distant_lights;
import shade.lambert;
import shade.sampler;
import trace.ray;

enum Draw {
    scatter,
    sun,
    roulette,
    count,
}

/// The balance heuristic. A zero `other_pdf` means that the other technique cannot find the path.
float mis_weight(float pdf, float other_pdf) {
    return pdf > 0.0 ? pdf / (pdf + other_pdf) : 1.0;
}

float largest(float3 color) {
    return max(color.r, max(color.g, color.b));
}

struct Path {
    /// Its place in the batch.
    uint index;
    Sampler sampler;
    uint scatterings;
    float3 throughput;
    float3 radiance;

    /// The next segment, if the path goes on.
    Ray ray;
    /// With which that direction was chosen; zero for the camera's ray.
    float pdf;
    bool goes_on;

    /// A shadow ray from the same origin, to be traced first, and what it brings if nothing is hit.
    float3 light_direction;
    float3 light;
    bool awaits_light;

    __init(uint path_index) {
        const uint2 pixel = batch_pixel(path_index >> batch.sample_shift);
        const uint sample = batch.first_sample + (path_index & ((1u << batch.sample_shift) - 1));
        index = path_index;
        sampler = Sampler(batch.seed, pixel, sample);
        scatterings = 0;
        throughput = 1.0;
        radiance = 0.0;
        ray = camera_ray(pixel, sampler.draw(0));
        pdf = 0.0;
        goes_on = true;
        light_direction = 0.0;
        light = 0.0;
        awaits_light = false;
        for (uint layer = 1; layer < layer_count(); ++layer) {
            *stored(layer) = 0.0;
        }
    }

    float3* stored(uint layer) { return batch.samples + (index * layer_count() + layer); }

    float2 draw(Draw use) { return sampler.draw(scatterings * uint(Draw.count) + uint(use)); }

    /// Adds light that has been scattered `scatterings` times. If once, it belongs to `direct_layer`.
    [mutating]
    void add(float3 value, uint direct_layer) {
        radiance += value;
        const uint layer = scatterings > 1 ? layer_indirect : direct_layer;
        if (splits_light && scatterings > 0 && layer != layer_total) {
            *stored(layer) += value;
        }
    }

    [mutating]
    void escape_to<Light : IDistantLight>(Light source, uint layer) {
        const LightValue seen = source.evaluate(ray.direction);
        add(throughput * seen.radiance * mis_weight(pdf, seen.pdf), layer);
    }

    [mutating]
    void aim_at<Light : IDistantLight>(Light source, Lambert bsdf, float2 random) {
        const LightSample sample = source.sample(random);
        const BsdfValue response = bsdf.evaluate(sample.direction);
        light_direction = sample.direction;
        light = throughput * response.value * sample.weight * mis_weight(sample.pdf, response.pdf);
        awaits_light = largest(light) > 0.0 && !meets_ground(sample.direction);
    }

    /// Takes the answer to `ray`.
    [mutating]
    void arrive(Hit hit) {
        const Vertex vertex = find_vertex(ray, hit);
        goes_on = false;
        if (vertex.kind == VertexKind.miss) {
            escape_to(distant_lights.sun, layer_sun);
            escape_to(distant_lights.sky, layer_sky);
        } else if (vertex.kind != VertexKind.buried) {
            add(throughput * vertex.material.emission, layer_total);
            if (scatterings < batch.bounces) {
                scatter(vertex);
            }
        }
    }

    [mutating]
    void scatter(Vertex vertex) {
        ++scatterings;
        const Lambert bsdf = { vertex.material.base_color, vertex.normal };
        aim_at(distant_lights.sun, bsdf, draw(Draw.sun));

        const BsdfSample sample = bsdf.sample(draw(Draw.scatter));
        ray = { vertex.point, sample.direction };
        pdf = sample.pdf;
        throughput *= sample.weight;
        goes_on = largest(throughput) > 0.0;
        if (goes_on && scatterings >= batch.roulette_from) {
            const float survival = min(1.0, largest(throughput));
            goes_on = draw(Draw.roulette).x < survival;
            throughput /= survival;
        }
    }

    Ray shadow_ray() { return { ray.origin, light_direction }; }

    /// Takes the answer to the shadow ray.
    [mutating]
    void receive_light(bool occluded) {
        awaits_light = false;
        if (!occluded) {
            add(light, layer_sun);
        }
    }

    void finish() { *stored(layer_total) = radiance; }
}
