#pragma once

#include "luxel/punctual_light.hpp"

namespace luxel::scene {

using luxel::PunctualLight;

} // namespace luxel::scene
