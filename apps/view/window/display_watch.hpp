#pragma once

#include <functional>

namespace luxel::view {

/// Xlib ends the process when the X server goes, in whatever call notices. From the first of these
/// on it does so as a DeviceError would, after `last_act` if the watch still exists.
class DisplayWatch {
public:
    explicit DisplayWatch(std::function<void()> last_act);
    DisplayWatch(const DisplayWatch&) = delete;
    DisplayWatch& operator=(const DisplayWatch&) = delete;
    ~DisplayWatch();
};

} // namespace luxel::view
