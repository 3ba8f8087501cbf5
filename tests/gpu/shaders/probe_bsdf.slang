import gpu.shaders.bsdf_case;
import gpu.shaders.probe;
import shade.bsdf;

ConstantBuffer<Furnace> furnace;

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    const Bsdf bsdf = Bsdf(inputs_of(furnace.cases), furnace.cases->to_viewer);
    const uint tag =
        (bsdf.is_only_delta() ? tag_only_delta : 0) | (bsdf.transmits() ? tag_transmits : 0);
    answer(id, ScattererSubject<Bsdf>(bsdf, tag));
}
