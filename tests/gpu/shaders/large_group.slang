// A group that is larger than Vulkan guarantees.

ConstantBuffer<uint> unread;

[shader("compute")]
[numthreads(256, 1, 1)]
void main() {
    if (unread == 0) {
        GroupMemoryBarrierWithGroupSync();
    }
}
