#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <string>

// A Vulkan layer that makes the driver fail, or pass for another. It lies below the validation
// layer, which so judges how Luxel deals with that.
//
// `layer_variables` in faults/variables.hpp switches it on in a process. There, each setting
// below starts as the variable of its name, such as LUXEL_FAULT_ALLOCATIONS=3. A test that links
// the layer can change them at any time.
namespace luxel::faults {

inline constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

/// Lets so many calls pass, and then strikes.
struct Countdown {
    std::atomic<std::int64_t> left = never;
    /// How many calls in a row it strikes. LUXEL_FAULT_STRIKES sets this for all.
    std::atomic<std::int64_t> strikes = never;

    void arm(std::int64_t after, std::int64_t times = never) {
        left = after;
        strikes = times;
    }
    [[nodiscard]] bool has_struck() const { return left < 0; }
    [[nodiscard]] bool strikes_now() {
        const std::int64_t rest = --left;
        return rest < 0 && -rest <= strikes;
    }
};

/// Where a lost device first shows.
enum class Loss : std::uint8_t {
    at_submission,
    at_wait,
    /// Nowhere: the work is dropped, and its fence is signalled. Vulkan allows that.
    silent,
};

struct Settings {
    /// Of vkAllocateMemory, which then runs out of device memory.
    Countdown allocations;
    /// Of every other call that makes, binds or maps something on a device, which then runs out of
    /// host memory.
    Countdown creations;
    /// The device is lost at that submission.
    Countdown submissions;
    std::atomic<Loss> loss = Loss::at_submission;
    /// What the driver offers of each heap, in bytes.
    std::atomic<std::int64_t> budget = never;

    /// Of the swapchain. These calls then return the VkResult `swapchain_result`.
    Countdown acquires;
    Countdown presents;
    std::atomic<std::int32_t> swapchain_result = 0;

    // Change the rest only while no instance exists.

    /// The name of heaps and memory types to show in place of the driver's; see memory.cpp.
    std::string memory;
    /// Shows the tightest limits that Vulkan 1.3 allows.
    bool least_limits = false;
    /// Unless it is zero, the limit in bytes that is shown for a buffer or an allocation.
    std::uint64_t largest_buffer = 0;
    /// When `presents` strikes, the surface loses its format, and all its modes but FIFO.
    bool changes_surface = false;
    /// A device extension that the driver then lacks.
    std::string hidden_extension;
    /// A VkFormat, and the VkFormatFeatureFlags that it then lacks. A surface that changes offers
    /// it first.
    std::int32_t weak_format = 0;
    std::uint32_t missing_format_features = 0;
    /// Waits for each submission, and prints the longest time when the device ends.
    bool times_submissions = false;
};

[[nodiscard]] Settings& settings();

/// Allocated and not yet freed, on all devices.
[[nodiscard]] std::uint64_t bytes_in_heap(std::uint32_t heap);

} // namespace luxel::faults
