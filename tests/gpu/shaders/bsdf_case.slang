import gpu.shaders.probe;
import shade.bsdf;

BsdfInputs inputs_of(BsdfCase* given) {
    return { given->base_color, given->metallic, given->roughness, given->specular,
             given->specular_color, given->eta, given->transmission, given->thin != 0,
             given->clearcoat, given->clearcoat_roughness, given->sheen_color,
             given->sheen_roughness, given->normal, given->clearcoat_normal };
}
