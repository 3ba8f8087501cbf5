#include "io/error_context.hpp"

#include "core/log.hpp"

#include <fmt/format.h>

namespace luxel::io {
namespace {

thread_local std::string subjects;

} // namespace

WarningSubject::WarningSubject(std::string_view subject) : outer_length_(subjects.size()) {
    subjects += fmt::format("{}: ", subject);
}

WarningSubject::~WarningSubject() {
    subjects.resize(outer_length_);
}

void warn(std::string_view message) {
    log(LogLevel::warning, fmt::format("{}{}", subjects, message));
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 300;
    return fmt::format("{:?}", text.substr(0, longest));
}

} // namespace luxel::io
