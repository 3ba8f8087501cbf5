import shade.directions;

struct BsdfValue {
    /// The BSDF times the cosine at the incoming direction.
    float3 value;
    float pdf;
}

struct BsdfSample {
    float3 direction;
    /// The value over the PDF.
    float3 weight;
    float pdf;
}

struct Lambert {
    float3 albedo;
    float3 normal;

    BsdfValue evaluate(float3 direction) {
        const float cosine = max(0.0, dot(normal, direction));
        return { albedo * (cosine / pi), cosine / pi };
    }

    BsdfSample sample(float2 random) {
        const float3 local = cosine_direction(random);
        return { Frame(normal).to_world(local), albedo, local.z / pi };
    }
}
