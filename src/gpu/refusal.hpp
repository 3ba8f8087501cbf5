#pragma once

#include "luxel/error.hpp"

#include <string>

namespace luxel::gpu {

/// The driver has refused memory that the budget allows, so the ledger cannot tell when to retry.
class DriverRefusal : public BudgetError {
public:
    explicit DriverRefusal(const std::string& detail)
        : BudgetError("the driver ran out of memory inside the budget (" + detail +
                      "); close other programs, lower the budget, or make the picture or the "
                      "scene smaller") {}
};

} // namespace luxel::gpu
