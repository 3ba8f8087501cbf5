#pragma once

#include "luxel/stopwatch.hpp"

#include <deque>
#include <mutex>
#include <string>

namespace luxel::view {

/// Messages for the user, the library's included: for a while in the window, and on standard error.
class Notices {
public:
    Notices();
    Notices(const Notices&) = delete;
    Notices& operator=(const Notices&) = delete;
    ~Notices();

    /// From any thread. One that is still showing is not repeated.
    void post(const std::string& text);
    void draw();

private:
    struct Notice {
        std::string text;
        Stopwatch age;
    };

    std::mutex mutex_;
    std::deque<Notice> notices_;
};

} // namespace luxel::view
