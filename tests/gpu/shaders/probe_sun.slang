import gpu.shaders.probe;
import shade.distant_lights;

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    answer(id, DistantSubject<SunDisc>(distant_lights.sun));
}
