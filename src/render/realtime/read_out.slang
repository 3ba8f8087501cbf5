// Unpacks one of the last frame's images for the host or the tone map.

import render.layers;
import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;

ConstantBuffer<ReadOutPass> read_out;

float3 read(uint pixel) {
    switch (read_out.subject) {
    case reads_color:
        return Color.load(read_out.colors + pixel).radiance +
               (has_specular_signal ? Color.load(read_out.specular_colors + pixel).radiance : 0.0);
    case reads_foreign_color:
        return read_out.foreign_colors[pixel].rgb;
    case reads_motion:
        return float3(unpack_motion(read_out.motion[pixel]), 0.0);
    case reads_age:
        return float(Light.load(read_out.light + pixel).age);
    case reads_restart:
        return float(Light.load(read_out.light + pixel).restart);
    default:
        return read_out.layer_means[pixel * split_layer_count + (read_out.subject - reads_layer)];
    }
}

[shader("compute")]
[numthreads(tile_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const uint place = thread_index(id);
    if (place >= read_out.pixel_count) {
        return;
    }
    const uint pixel = read_out.first_pixel + place;
    if (read_out.subject == reads_guide) {
        Guide guide = GBuffer(read_out.g_buffer).load(pixel);
        const Sample sample = Sample.load(read_out.samples + pixel);
        guide.albedo = sample.lighting.finish == finish_sky ? 0.0 : sample.albedo;
        read_out.guides[place] = guide;
    } else {
        read_out.values[place] = read(pixel);
    }
}
