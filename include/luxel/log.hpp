#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace luxel {

enum class LogLevel : std::uint8_t { info, warning, error };

using LogCallback = std::function<void(LogLevel, std::string_view)>;

/// Receives the library's messages, one call at a time, on any thread. Without one they are
/// dropped.
void set_log_callback(LogCallback callback);

} // namespace luxel
