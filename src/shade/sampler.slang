// Random numbers that depend only on seed, pixel, sample index and dimension.

__exported import core.hash;

/// Owen-scrambled Sobol points, or else plain PCG.
[SpecializationConstant]
const bool uses_sobol = true;
/// The pixels of each 16 by 16 tile share one Sobol sequence, so that the samples which a filter
/// averages are stratified too.
[SpecializationConstant]
const bool shares_sequences = false;

/// A random permutation in which each bit depends only on those below it: Owen's scrambling of a
/// fraction whose bits are reversed (Laine and Karras 2011, with Vegdahl's constants).
uint scramble_upwards(uint bits, uint seed) {
    bits ^= bits * 0x3D20ADEAu;
    bits += seed;
    bits *= (seed >> 16) | 1;
    bits ^= bits * 0x05526C56u;
    bits ^= bits * 0x53A22864u;
    return bits;
}

/// Sobol's second dimension with its bits reversed: the index times Pascal's triangle, modulo 2.
uint pascal_product(uint bits) {
    bits ^= bits >> 16;
    bits ^= (bits >> 8) & 0x00FF00FFu;
    bits ^= (bits >> 4) & 0x0F0F0F0Fu;
    bits ^= (bits >> 2) & 0x33333333u;
    bits ^= (bits >> 1) & 0x55555555u;
    return bits;
}

uint shuffle(uint index, uint seed) {
    return reversebits(scramble_upwards(reversebits(index), seed));
}

/// A pixel's place along the Z curve through its tile.
uint z_order(uint2 pixel) {
    uint bits = (pixel.x & 15) | (pixel.y & 15) << 8;
    bits = (bits | bits << 2) & 0x3333;
    bits = (bits | bits << 1) & 0x5555;
    return (bits | bits >> 7) & 0xFF;
}

struct Sampler {
    uint pixel_seed;
    uint sample_index;

    __init(uint seed, uint2 pixel, uint index) {
        const uint2 owner = shares_sequences ? pixel / 16 : pixel;
        pixel_seed = pcg_hash(pcg_hash(owner.x | owner.y << 16) + pcg_hash(seed));
        sample_index = index;
        if (shares_sequences) {
            sample_index = sample_index << 8 | z_order(pixel);
        }
    }

    /// In a shared sequence, squares of pixels take runs of points (Ahmed and Wonka 2020). Frames
    /// step by the polynomial y⁸ + y³ + 1, which is prime to both of Sobol's, y and y + 1. So each
    /// pixel's own points are as well stratified as the sequence itself.
    uint point_index(uint seed) {
        if (!shares_sequences) {
            return shuffle(sample_index, seed);
        }
        const uint frame = shuffle(sample_index >> 8, seed * 0x9E3779B9u);
        return shuffle(sample_index & 0xFF, seed) ^ frame ^ frame << 3 ^ frame << 8;
    }

    /// Two numbers strictly between 0 and 1. Each `dimension` shuffles and scrambles Sobol's first
    /// two dimensions anew (Burley 2020).
    float2 draw(uint dimension) {
        const uint seed = pcg_hash(pixel_seed + dimension * 0x9E3779B9u);
        uint2 bits;
        if (uses_sobol) {
            const uint index = point_index(seed);
            const uint2 seeds = uint2(seed ^ seed >> 15) * uint2(0x2C1B3C6Du, 0x297A2D39u);
            bits = reversebits(uint2(scramble_upwards(index, seeds.x),
                                     scramble_upwards(pascal_product(index), seeds.y)));
        } else {
            bits.x = pcg_hash(seed ^ pcg_hash(sample_index));
            bits.y = pcg_hash(bits.x + seed);
        }
        return float2(unit_float(bits.x), unit_float(bits.y));
    }

    /// Unstratified bits that are never zero.
    uint bits(uint dimension) {
        return pcg_hash(pcg_hash(pixel_seed ^ dimension * 0x85EBCA6Bu) + sample_index) | 1;
    }
}
