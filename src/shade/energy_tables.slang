// How much light each rough lobe returns, which is what layering and the compensation for multiple
// scattering need. integrate_energy.slang fills the tables.

#include "shade/energy_tables.h"

ConstantBuffer<EnergyTables> energy_tables;

/// Most of the axis goes to cosines of the order of the lobe's `width` and below, where masking
/// sets in.
float angle_coordinate(float cosine, float width) {
    return sqrt(0.5 * cosine * (1.0 + (1.0 + width) / (cosine + width)));
}

float cosine_at(float coordinate, float width) {
    const float square = coordinate * coordinate;
    const float middle = square - 0.5 - width;
    return middle + sqrt(middle * middle + 2.0 * square * width);
}

/// Between indices that are more alike than this, facets bend too little light to count.
static const float least_log_eta = 0.01;
static const float eta_octaves = 9.0;

/// Logarithmic in log eta, since refraction changes fastest near an eta of one.
float eta_coordinate(float eta) {
    return log2(abs(log(eta)) / least_log_eta) / eta_octaves;
}

float eta_at(float coordinate, bool is_entering) {
    return exp((is_entering ? least_log_eta : -least_log_eta) * exp2(coordinate * eta_octaves));
}

/// A place on an axis whose first and last entries lie at 0 and 1.
struct Between {
    uint first;
    float share;

    __init(float coordinate, uint entries) {
        const float place = saturate(coordinate) * float(entries - 1);
        first = min(uint(place), entries - 2);
        share = place - float(first);
    }
}

T bilinear<T : IFloat>(T* table, uint row_length, Between column, Between row) {
    T* near = table + (row.first * row_length + column.first);
    T* far = near + row_length;
    const T top = near[0] + (near[1] - near[0]).scale(column.share);
    const T bottom = far[0] + (far[1] - far[0]).scale(column.share);
    return top + (bottom - top).scale(row.share);
}

/// See EnergyTables.reflection.
float2 reflection_albedo(float cosine, float roughness) {
    return bilinear(energy_tables.reflection, albedo_angles,
                    Between(angle_coordinate(cosine, roughness * roughness), albedo_angles),
                    Between(roughness, albedo_roughnesses));
}

/// Of `sheen_value`. It exceeds one at grazing angles.
float sheen_albedo(float cosine, float roughness) {
    return bilinear(energy_tables.sheen, albedo_angles,
                    Between(angle_coordinate(cosine, roughness), albedo_angles),
                    Between(roughness, albedo_roughnesses)) / roughness;
}

/// See EnergyTables.glass.
float2 glass_albedo(float cosine, float roughness, float eta) {
    const Between column = Between(angle_coordinate(cosine, roughness * roughness), glass_angles);
    const Between row = Between(roughness, glass_roughnesses);
    const Between slice = Between(eta_coordinate(eta), glass_etas);
    const uint slice_size = glass_angles * glass_roughnesses;
    float2* near = energy_tables.glass + (slice.first + (eta > 1.0 ? glass_etas : 0)) * slice_size;
    return exp2(lerp(bilinear(near, glass_angles, column, row),
                     bilinear(near + slice_size, glass_angles, column, row), slice.share));
}
