// A library for LD_PRELOAD that makes the disk under one folder fail. Its variables:
//
// BAD_DISK_FOLDER   Where.
// BAD_DISK_FAULT    "once" fails one call with ENOSPC, and "full" all from then on but renames. A
//                   number is a signal, which is raised before that call.
// BAD_DISK_AFTER    How many calls that change the disk pass first.
// BAD_DISK_LOG      Gets the name of the call at which the fault came.
// BAD_DISK_PLAIN    If set, the file system lacks O_TMPFILE and RENAME_EXCHANGE, as NFS does.
// BAD_DISK_MOST_NEW The most bytes that one `new` may take, for a host that is out of memory.

// Fortified headers define some of these calls themselves.
#undef _FORTIFY_SOURCE

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>

#define LUXEL_REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace {

const char* variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool is_set(const char* name) {
    return *variable(name) != '\0';
}

bool is_watched(std::string_view file) {
    return is_set("BAD_DISK_FOLDER") && file.starts_with(variable("BAD_DISK_FOLDER"));
}

bool is_watched(int descriptor) {
    std::array<char, 32> link{};
    std::array<char, 4096> file{};
    std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", descriptor);
    return readlink(link.data(), file.data(), file.size() - 1) > 0 && is_watched(file.data());
}

int failure(int error) {
    errno = error;
    return -1;
}

/// Counts a call, and returns whether it fails.
bool fails(std::string_view call) {
    static std::atomic<long> left = std::atol(variable("BAD_DISK_AFTER"));
    const std::string_view fault = variable("BAD_DISK_FAULT");
    const int signal = std::atoi(variable("BAD_DISK_FAULT"));
    // A signal at these finds the disk as it is at the next call.
    if (fault.empty() || (signal != 0 && (call == "open" || call == "close"))) {
        return false;
    }
    const long rest = left--;
    if (rest != 0) {
        return rest < 0 && fault == "full" && call != "rename";
    }
    if (std::FILE* log = std::fopen(variable("BAD_DISK_LOG"), "w")) {
        std::fwrite(call.data(), 1, call.size(), log);
        std::fclose(log);
    }
    if (signal != 0) {
        std::raise(signal);
    }
    return signal == 0;
}

} // namespace

// The C library's headers give the parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int open(const char* file, int flags, ...) {
    const bool is_nameless = (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = 0;
    if (is_nameless || (flags & O_CREAT) != 0) {
        std::va_list rest;
        va_start(rest, flags);
        mode = va_arg(rest, mode_t);
        va_end(rest);
        if (is_nameless && is_set("BAD_DISK_PLAIN")) {
            return failure(EOPNOTSUPP);
        }
        if (is_watched(file) && fails("open")) {
            return failure(ENOSPC);
        }
    }
    return LUXEL_REAL(open)(file, flags, mode);
}

/// Takes at most 4 kB of a watched file at a time, as it may.
ssize_t write(int descriptor, const void* bytes, size_t count) {
    if (!is_watched(descriptor)) {
        return LUXEL_REAL(write)(descriptor, bytes, count);
    }
    constexpr size_t most = 4096;
    return fails("write") ? failure(ENOSPC)
                          : LUXEL_REAL(write)(descriptor, bytes, count < most ? count : most);
}

int fsync(int descriptor) {
    // No test cuts the power, so none need wait for the disk.
    return is_watched(descriptor) && fails("fsync") ? failure(ENOSPC) : 0;
}

int close(int descriptor) {
    const bool has_failed = is_watched(descriptor) &&
                            (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY && fails("close");
    const int result = LUXEL_REAL(close)(descriptor);
    return has_failed ? failure(ENOSPC) : result;
}

int linkat(int from_folder, const char* from, int to_folder, const char* to, int flags) noexcept {
    return is_watched(to) && fails("link")
               ? failure(ENOSPC)
               : LUXEL_REAL(linkat)(from_folder, from, to_folder, to, flags);
}

int rename(const char* from, const char* to) noexcept {
    return is_watched(to) && fails("rename") ? failure(ENOSPC) : LUXEL_REAL(rename)(from, to);
}

int renameat2(int from_folder, const char* from, int to_folder, const char* to,
              unsigned int flags) noexcept {
    if (is_set("BAD_DISK_PLAIN")) {
        return failure(EINVAL);
    }
    return is_watched(to) && fails("rename")
               ? failure(ENOSPC)
               : LUXEL_REAL(renameat2)(from_folder, from, to_folder, to, flags);
}

} // extern "C"

void* operator new(std::size_t bytes) {
    static const auto real = reinterpret_cast<void* (*)(std::size_t)>(dlsym(RTLD_NEXT, "_Znwm"));
    static const std::size_t most = std::strtoul(variable("BAD_DISK_MOST_NEW"), nullptr, 10);
    if (most != 0 && bytes > most) {
        throw std::bad_alloc();
    }
    return real(bytes);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
