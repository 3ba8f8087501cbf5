#include "gpu/usage_log.hpp"

#include "gpu/device.hpp"
#include "luxel/vulkan.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <numeric>
#include <span>

namespace luxel::testing {
namespace {

std::int64_t heap_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

std::int64_t resident_bytes() {
    // Else a leak could hide in pages that earlier work has freed.
    malloc_trim(0);
    std::int64_t all_pages = 0;
    std::int64_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
    return resident_pages * sysconf(_SC_PAGESIZE);
}

/// This process's, in all heaps. Zero if the driver does not say.
std::int64_t driver_usage(const Device& device) {
    VkPhysicalDeviceMemoryBudgetPropertiesEXT heaps{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
    VkPhysicalDeviceMemoryProperties2 memory{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, .pNext = &heaps};
    vkGetPhysicalDeviceMemoryProperties2(vulkan::handles_of(device).physical_device, &memory);
    return static_cast<std::int64_t>(
        std::reduce(std::begin(heaps.heapUsage), std::end(heaps.heapUsage)));
}

std::int64_t entries_in(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

std::int64_t median(std::span<const std::int64_t> readings) {
    std::vector sorted(readings.begin(), readings.end());
    std::ranges::sort(sorted);
    return sorted.at(sorted.size() / 2);
}

} // namespace

UsageLog::UsageLog(const Device& device) : device_(device) {
    // A pool keeps the size of its fullest moment, and TBB starts its workers as it needs them.
    gauges_ = {{"ledger", 1 << 18,
                [device] { return static_cast<std::int64_t>(device.memory().total.current); }},
               {"resident", 1 << 25, resident_bytes},
               {"files", 2, [] { return entries_in("/proc/self/fd"); }},
               {"threads", 2, [] { return entries_in("/proc/self/task"); }}};
    if (sees_the_heap()) {
        gauges_.push_back({"heap", 1 << 18, heap_in_use});
    }
    // A CPU driver counts every other program. Spare blocks come and go, within their own limit.
    if (device.info().kind != DeviceKind::cpu) {
        gauges_.push_back({"driver", 1 << 24, [device] {
                               return driver_usage(device) -
                                      static_cast<std::int64_t>(device.handle()->spare_bytes());
                           }});
    }
}

bool UsageLog::sees_the_heap() {
    return heap_in_use() > 1 << 20;
}

void UsageLog::measure() {
    device_.handle()->wait_idle();
    for (Gauge& gauge : gauges_) {
        gauge.readings.push_back(gauge.read());
    }
}

std::int64_t UsageLog::Gauge::rise() const {
    const std::size_t third = readings.size() / 3;
    const auto later = std::span(readings).last(2 * third);
    return median(later.last(third)) - median(later.first(third));
}

std::vector<std::string> UsageLog::growing() const {
    std::vector<std::string> names;
    for (const Gauge& gauge : gauges_) {
        if (gauge.rise() > gauge.allowed_rise) {
            names.push_back(gauge.name);
        }
    }
    return names;
}

std::string UsageLog::table() const {
    std::string text;
    for (const Gauge& gauge : gauges_) {
        text += fmt::format("{:>8}", gauge.name);
        const std::size_t stride = (gauge.readings.size() + 9) / 10;
        for (std::size_t index = stride - 1; index < gauge.readings.size(); index += stride) {
            text += fmt::format(" {:>10}", gauge.readings[index]);
        }
        text += fmt::format(", a rise of {}\n", gauge.rise());
    }
    return text;
}

} // namespace luxel::testing
