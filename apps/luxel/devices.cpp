#include "commands.hpp"
#include "console.hpp"
#include "json.hpp"
#include "names.hpp"

#include <fmt/core.h>

namespace luxel::cli {
namespace {

std::vector<TableRow> describe(const DeviceInfo& device) {
    std::vector<TableRow> rows{
        {std::to_string(device.index), device.name},
        {"", "kind", std::string(name_of(device.kind, device_kind_names))},
        {"", "driver", device.driver},
        {"", "uuid", device.uuid},
    };
    if (device.tracers.empty()) {
        rows.push_back({"", "unusable", device.unusable_because});
        return rows;
    }
    std::string tracers;
    for (const Tracer tracer : device.tracers) {
        tracers += fmt::format("{}{}", tracers.empty() ? "" : ", ", name_of(tracer, tracer_names));
    }
    rows.push_back({"", "tracers", tracers});
    rows.push_back({"", "budget", format_bytes(device.budget)});
    return rows;
}

} // namespace

void run(const DevicesCommand& command) {
    const std::vector<DeviceInfo> devices = list_devices();
    if (command.json) {
        write_output(json_text(devices));
        return;
    }
    for (const DeviceInfo& device : devices) {
        print_table(describe(device));
    }
}

} // namespace luxel::cli
