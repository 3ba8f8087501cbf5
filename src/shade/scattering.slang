struct BsdfValue {
    /// The BSDF times the cosine at the incoming direction, without its delta lobes.
    float3 value;
    /// With which `sample` would have chosen the direction.
    float pdf;
}

struct BsdfSample {
    float3 direction;
    /// The value over the PDF; zero if there is no sample.
    float3 weight;
    /// Zero for a delta lobe.
    float pdf;
    /// The direction goes through the surface.
    bool transmitted;
}

/// How a point of a surface or a medium sends light to one viewer. Directions lead away from it.
interface IScatterer {
    BsdfValue evaluate(float3 direction);
    BsdfSample sample(float2 random, float lobe_random);
}
