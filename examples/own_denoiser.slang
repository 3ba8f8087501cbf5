// Averages the light of neighbours that face the same way at about the same depth.
[vk::binding(0)] Texture2D<float4> noisy;
[vk::binding(1)] Texture2D<float4> diffuse;
[vk::binding(2)] Texture2D<float4> normal_roughness;
[vk::binding(3)] Texture2D<float> view_depth;
[vk::binding(4)] [format("rgba32f")] RWTexture2D<float4> output;

[shader("compute")]
[numthreads(8, 8, 1)]
void main(int2 pixel: SV_DispatchThreadID) {
    int2 size;
    output.GetDimensions(size.x, size.y);
    if (any(pixel >= size)) {
        return;
    }
    float4 sum = float4(diffuse[pixel].rgb, 1.0);
    for (int tap = 0; tap < 25; ++tap) {
        const int2 other = clamp(pixel + int2(tap % 5, tap / 5) - 2, 0, size - 1);
        if (dot(normal_roughness[other].xyz, normal_roughness[pixel].xyz) > 0.9 &&
            abs(view_depth[other] - view_depth[pixel]) < 0.05 * view_depth[pixel]) {
            sum += float4(diffuse[other].rgb, 1.0);
        }
    }
    output[pixel] = float4(noisy[pixel].rgb - diffuse[pixel].rgb + sum.rgb / sum.w, 1.0);
}
