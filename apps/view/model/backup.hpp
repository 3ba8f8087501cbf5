#pragma once

#include "model/session.hpp"

#include <chrono>
#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace luxel::view {

/// Keeps a recent copy of unsaved edits, for an end that leaves no time to rescue them. Its owner
/// calls `discard` once they are safe or unwanted; otherwise the copy outlasts it.
class Backup {
public:
    /// Any number of viewers may share a `home`. Copies are at least `pause` apart.
    explicit Backup(std::filesystem::path home,
                    std::chrono::milliseconds pause = std::chrono::seconds(5));
    Backup(const Backup&) = delete;
    Backup& operator=(const Backup&) = delete;
    ~Backup();

    /// The scene files of backups that have ended without discarding them.
    [[nodiscard]] std::vector<std::filesystem::path> abandoned() const;

    /// To be called often. It writes on another thread, and throws an InputError for the first of a
    /// run of failures there.
    void follow(const Session& session);
    void discard();

private:
    using Clock = std::chrono::steady_clock;
    class Copy;

    /// Returns why it has failed, if so.
    std::optional<std::string> replace_copy(const Scene& scene, const SaveOptions& options);

    std::filesystem::path home_;
    Clock::duration least_pause_;
    bool is_failing_ = false;
    Clock::time_point due_;
    std::unique_ptr<Copy> copy_;
    /// Last, because it alone uses those two until it ends.
    std::future<std::optional<std::string>> writing_;
};

} // namespace luxel::view
