import gpu.shaders.probe;
import shade.phase;

ConstantBuffer<PhaseCase> phase;

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const HenyeyGreenstein medium = HenyeyGreenstein(phase.anisotropy, phase.to_viewer);
    answer(id, ScattererSubject<HenyeyGreenstein>(medium, 0));
}
