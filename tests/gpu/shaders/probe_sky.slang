import gpu.shaders.probe;
import shade.sky_image;

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    answer(id, DistantSubject<SkyImage>(sky_image));
}
