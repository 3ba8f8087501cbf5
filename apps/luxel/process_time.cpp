#include "process_time.hpp"

#include "luxel/stopwatch.hpp"

#include <ctime>

namespace luxel::cli {
namespace {

const Stopwatch since_loaded;
// Until now there has been one busy thread, so its processor time stands for the time to load.
const double seconds_to_load = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;

} // namespace

double seconds_since_process_start() {
    return seconds_to_load + since_loaded.seconds();
}

} // namespace luxel::cli
