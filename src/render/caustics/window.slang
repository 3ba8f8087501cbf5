import render.caustics.chain;
import shade.directions;

/// The starts that may stand for a chain that meets the light: an ellipse of turns from it.
struct Window {
    Chain chain;
    /// In the measure of `Chain.square_size`.
    float radius;

    bool holds(float3 direction) { return chain.square_size(chain.turn_to(direction)) < radius * radius; }

    float3 sample(float2 random) {
        const float2 on_disc = radius * cosine_direction(random).xy;
        const float3 factor = cholesky_factor();
        const float second = on_disc.y / factor.y;
        return chain.turned_by(float2((on_disc.x - factor.z * second) / factor.x, second));
    }

    /// Of a direction that it holds.
    float pdf(float3 direction) {
        const float2 turn = chain.turn_to(direction);
        const float3 factor = cholesky_factor();
        return pow(1.0 + dot(turn, turn), 1.5) * factor.x * factor.y / (pi * radius * radius);
    }

    // The rest is internal.

    /// Of the form `chain.square_size`: its diagonal, then the entry below that.
    float3 cholesky_factor() {
        const float2x2 form = mul(transpose(chain.miss_from_turn), chain.miss_from_turn);
        const float spread = determinant(chain.miss_from_turn);
        const float first = sqrt(1.0 + form[0][0]);
        return float3(first, sqrt(1.0 + form[0][0] + form[1][1] + spread * spread) / first, form[0][1] / first);
    }
}
