// Adds a frame's rays to the total, and readies the counter that hands out paths.

import render.realtime.pixels;

ConstantBuffer<CountPass> count;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
    close_counters(count.counters);
}
