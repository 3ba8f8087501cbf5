#include "window/display_watch.hpp"

#include "luxel/error.hpp"
#include "program.hpp"

#include <X11/Xlib.h>

#include <exception>
#include <utility>

namespace luxel::view {
namespace {

std::function<void()> before_the_end;

int end_without_display(Display* /*display*/) {
    if (before_the_end) {
        before_the_end();
    }
    cli::end_with(std::make_exception_ptr(DeviceError("the display has gone")));
}

} // namespace

DisplayWatch::DisplayWatch(std::function<void()> last_act) {
    before_the_end = std::move(last_act);
    XSetIOErrorHandler(end_without_display);
}

DisplayWatch::~DisplayWatch() {
    before_the_end = {};
}

} // namespace luxel::view
