#include "gpu/launch.h"

/// A thread's place in its launch, which may hold more threads than were asked for.
uint thread_index(uint2 launch_id) {
    return launch_id.y * threads_in_a_launch_row + launch_id.x;
}
