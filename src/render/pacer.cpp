#include "render/pacer.hpp"

#include <algorithm>

namespace luxel::render {
namespace {

constexpr double target_seconds = 0.04;
constexpr double fastest_growth = 16.0;
// Without evidence, launches grow to only so many times the first.
constexpr double blind_growth = 8.0;
constexpr double most_paths = 1U << 24U;

} // namespace

Pacer::Pacer(std::uint32_t bounces, bool is_discrete_gpu)
    : safe_paths_((is_discrete_gpu ? 0x1p20 : 0x1p17) / (bounces + 1)),
      fewest_paths_(is_discrete_gpu ? 4096.0 : 64.0),
      paths_(static_cast<std::uint32_t>(std::max(safe_paths_, fewest_paths_))) {}

std::uint32_t Pacer::paths_within(double times) const {
    return static_cast<std::uint32_t>(
        std::clamp<double>(times * safe_paths_, fewest_paths_, paths_));
}

void Pacer::observe(std::uint32_t paths, double seconds, double coverage) {
    evidence_ = {evidence_.coverage + coverage, std::max<double>(evidence_.most_paths, paths),
                 std::max(evidence_.most_seconds, seconds)};
    const bool is_fair = evidence_.coverage >= 1.0;
    if (seconds > target_seconds) {
        paths_ = static_cast<std::uint32_t>(
            std::clamp<double>(paths * target_seconds / seconds, fewest_paths_, paths_));
    } else if (evidence_.most_seconds <= target_seconds) {
        // A short launch may be all overhead, so it can only raise the estimate.
        const double growth = std::min(target_seconds / evidence_.most_seconds, fastest_growth);
        const double next = std::min(growth * evidence_.most_paths,
                                     is_fair ? most_paths : blind_growth * safe_paths_);
        paths_ = std::max(paths_, static_cast<std::uint32_t>(next));
    }
    if (is_fair) {
        evidence_ = {};
    }
}

void Pacer::doubt() {
    paths_ = paths_within(blind_growth);
    evidence_ = {};
}

} // namespace luxel::render
