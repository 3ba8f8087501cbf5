// Answers the host's questions about one sampler: see tests/gpu/probe.hpp.

import gpu.launch;
import shade.distant_lights;
import shade.scattering;

#include "probe.h"

ConstantBuffer<Probe> probe;

interface ISubject {
    ProbeAnswer sample(float3 random);
    ProbeAnswer evaluate(float3 direction, uint tag);
}

void answer<Subject : ISubject>(uint2 id, Subject subject) {
    const uint index = thread_index(id);
    if (index >= probe.count) {
        return;
    }
    const float3 input = probe.queries[index].input;
    ProbeAnswer result;
    if (probe.is_sampling != 0) {
        result = subject.sample(input);
    } else {
        result = subject.evaluate(input, probe.queries[index].tag);
    }
    ProbeAnswer* stored = probe.answers + index;
    stored->direction = result.direction;
    stored->color = result.color;
    stored->pdf = result.pdf;
    stored->tag = result.tag;
}

struct ScattererSubject<Scatterer : IScatterer> : ISubject {
    Scatterer scatterer;
    uint tag;

    ProbeAnswer sample(float3 random) {
        const BsdfSample sample = scatterer.sample(random.xy, random.z);
        return { sample.direction, sample.weight, sample.pdf,
                 tag | (sample.transmitted ? tag_transmitted : 0) };
    }

    ProbeAnswer evaluate(float3 direction, uint unused) {
        const BsdfValue value = scatterer.evaluate(direction);
        return { direction, value.value, value.pdf, tag };
    }
}

struct DistantSubject<Light : IDistantLight> : ISubject {
    Light light;

    ProbeAnswer sample(float3 random) {
        const LightSample sample = light.sample(random.xy);
        return { sample.direction, sample.weight, sample.pdf, 0 };
    }

    ProbeAnswer evaluate(float3 direction, uint unused) {
        const LightValue value = light.evaluate(direction);
        return { direction, value.radiance, value.pdf, 0 };
    }
}
