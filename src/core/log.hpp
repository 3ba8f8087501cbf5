#pragma once

#include "luxel/log.hpp"

namespace luxel {

void log(LogLevel level, std::string_view message);

} // namespace luxel
