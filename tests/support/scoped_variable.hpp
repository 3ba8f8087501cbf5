#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

namespace luxel::testing {

/// Sets an environment variable while it exists.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value) : name_(std::move(name)) {
        if (const char* earlier = std::getenv(name_.c_str())) {
            earlier_ = earlier;
        }
        setenv(name_.c_str(), value.c_str(), 1);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() {
        if (earlier_) {
            setenv(name_.c_str(), earlier_->c_str(), 1);
        } else {
            unsetenv(name_.c_str());
        }
    }

private:
    std::string name_;
    std::optional<std::string> earlier_;
};

} // namespace luxel::testing
