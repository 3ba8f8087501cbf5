// The watertight test of Woop, Benthin and Wald (2013). Triangles that share an edge compute the same
// number for it with opposite signs, and zero counts as inside, so no ray passes between them.

import gpu.exact;

struct TriangleCrossing {
    float distance;
    /// Along the edges from the first corner.
    float2 coordinates;
    bool is_front;
}

struct TriangleTest {
    float3 origin;
    /// The columns of a shear that turns the ray into the unit step along +Z. As a matrix it needs
    /// no indexing by axis.
    float3 from_x;
    float3 from_y;
    float3 from_z;

    __init(float3 start, float3 direction) {
        const float3 speed = abs(direction);
        const bool along_x = speed.x >= speed.y && speed.x >= speed.z;
        const bool along_y = !along_x && speed.y >= speed.z;
        const float3 turned = along_x ? direction.yzx : along_y ? direction.zxy : direction;
        // Flipping X with Z keeps the winding.
        const float3 first = float3(turned.z < 0.0 ? -1.0 : 1.0, 0.0, 0.0);
        const float3 second = float3(0.0, 1.0, 0.0);
        const float3 main = float3(-turned.x * first.x, -turned.y, 1.0) / turned.z;
        origin = start;
        from_x = along_x ? main : along_y ? second : first;
        from_y = along_x ? first : along_y ? main : second;
        from_z = along_x ? second : along_y ? first : main;
    }

    float3 shear(float3 corner) {
        const float3 offset = exact_sum(corner, -origin);
        return exact_fma(from_z, offset.zzz, exact_fma(from_y, offset.yyy, exact_product(from_x, offset.xxx)));
    }

    /// Whether the ray's line passes through the triangle ahead of its origin.
    bool crosses(float3 first, float3 second, float3 third, out TriangleCrossing crossing) {
        const float3 a = shear(first);
        const float3 b = shear(second);
        const float3 c = shear(third);
        const float3 weights = exact_sum(exact_product(float3(c.x, a.x, b.x), float3(b.y, c.y, a.y)),
                                         -exact_product(float3(c.y, a.y, b.y), float3(b.x, c.x, a.x)));
        const float total = weights.x + weights.y + weights.z;
        const float3 shares = weights / total;
        crossing = { dot(shares, float3(a.z, b.z, c.z)), shares.yz, total > 0.0 };
        return (all(weights >= 0.0) || all(weights <= 0.0)) && total != 0.0 && crossing.distance > 0.0;
    }
}
