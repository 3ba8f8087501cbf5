/// The device gives this to every shader.
[SpecializationConstant]
const bool runs_on_cpu = false;

/// A GPU's compiler makes more of the cast. Lavapipe 26.2 aborts on it if its vectors have 512 bits.
uint64_t join_halves(uint2 halves) {
    return runs_on_cpu ? uint64_t(halves.y) << 32 | halves.x : bit_cast<uint64_t>(halves);
}

uint2 split_halves(uint64_t whole) {
    return runs_on_cpu ? uint2(uint(whole), uint(whole >> 32)) : bit_cast<uint2>(whole);
}

/// Reads a record whose size and place are multiples of 16 bytes, in loads of that width. A CPU
/// gathers each component apart, so they are as wide as can be.
T load_record<T>(T* record) {
    uint4 words[sizeof(T) / 16];
    [ForceUnroll]
    for (int index = 0; index < sizeof(T) / 16; ++index) {
        const uint64_t2 pair = loadAligned<16>((uint64_t2*)record + index);
        words[index] = uint4(split_halves(pair.x), split_halves(pair.y));
    }
    return bit_cast<T>(words);
}
