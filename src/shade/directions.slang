static const float pi = 3.14159265358979;

/// The point on the unit circle that is `turn` of the way round.
float2 on_circle(float turn) {
    // Vulkan bounds the error of sine and cosine only between -pi and pi.
    const float angle = (turn - 0.5) * (2.0 * pi);
    return float2(cos(angle), sin(angle));
}

/// An orthonormal basis around a unit `normal` (Duff and others 2017).
struct Frame {
    float3 tangent;
    float3 bitangent;
    float3 normal;

    __init(float3 z) {
        const float side = z.z >= 0.0 ? 1.0 : -1.0;
        const float a = -1.0 / (side + z.z);
        const float b = z.x * z.y * a;
        tangent = float3(1.0 + side * z.x * z.x * a, side * b, -side * z.x);
        bitangent = float3(b, side + z.y * z.y * a, -z.y);
        normal = z;
    }

    float3 to_world(float3 local) { return local.x * tangent + local.y * bitangent + local.z * normal; }

    float3 to_local(float3 world) {
        return float3(dot(world, tangent), dot(world, bitangent), dot(world, normal));
    }
}

/// Around +Z, with density z / pi.
float3 cosine_direction(float2 random) {
    return float3(sqrt(random.x) * on_circle(random.y), sqrt(1.0 - random.x));
}

/// Uniform within the cone around +Z in which 1 - z is at most `versine`.
float3 cone_direction(float2 random, float versine) {
    const float drop = random.x * versine;
    return float3(sqrt(drop * (2.0 - drop)) * on_circle(random.y), 1.0 - drop);
}
