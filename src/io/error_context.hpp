#pragma once

#include "luxel/error.hpp"

#include <string>
#include <string_view>

namespace luxel::io {

/// While one exists, this thread's warnings start with "`subject`: ".
class WarningSubject {
public:
    explicit WarningSubject(std::string_view subject);
    WarningSubject(const WarningSubject&) = delete;
    WarningSubject& operator=(const WarningSubject&) = delete;
    ~WarningSubject();

private:
    std::size_t outer_length_;
};

/// Logs `message` after the subjects that this thread is `naming`.
void warn(std::string_view message);

/// Runs `work`, and puts "`subject`: " before its warnings and the message of any InputError.
template <typename Work> auto naming(const std::string& subject, const Work& work) {
    const WarningSubject of_warnings(subject);
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(subject + ": " + error.what());
    }
}

/// Text from a file, quoted and escaped so that it fits in a one-line message.
[[nodiscard]] std::string in_quotes(std::string_view text);

} // namespace luxel::io
