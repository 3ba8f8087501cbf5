#pragma once

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <optional>
#include <type_traits>
#include <utility>

namespace luxel {

/// Runs `work` on this thread, apart from any oneTBB tasks of the caller's. If one of those threw,
/// the parallel loops in `work` would otherwise end early and say nothing.
template <typename Work>
    requires std::is_void_v<std::invoke_result_t<Work>>
void with_own_tasks(const Work& work) {
    tbb::this_task_arena::isolate([&] {
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::task_group group(context);
        group.run_and_wait(work);
    });
}

/// The same for work that has a result.
template <typename Work> std::invoke_result_t<Work> with_own_tasks(const Work& work) {
    std::optional<std::invoke_result_t<Work>> result;
    with_own_tasks([&] { result.emplace(work()); });
    return std::move(*result);
}

} // namespace luxel
