float max_channel(float3 color) {
    return max(color.r, max(color.g, color.b));
}

float mean_channel(float3 color) {
    return dot(color, float3(1.0 / 3.0));
}

float min_channel(float3 color) {
    return min(color.r, min(color.g, color.b));
}
