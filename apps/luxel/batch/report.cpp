#include "batch/report.hpp"

#include "console.hpp"
#include "luxel/error.hpp"
#include "program.hpp"

#include <fmt/core.h>

#include <new>

namespace luxel::cli {

void BatchReport::announce(const Failure& failure) {
    print_message(fmt::format("error: {}: {}", failure.item, failure.cause));
    failures.push_back(failure);
}

std::optional<BatchReport::Failure> failure_of(const std::string& item,
                                               const std::function<void()>& work) {
    const auto failure = [&](std::string_view cause, bool lacks_memory) {
        if (const std::string subject = item + ": "; cause.starts_with(subject)) {
            cause.remove_prefix(subject.size());
        }
        return BatchReport::Failure{item, std::string(cause), lacks_memory};
    };
    try {
        work();
        return std::nullopt;
    } catch (const InputError& error) {
        return failure(error.what(), false);
    } catch (const BudgetError& error) {
        return failure(error.what(), true);
    } catch (const std::bad_alloc&) {
        return failure(out_of_host_memory, true);
    }
}

} // namespace luxel::cli
