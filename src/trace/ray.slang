/// A place in the voxel tree's space. The split keeps it exact far from the origin.
struct GridPoint {
    int3 cell;
    /// From 0 to 1 within the cell.
    float3 offset;
}

/// The point `travel` cells away from `from`.
GridPoint moved(GridPoint from, float3 travel) {
    const float3 position = from.offset + travel;
    const float3 whole = floor(position);
    return { from.cell + int3(whole), position - whole };
}

struct Ray {
    GridPoint origin;
    /// Of unit length, so that distances are in cells.
    float3 direction;
}

/// 0 to 5 are a cell's -X, +X, -Y, +Y, -Z and +Z sides.
static const uint face_buried = 6;
static const uint face_none = 7;

/// A tracer's whole answer.
struct Hit {
    int3 cell;
    /// `face_buried` if the ray starts in the filled `cell`; `face_none` if it meets nothing.
    uint face;

    property bool found { get { return face != face_none; } }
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

/// How far along `ray` the plane of a cell's face lies.
float distance_to_face(Ray ray, int3 cell, uint face) {
    const float3 to_plane = float3(cell - ray.origin.cell + int(face % 2)) - ray.origin.offset;
    return max(0.0, component(to_plane, face / 2) / component(ray.direction, face / 2));
}

/// Finds the first hit of a ray, in steps if it can, so that a caller may give idle threads new work
/// while others walk on.
interface ITracer {
    /// Whether `advance` ever returns true.
    static const bool is_resumable;

    /// With `any_hit`, only `hit().found` is meaningful. `from_surface` promises that the origin's
    /// cell is empty. Returns whether `advance` has work to do.
    [mutating]
    bool begin(Ray ray, bool any_hit, bool from_surface);

    /// Returns whether there is more to do.
    [mutating]
    bool advance();

    Hit hit();
}

Hit trace<Tracer : ITracer>(Ray ray, bool any_hit, bool from_surface) {
    Tracer tracer;
    bool walking = tracer.begin(ray, any_hit, from_surface);
    while (walking) {
        walking = tracer.advance();
    }
    return tracer.hit();
}
