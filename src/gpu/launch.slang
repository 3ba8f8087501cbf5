#include "gpu/launch.h"

/// A thread's place in its launch, which may hold more threads than were asked for.
uint thread_index(uint2 launch_id) {
    return launch_id.y * threads_in_a_launch_row + launch_id.x;
}

/// Always false, but the driver cannot know. Lavapipe 26.2 crashes if a constant buffer is first read
/// in a divergent loop and again after it, so a kernel starts by asking this about a field of each.
bool is_phantom(uint thread, uint fields) {
    return thread > (fields | 1u << 31);
}
