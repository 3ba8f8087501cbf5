#pragma once

#include "gpu/shader_types.h"

// A snapshot as shaders read it. Render space is the world, in metres, less an origin near the eye.
// Records are multiples of 16 bytes, so that they load in vectors.

LUXEL_SHARED_BEGIN

/// A 3x3 matrix, as its columns.
struct LinearMap {
    float3 x;
    float3 y;
    float3 z;
};

/// No ray starts further than this from a tree's corner along an axis.
static const int furthest_cell = 4000000;

/// 4³ children, of which only those that hold something are stored.
struct TreeNode {
    /// Bit x + 4y + 16z. A directory entry that is zero here holds skip distances in the next two
    /// words: a byte for each octant, counting the further entries that an empty cube towards it
    /// spans.
    uint2 occupied;
    /// The first child in `nodes`; for a node of 16³ cells, its block in `leaves`.
    uint children;
    uint more_distances;
};

/// A placed grid: a dense directory of sparse trees. Cells are counted from the tree's low corner.
///
/// A block in `leaves` holds each leaf's 64-bit mask, then each leaf's material word, then
/// palettes. A material word's high half is the bits of a palette index. Its low half is the
/// material if that is zero; else the place in the block, in 32-bit words, of one index for each
/// filled cell, followed by the palette's 16-bit materials.
struct Grid {
    uint3 size;
    /// The directory's first entry in `nodes`. Entries run x fastest.
    uint directory;
    uint directory_row;
    uint directory_slice;
    uint material_base;
    /// The anchor's distance from the render origin in cells, and so a measure of rounding errors.
    float anchor_distance;
    /// The cell nearest to the render origin, and where its low corner lies.
    int3 anchor_cell;
    float3 anchor_position;
    LinearMap render_from_cells;
    LinearMap cells_from_render;
};

static const uint vertex_has_normal = 1;
static const uint vertex_has_tangent = 2;
static const uint vertex_flips_bitangent = 4;

struct MeshVertex {
    float3 position;
    /// Octahedral, in two 16-bit signed fractions; so is `tangent`.
    uint normal;
    float2 uv;
    uint tangent;
    uint flags;
};

/// What few meshes have.
struct VertexExtras {
    float2 second_uv;
    /// Four 16-bit fractions.
    uint2 color;
};

/// Its positions are in render space already.
static const uint part_is_baked = 1;
static const uint part_has_extras = 2;
static const uint part_has_alpha = 4;
/// Camera rays pass through its back.
static const uint part_is_one_sided = 8;
/// It bounds a clear volume.
static const uint part_is_solid = 16;
/// And does so on all sides.
static const uint part_is_closed = 32;

/// One primitive of one mesh instance.
struct Part {
    uint first_triangle;
    uint first_vertex;
    uint first_extras;
    uint flags;
    uint material;
    /// Among the meshes' instances.
    uint instance;
    /// Of the part's first triangle within its mesh.
    uint triangle_number;
    uint unused;
};

struct MeshTransform {
    /// The inverse transpose, up to a positive factor.
    LinearMap render_from_normals;
    /// -1 if the transform mirrors, else 1.
    float handedness;
    float2 unused;
    LinearMap render_from_object;
    float3 translation;
};

static const uint material_is_thin = 1;
static const uint material_is_double_sided = 2;
static const uint material_is_unlit = 4;
static const uint material_blends = 8;
/// Neither texture nor vertex colour tints it.
static const uint material_is_white = 16;

/// The order of scene::TextureSlot.
static const uint slot_base_color = 0;
static const uint slot_metallic_roughness = 1;
static const uint slot_normal = 2;
static const uint slot_emission = 3;
static const uint slot_specular = 4;
static const uint slot_specular_color = 5;
static const uint slot_transmission = 6;
static const uint slot_clearcoat = 7;
static const uint slot_clearcoat_roughness = 8;
static const uint slot_clearcoat_normal = 9;
static const uint slot_sheen_color = 10;
static const uint slot_sheen_roughness = 11;

/// scene::Material, with fields that are read together side by side.
struct Material {
    float3 base_color;
    uint flags;
    /// One bit for each slot that has a texture. Their uses follow `first_texture_use` in order.
    uint texture_slots;
    uint first_texture_use;
    float alpha;
    float alpha_cutoff;
    float3 emission;
    float normal_scale;
    float metallic;
    float roughness;
    float specular;
    float ior;
    float3 specular_color;
    float transmission;
    float3 sheen_color;
    float sheen_roughness;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    float unused;
    float3 extinction;
    float anisotropy;
    float3 scattering;
    float spare;
};

/// Set in a TextureUse's descriptor.
static const uint reads_second_uv = 1U << 31U;

struct TextureUse {
    /// The rows of the transform of (u, v, 1).
    float3 to_u;
    uint descriptor;
    float3 to_v;
    /// Along a unit length of UV.
    float texels_per_unit;
};

/// A hit's face: 0 to 5 are a cell's -X, +X, -Y, +Y, -Z and +Z sides.
static const uint face_triangle = 6;
static const uint face_none = 7;
static const uint face_bits = 3;

struct Surfaces {
    Ptr<TreeNode> nodes;
    Ptr<uint2> leaves;
    Ptr<Grid> grids;
    Ptr<Part> parts;
    Ptr<MeshTransform> transforms;
    Ptr<uint3> triangles;
    Ptr<MeshVertex> vertices;
    Ptr<VertexExtras> extras;
    Ptr<Material> materials;
    Ptr<TextureUse> texture_uses;
    /// A copy of the first grid, for when it is the whole scene.
    Grid lone_grid;
    /// The bits of a surface id that each axis of a cell takes, and the place of its instance.
    uint3 cell_bits;
    uint instance_shift;
    uint grid_count;
    /// The largest edge of a cell, in metres.
    float coarsest_cell;
};

LUXEL_SHARED_END
