#include "io/error_context.hpp"

#include <fmt/format.h>

namespace luxel::io {

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 300;
    return fmt::format("{:?}", text.substr(0, longest));
}

} // namespace luxel::io
