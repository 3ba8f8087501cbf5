// The footprint of a path, from which textures take their mip level (Akenine-Möller and others 2019).

import render.view;
import shade.directions;
import surface.textures;

struct RayCone {
    /// In metres, at the ray's origin.
    float width;
    /// The growth of that in each metre.
    float spread;

    static RayCone from_camera() { return is_orthographic() ? RayCone(view.cone_width, 0.0) : RayCone(0.0, view.cone_width); }

    float width_at(float distance) { return filters_textures ? width + spread * distance : 0.0; }

    /// A rough lobe widens the cone to a small part of the angle that one of its samples stands for;
    /// more would reach the levels that mix an atlas's unused texels in. A `pdf` of zero is smooth.
    RayCone scattered(float distance, float pdf) {
        return { width_at(distance), pdf > 0.0 ? max(spread, exp2(-5.0) * min(1.0, rsqrt(pi * pdf))) : spread };
    }
}
