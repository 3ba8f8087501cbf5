#include "gpu/shaders/append_digit.h"

ConstantBuffer<AppendDigit> job;

[shader("compute")]
[numthreads(1, 1, 1)]
void append_digit() {
    *job.number = *job.number * 10 + job.digit;
}
