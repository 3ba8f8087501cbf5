// Arithmetic that a driver may neither fuse nor regroup. Slang ignores `precise`.

vector<float, N> exact_sum<let N : int>(vector<float, N> a, vector<float, N> b) {
    return spirv_asm {
        %sum:$$vector<float, N> = OpFAdd $a $b;
        OpDecorate %sum NoContraction;
        result:$$vector<float, N> = OpCopyObject %sum
    };
}

vector<float, N> exact_product<let N : int>(vector<float, N> a, vector<float, N> b) {
    return spirv_asm {
        %product:$$vector<float, N> = OpFMul $a $b;
        OpDecorate %product NoContraction;
        result:$$vector<float, N> = OpCopyObject %product
    };
}

vector<float, N> exact_fma<let N : int>(vector<float, N> a, vector<float, N> b, vector<float, N> c) {
    return spirv_asm {
        %fused:$$vector<float, N> = OpExtInst glsl450 Fma $a $b $c;
        OpDecorate %fused NoContraction;
        result:$$vector<float, N> = OpCopyObject %fused
    };
}

/// By its bits, because a driver may take `isfinite` to be true of everything.
bool is_finite(float value) {
    return (asuint(value) & 0x7F800000) != 0x7F800000;
}
