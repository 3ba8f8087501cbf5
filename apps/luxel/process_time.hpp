#pragma once

namespace luxel::cli {

[[nodiscard]] double seconds_since_process_start();

} // namespace luxel::cli
