#include "io/oidn.hpp"

#include "io/input_file.hpp"
#include "io/scratch_folder.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "luxel/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <vector>

namespace luxel::io {
namespace {

constexpr const char* program = "oidnDenoise";

std::string last_line(std::string text) {
    text.erase(text.find_last_not_of('\n') + 1);
    return text.substr(text.find_last_of('\n') + 1);
}

/// Throws an InputError with the last line that it has printed, if it fails.
void run_program(std::vector<std::string> arguments, const ScratchFolder& folder) {
    const std::filesystem::path log = folder.path() / "log";
    arguments.emplace(arguments.begin(), program);
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        pointers[index] = arguments[index].data();
    }
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, program, &streams, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0) {
        throw InputError(fmt::format(
            "cannot run {}: {}. Install Open Image Denoise and put its bin folder on PATH, as with "
            "`micromamba create -p oidn -c conda-forge openimagedenoise libopenimageio`",
            program, std::generic_category().message(error)));
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) {
        throw InputError(fmt::format("{} was ended by signal {}, perhaps for lack of memory",
                                     program, WTERMSIG(status)));
    }
    if (status != 0) {
        throw InputError(fmt::format("{} failed: {}", program, last_line(read_file(log))));
    }
}

} // namespace

void check_for_oidn() {
    run_program({"--list_devices"}, ScratchFolder());
}

Image run_oidn(const Image& radiance, const Image& albedo, const Image& normal) {
    const ScratchFolder folder;
    const auto given = [&](const char* name, const Image& image) {
        write_file(folder.path() / name, encode_pfm(image), Durable::replacements);
        return (folder.path() / name).string();
    };
    const std::filesystem::path output = folder.path() / "denoised.pfm";
    // On a GPU it would take memory that the ledger does not know of.
    run_program({"--hdr", given("radiance.pfm", radiance), "--alb", given("albedo.pfm", albedo),
                 "--nrm", given("normal.pfm", normal), "--device", "cpu", "-o", output.string()},
                folder);
    Image denoised = read_image(output);
    if (denoised.width != radiance.width || denoised.values.size() != radiance.values.size()) {
        throw InputError(fmt::format("{} gave a picture of another size", program));
    }
    return denoised;
}

} // namespace luxel::io
