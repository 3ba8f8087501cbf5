#include "io/scratch_folder.hpp"

#include "luxel/error.hpp"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

namespace luxel::io {

ScratchFolder::ScratchFolder() {
    std::error_code error;
    std::string name = std::filesystem::temp_directory_path(error) / "luxel-XXXXXX";
    if (!error && mkdtemp(name.data()) == nullptr) {
        error.assign(errno, std::generic_category());
    }
    if (error) {
        throw InputError("cannot make a temporary folder; check TMPDIR: " + error.message());
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace luxel::io
