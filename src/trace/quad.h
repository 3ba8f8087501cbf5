#pragma once

#include "gpu/shader_types.h"

// A quad is one word. From the lowest bit: the first cell within the region (6 bits an axis), the
// further cells that the quad covers (3 bits an axis), the face, and whether it faces in.

LUXEL_SHARED_BEGIN

static const uint quad_cell_bits = 6;
static const uint quad_span_bits = 3;
static const uint quad_face_shift = 3 * (quad_cell_bits + quad_span_bits);
static const uint quad_faces_inwards = 1U << 30U;

LUXEL_SHARED_END
