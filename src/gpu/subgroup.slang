// Counts of the threads that run together. They decide only when work is done, never its result, so
// a subgroup may have any size. Only the compute tracer counts: elsewhere each thread is alone.
//
// A count is one instruction where the compiler can tell that the whole subgroup comes to it, and
// twenty where it cannot. So the loops around one end for all threads at once.

uint count_threads(bool holds) {
#ifdef LUXEL_TRACER_COMPUTE
    return WaveActiveCountBits(holds);
#else
    return uint(holds);
#endif
}

bool any_thread(bool holds) {
    return count_threads(holds) > 0;
}

/// Ends a loop once most of the threads that began it with work are only waiting for the rest.
struct Quorum {
    bool is_counted;
    uint too_few;

    /// `share` is under one. Unless it `is_needed`, each thread stays for as long as it has work.
    __init(float share, bool has_work, bool is_needed = true) {
        is_counted = is_needed;
        too_few = is_needed ? uint(share * float(count_threads(has_work))) : 0;
    }

    bool is_met(bool has_work) { return is_counted ? count_threads(has_work) > too_few : has_work; }
}
