import surface.surfaces;
import surface.textures;
import surface.triangle;

/// The material at a point of a mesh, with its textures and vertex colours multiplied in.
Material material_at(TrianglePoint point) {
    Material material = load_material(point.part.material);
    if ((material.flags & material_is_white) == 0) {
        material.base_color = saturate(material.base_color * point.color_factor(material).rgb);
    }
    const TextureCoordinates at = point.texture_coordinates();
    const float4 surface = slot_factor(material, slot_metallic_roughness, at);
    material.roughness *= surface.g;
    material.metallic *= surface.b;
    material.emission *= slot_factor(material, slot_emission, at).rgb;
    material.specular *= slot_factor(material, slot_specular, at).a;
    material.specular_color *= slot_factor(material, slot_specular_color, at).rgb;
    material.transmission *= slot_factor(material, slot_transmission, at).r;
    material.clearcoat *= slot_factor(material, slot_clearcoat, at).r;
    material.clearcoat_roughness *= slot_factor(material, slot_clearcoat_roughness, at).g;
    material.sheen_color *= slot_factor(material, slot_sheen_color, at).rgb;
    material.sheen_roughness *= slot_factor(material, slot_sheen_roughness, at).a;
    return material;
}

/// The front's `normal`, tilted by the map in `slot` if there is one.
float3 normal_at(TrianglePoint point, Material material, uint slot, float scale, float3 normal) {
    if (!has_slot(material, slot)) {
        return normal;
    }
    return point.mapped_normal(normal, read_slot(material, slot, point.texture_coordinates()).rgb, scale);
}
