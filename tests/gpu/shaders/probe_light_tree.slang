import gpu.shaders.probe;
import shade.light_tree;

ConstantBuffer<LitPoint> lit;

struct TreeSubject : ISubject {
    ProbeAnswer sample(float3 random) {
        const LocalLightSample sample =
            sample_local_light(lit.position, lit.normal, random.z, random.xy);
        return { sample.direction, sample.weight, sample.pdf, uint(sample.surface >> 32) };
    }

    /// Adds up every emitter that the direction meets.
    ProbeAnswer evaluate(float3 direction, uint first) {
        ProbeAnswer sum = { direction, float3(0.0), 0.0, 0 };
        for (uint index = first; index < first + lit.target_count; ++index) {
            TargetArea* target = lit.targets + index;
            const float3 offset = lit.position - target->corner;
            const float3 front = cross(target->edge1, target->edge2);
            const float facing = -dot(front, direction);
            const float3 swept = cross(offset, direction);
            const float2 place =
                float2(dot(target->edge2, swept), -dot(target->edge1, swept)) / facing;
            const float distance = dot(offset, front) / facing;
            const float reach =
                target->is_triangle != 0 ? place.x + place.y : max(place.x, place.y);
            if (all(place >= 0.0) && reach <= 1.0 && distance > 0.0) {
                const uint64_t surface = uint64_t(index) << 32 | index;
                sum.color += facing > 0.0 || target->two_sided != 0 ? target->radiance : 0.0;
                sum.pdf += local_light_pdf(lit.position, lit.normal, surface, direction, distance);
            }
        }
        return sum;
    }
}

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    answer(id, TreeSubject());
}
