// A kernel that is far longer than the instruction cache runs as fast as its code can be fetched.
// Built with LUXEL_IN_STEP, it has large groups whose threads start each round of its loop together,
// and so share those fetches.

import gpu.launch;

#ifdef LUXEL_IN_STEP

static const bool runs_in_step = true;
static const uint group_size = threads_in_step;

/// The last even and the last odd round in which a thread had work, plus one. Plain stores would
/// be a data race, though they all write the same.
groupshared Atomic<uint> working_rounds[2];

/// Every thread calls this once in each `round`, counting from zero, until it says that none has work.
/// All have work at first.
bool keep_in_step(bool has_work, uint round) {
    if (has_work) {
        working_rounds[round % 2].store(round + 1);
    }
    if (round == 0) {
        working_rounds[1].store(0);
    }
    GroupMemoryBarrierWithGroupSync();
    return working_rounds[round % 2].load() == round + 1;
}

#else

static const bool runs_in_step = false;
static const uint group_size = 128;

bool keep_in_step(bool has_work, uint round) {
    return has_work;
}

#endif
