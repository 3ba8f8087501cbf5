#pragma once

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <optional>
#include <type_traits>
#include <utility>

namespace luxel {

/// Runs `work` on this thread, apart from any oneTBB tasks of the caller's. If one of those threw,
/// the parallel loops in `work` would otherwise end early and say nothing.
template <typename Work> auto with_own_tasks(const Work& work) {
    std::optional<std::invoke_result_t<Work>> result;
    tbb::this_task_arena::isolate([&] {
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::task_group group(context);
        group.run_and_wait([&] { result.emplace(work()); });
    });
    return std::move(*result);
}

} // namespace luxel
