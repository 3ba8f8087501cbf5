/// PCG's RXS-M-XS output function over one step of its generator (Jarzynski and Olano 2020).
uint pcg_hash(uint value) {
    const uint state = value * 747796405u + 2891336453u;
    const uint word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
    return (word >> 22) ^ word;
}

/// Strictly between 0 and 1, from the high bits.
float unit_float(uint bits) {
    return asfloat(0x3F800000u | bits >> 9) - (1.0 - exp2(-24.0));
}
