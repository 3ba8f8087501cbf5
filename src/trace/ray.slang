import core.channels;
__exported import surface.place;
__exported import surface.surfaces;

static const float endless = 1e30;

struct Ray {
    Place origin;
    /// Of unit length, in render space.
    float3 direction;
    /// How far it looks, in metres.
    float reach;
    /// For the alpha test.
    uint seed;
    /// Only camera rays pass through the backs of one-sided triangles.
    bool is_from_camera;
    /// The clear material that it starts in, if the caller needs `Hit.leaves_medium`.
    uint medium = air;
}

/// The ray starts inside an opaque voxel.
static const uint face_buried = 8;

/// A tracer's whole answer. On voxels it is the first boundary between unlike cells.
struct Hit {
    /// The side of `cell` that the ray enters by, or `face_triangle`, `face_none` or `face_buried`.
    uint face;
    /// The grid, or a triangle's part.
    uint owner;
    /// The cell beyond the boundary.
    int3 cell;
    uint triangle;
    /// Along the edges from the triangle's first corner.
    float2 coordinates;
    /// If the ray enters a clear solid here: the back of its medium lies against that solid.
    bool leaves_medium = false;

    property bool found { get { return face != face_none; } }
    property bool is_triangle { get { return has_meshes && (!has_voxels || face == face_triangle); } }

    static Hit none() { return { face_none, 0, int3(0), 0, float2(0.0) }; }
    /// All that Question.is_blocked learns.
    static Hit unnamed() { return { face_buried, 0, int3(0), 0, float2(0.0) }; }
    static Hit on_voxel(uint grid, int3 cell, uint face) { return { face, grid, cell, 0, float2(0.0) }; }
    static Hit on_triangle(uint part, uint triangle, float2 coordinates) {
        return { face_triangle, part, int3(0), triangle, coordinates };
    }
}

/// The back of a clear solid may lie against another instance.
bool has_contacts() {
    return has_solid_meshes || (has_clear_voxels && !is_lone_grid);
}

/// A surface within this distance beyond the back of a clear solid touches the solid, and is hit
/// instead. Otherwise rounding would decide whether a ray falls through the floor under a glass.
float contact_margin(Place origin, float distance) {
    return (max_channel(abs(origin.position)) + distance + 8.0 * surfaces.coarsest_cell) * exp2(-15.0);
}

enum Question {
    closest_hit,
    /// Only `found` counts. This and the next are for scenes in which nothing is clear.
    is_blocked,
    /// The distance to whatever blocker it finds first.
    blocker_distance,
}

/// A thread's part in a search.
struct Turn {
    /// Otherwise it only keeps the others company, and its last hit stays as it is.
    bool has_ray;
    /// The whole subgroup searches at once, and pauses as soon as a good part of it is done.
    bool is_shared;

    static Turn alone() { return { true, false }; }
}

/// One ray's search; the next ray needs a new one. A thread has one at a time.
interface ITracer {
    static const bool can_pause;

    __init();

    /// Returns whether the search has ended. If it has only paused, it is to be called again with the
    /// same ray and question.
    [mutating]
    bool search(Ray ray, Question question, Turn turn);

    property Hit hit { get; }
    property float blocker_distance { get; }
}

Hit closest_hit<Tracer : ITracer>(Ray ray) {
    Tracer tracer = Tracer();
    tracer.search(ray, Question.closest_hit, Turn.alone());
    return tracer.hit;
}

bool3 is_axis(uint axis) {
    return uint3(0, 1, 2) == axis;
}

float component(float3 vector, uint axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

int3 face_normal(uint face) {
    return select(is_axis(face / 2), int3(face % 2 == 0 ? -1 : 1), int3(0));
}

/// A ray in one grid's cells. Distances along it are still metres.
struct GridRay {
    GridPoint origin;
    float3 direction;

    static GridRay from(Ray ray, uint index, Grid grid) {
        return { ray.origin.point_in(index, grid), grid.to_cells(ray.direction) };
    }

    /// How far along it the plane of a cell's face lies.
    float distance_to_face(int3 cell, uint face) {
        const float3 to_plane = float3(cell - origin.cell + int(face % 2)) - origin.offset;
        return max(0.0, component(to_plane, face / 2) / component(direction, face / 2));
    }
}
