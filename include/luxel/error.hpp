#pragma once

#include <stdexcept>

namespace luxel {

/// Base of everything that the library throws. The message is one line that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file, setting or output path that cannot be used.
class InputError : public Error {
public:
    using Error::Error;
};

/// No usable device, or one that cannot do what is asked.
class DeviceError : public Error {
public:
    using Error::Error;
};

/// The device and its renderers can only be destroyed.
class DeviceLostError : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// The memory budget refused an allocation. Nothing was evicted, so the object stays usable.
class BudgetError : public DeviceError {
public:
    using DeviceError::DeviceError;
};

} // namespace luxel
