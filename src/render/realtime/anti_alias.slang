// Multiplies light and albedo, and averages that colour over the frames, whose camera rays pass
// through different places in the pixel. While nothing moves, no history is rejected, so the mean is
// that of the reference's box filter.

import render.layers;
import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;
import surface.surfaces;

ConstantBuffer<AntiAliasPass> anti_alias;

/// Each resampling softens edges, so a pixel that moves this far keeps only so many frames.
static const float full_speed = 0.25;
static const float moving_weight = 5.0;
/// Surfaces whose motions differ by more pixels than this slide past each other.
static const float least_parallax = 0.2;
/// With this much, the next eight frames leave 2% of a change as a ghost.
static const float changed_weight = 0.5;
/// Later frames have more history in their light, so they count more.
static const float weight_of_a_frame = 0.5;

/// A milky pane's second path shows now the pane and now a reflection. So many frames average that out.
static const float speckled_weight = 32.0;

/// Only such a pane puts a matte surface into the specular signal.
bool is_speckle(uint finish, uint other) {
    const bool has_pane = finish == finish_matte || other == finish_matte;
    return has_specular_signal && anti_alias.is_specular != 0 && has_pane && (is_image(finish) || is_image(other));
}

/// What a pixel shows in this frame.
struct Shown {
    float3 color;
    float reverse_z;
    uint finish;
    uint age;

    static Shown at(uint index) {
        const Light light = Light.load(anti_alias.light + index);
        float3 color = Sample.load(anti_alias.samples + index).radiance(light.lighting, anti_alias.sun_color);
        if (has_emitters) {
            color += Color.load(anti_alias.emission + index).radiance;
        }
        return { color, GBuffer(anti_alias.g_buffer).geometry(index).reverse_z, light.lighting.finish, light.age };
    }
}

/// The group's tile, and a rim of one pixel.
static const uint rimmed_width = tile_width + 2;
static const uint rimmed_size = rimmed_width * (tile_height + 2);
groupshared float4 tile_colors[rimmed_size];
groupshared uint tile_kinds[rimmed_size];

void share_tile(int2 pixel, uint thread_in_group) {
    const int2 corner = (pixel & -int2(tile_width, tile_height)) - 1;
    for (uint place = thread_in_group; place < rimmed_size; place += tile_size) {
        const Shown shown = Shown.at(index_of(nearest_in_picture(corner + int2(place % rimmed_width, place / rimmed_width))));
        tile_colors[place] = float4(shown.color, shown.reverse_z);
        tile_kinds[place] = shown.age | shown.finish << 16;
    }
    GroupMemoryBarrierWithGroupSync();
}

/// `way` leads from the pixel to itself or a neighbour.
Shown shown_beside(int2 pixel, int2 way) {
    const int2 within = (pixel & (int2(tile_width, tile_height) - 1)) + 1 + way;
    const uint place = within.y * rimmed_width + within.x;
    const float4 color = tile_colors[place];
    return { color.rgb, color.w, tile_kinds[place] >> 16, tile_kinds[place] & 0xFFFF };
}

float2 motion_at(int2 pixel) {
    return unpack_motion(anti_alias.motion[index_of(nearest_in_picture(pixel))]);
}

/// Of three samples in a row, in the middle pixel's mean.
float3 shares_along(float within_pixel) {
    const float3 offsets = float3(-1.5, -0.5, 0.5) + within_pixel;
    const float3 weights = exp(-3.2 * offsets * offsets);
    return weights / (weights.x + weights.y + weights.z);
}

/// This frame's colours in 3 by 3 pixels.
struct Neighbourhood {
    float3 own;
    /// An estimate of the whole pixel's mean.
    float3 interpolated;
    /// Bounds on that mean.
    float3 least;
    float3 most;
    float mean_age;
    /// Of the nearest surface, since an edge moves with that.
    float2 motion;
    bool has_parallax;
    bool shows_surroundings;
    /// What the pixel would gain by evening out speckles. Its neighbours would lose as much.
    float3 evening;

    __init(int2 pixel) {
        float3 colors[9];
        uint finishes[9];
        evening = 0.0;
        interpolated = 0.0;
        least = 0.0;
        most = 0.0;
        shows_surroundings = false;
        uint2 front_and_back = 4;
        float nearest = 0.0;
        float furthest = 3e38;
        const float3 across = shares_along(anti_alias.within_pixel.x);
        const float3 down = shares_along(anti_alias.within_pixel.y);
        uint ages = 0;
        [ForceUnroll]
        for (int tap = 0; tap < 9; ++tap) {
            const Shown shown = shown_beside(pixel, tap_offset(tap));
            colors[tap] = shown.color;
            finishes[tap] = shown.finish;
            interpolated += across[tap % 3] * down[tap / 3] * shown.color;
            ages += shown.age;
            shows_surroundings = shows_surroundings || is_glossy(shown.finish) || is_image(shown.finish);

            const float reverse_z = shown.reverse_z * (tap == 4 ? 1.02 : 1.0);
            front_and_back = select(bool2(reverse_z > nearest, reverse_z < furthest), uint2(tap), front_and_back);
            furthest = min(furthest, reverse_z);
            nearest = max(nearest, reverse_z);
        }
        mean_age = float(ages) / 9.0;
        motion = motion_at(pixel + tap_offset(front_and_back.x));
        has_parallax = distance(motion, motion_at(pixel + tap_offset(front_and_back.y))) > least_parallax;
        own = colors[4];
        [ForceUnroll]
        for (int tap = 0; tap < 9; ++tap) {
            evening += is_speckle(finishes[4], finishes[tap]) ? (colors[tap] - own) / 9.0 : 0.0;
        }
        // The sample cuts the pixel in four, and each part lies among four samples.
        [ForceUnroll]
        for (int part = 0; part < 4; ++part) {
            const int first = part % 2 + 3 * (part / 2);
            const float2 sides = select(int2(part % 2, part / 2) == 0, anti_alias.within_pixel, 1.0 - anti_alias.within_pixel);
            least += sides.x * sides.y * min(min(colors[first], colors[first + 1]), min(colors[first + 3], colors[first + 4]));
            most += sides.x * sides.y * max(max(colors[first], colors[first + 1]), max(colors[first + 3], colors[first + 4]));
        }
    }
}

