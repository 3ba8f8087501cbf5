#include "core/log.hpp"

#include <mutex>
#include <utility>

namespace luxel {
namespace {

struct Sink {
    std::mutex mutex;
    LogCallback callback;
};

Sink& sink() {
    static Sink instance;
    return instance;
}

} // namespace

void set_log_callback(LogCallback callback) {
    const std::scoped_lock lock(sink().mutex);
    sink().callback = std::move(callback);
}

void log(LogLevel level, std::string_view message) {
    const std::scoped_lock lock(sink().mutex);
    if (sink().callback) {
        sink().callback(level, message);
    }
}

} // namespace luxel
