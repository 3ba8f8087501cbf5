#include "user_folders.hpp"

#include <cstdlib>

namespace luxel::cli {
namespace {

namespace fs = std::filesystem;

fs::path variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

fs::path user_folder(const char* name, const char* default_in_home) {
    if (const fs::path base = variable(name); base.is_absolute()) {
        return base / "luxel";
    }
    const fs::path home = variable("HOME");
    return home.empty() ? home : home / default_in_home / "luxel";
}

} // namespace

fs::path cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

fs::path state_folder() {
    return user_folder("XDG_STATE_HOME", ".local/state");
}

} // namespace luxel::cli
