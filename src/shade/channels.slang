float max_channel(float3 color) {
    return max(color.r, max(color.g, color.b));
}

float mean_channel(float3 color) {
    return (color.r + color.g + color.b) * (1.0 / 3.0);
}
