/// Reads a record whose size and place are multiples of 16 bytes, in loads of that width.
T load_record<T>(T* record) {
    uint4 words[sizeof(T) / 16];
    [ForceUnroll]
    for (int index = 0; index < sizeof(T) / 16; ++index) {
        words[index] = loadAligned<16>((uint4*)record + index);
    }
    return bit_cast<T>(words);
}