/// How much more than its share of a pixel's light lies in the part from `t` to 1, if the pixel holds
/// a step between its neighbours' values.
float3 surplus(float3 before, float3 own, float3 after, float t) {
    const float3 room_after = (1.0 - t) * (after - own);
    const float3 room_before = t * (own - before);
    return clamp(float3(0.0), min(room_after, room_before), max(room_after, room_before));
}

/// The mean over a pixel that lies `t` of the way between the middle two. A linear filter would widen
/// an edge each time; this moves it as the Ultrabee scheme moves the front of a fluid.
float3 shifted(float3 row[4], float t) {
    return lerp(row[1], row[2], t) + surplus(row[0], row[1], row[2], t) - surplus(row[1], row[2], row[3], t);
}

Color resample(float2 centre) {
    const float2 corner = floor(centre);
    const float2 t = centre - corner;
    Color color = { float3(0.0), Color.most_weight, false };
    float3 column[4];
    [ForceUnroll]
    for (int y = 0; y < 4; ++y) {
        float3 row[4];
        [ForceUnroll]
        for (int x = 0; x < 4; ++x) {
            const Color tap = Color.load(anti_alias.last_colors + index_of(nearest_in_picture(int2(corner) + int2(x, y) - 1)));
            row[x] = tap.radiance;
            if (x % 3 != 0 && y % 3 != 0) {
                color.weight = all(int2(x, y) == select(t < 0.5, int2(1), int2(2))) ? tap.weight : color.weight;
                color.is_mixed = color.is_mixed || tap.is_mixed;
            }
        }
        column[y] = shifted(row, t.x);
    }
    color.radiance = max(shifted(column, t.y), 0.0);
    return color;
}

/// How many frames the light at `centre` may still count for.
float lasting_frames(float2 centre) {
    if (anti_alias.patches_in_a_row == 0) {
        return Color.most_weight;
    }
    const float2 shares = anti_alias.changes[patch_at(centre, anti_alias.patches_in_a_row)];
    return frames_after_change(max(shares.x, shares.y));
}

/// The colour before this frame, from `centre` in the last one. Holding it within what this frame
/// shows would dim whatever is thinner than a pixel, so that is done only where it may be wrong.
Color recall(int2 pixel, float2 centre, Neighbourhood around) {
    if (anti_alias.restarts != 0 || !is_in_picture(int2(round(centre)))) {
        return {};
    }
    Color color;
    bool is_doubtful = false;
    if (anti_alias.is_still != 0) {
        color = Color.load(anti_alias.last_colors + index_of(pixel));
    } else {
        color = resample(centre);
        const float speed = saturate(length(around.motion) / full_speed);
        const float by_age = weight_of_a_frame * around.mean_age;
        is_doubtful = color.is_mixed || around.has_parallax || around.shows_surroundings || by_age < color.weight / 2.0;
        color.weight = min(color.weight, min(moving_weight / max(speed, 1e-3), by_age));
    }
    const float frames = max(changed_weight, lasting_frames(centre));
    is_doubtful = is_doubtful || frames < moving_weight;
    color.weight = min(color.weight, frames);
    color.radiance = is_doubtful ? clamp(color.radiance, around.least, around.most) : color.radiance;
    return color;
}

void average_layers(uint index, float2 centre, float weight) {
    // Nothing holds these within the new frame's, so after a great change they keep no history.
    const bool restarts = weight == 0.0 || lasting_frames(centre) < changed_weight;
    const uint last = index_of(nearest_in_picture(int2(round(centre))));
    for (uint layer = 1; layer < layer_count(); ++layer) {
        const float3 fresh = anti_alias.layers[index * layer_count() + layer];
        const float3 before = anti_alias.last_layer_means[last * layer_count() + layer];
        anti_alias.layer_means[index * layer_count() + layer] = restarts ? fresh : lerp(before, fresh, 1.0 / (weight + 1.0));
    }
}

[shader("compute")]
[numthreads(tile_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID, uint thread_in_group: SV_GroupIndex) {
    int2 pixel;
    const bool has_pixel = find_place(thread_index(id), view.size, pixel) && !is_phantom(thread_index(id), anti_alias.frame);
    share_tile(pixel, thread_in_group);
    if (!has_pixel) {
        return;
    }
    const uint index = index_of(pixel);
    const Neighbourhood around = Neighbourhood(pixel);
    const float2 centre = float2(pixel) + around.motion;
    const Color before = recall(pixel, centre, around);

    const float share = 1.0 / (before.weight + 1.0);
    float3 fresh = around.own;
    if (anti_alias.interpolates != 0) {
        fresh += anti_alias.is_still == 0 ? saturate(speckled_weight * share) * around.evening : 0.0;
        fresh = lerp(fresh, around.interpolated, share * share);
    }
    const Color color = { (1.0 - share) * before.radiance + share * fresh, min(before.weight + weight_of_a_frame, Color.most_weight), around.has_parallax };
    color.store(anti_alias.colors + index, dither_for(index, anti_alias.frame + 0x40000000));
    // They hold both signals' light.
    if (splits_light && anti_alias.is_specular == 0) {
        average_layers(index, centre, before.weight);
    }
}
