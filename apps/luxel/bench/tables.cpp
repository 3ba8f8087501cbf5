#include "bench/tables.hpp"

#include "console.hpp"
#include "names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel::cli {
namespace {

constexpr std::array scene_categories{"geometry", "materials", "textures", "lights",
                                      "acceleration"};

std::string granularity(const TracerSettings& tracer) {
    return fmt::format("{} {}", name_of(tracer.merge, merge_names),
                       name_of(tracer.region, region_names));
}

std::string milliseconds(double value) {
    return fmt::format("{:.3f}", value);
}

TableRow table_row(const BenchRow& row) {
    if (!row.measurement) {
        return {label(row.tracer, row.shader_folder), "refused: " + row.refusal};
    }
    const BenchMeasurement& measured = *row.measurement;
    TableRow cells{label(row.tracer, row.shader_folder),
                   fmt::format("{:.3f}", measured.ms_per_sample),
                   fmt::format("{:.2f}x", measured.relative_speed),
                   fmt::format("{:.3f}", measured.gigarays_per_second),
                   fmt::format("{:.3f} s", measured.build_seconds)};
    for (const char* category : scene_categories) {
        cells.push_back(format_bytes(measured.memory.categories.at(category).current));
    }
    cells.push_back(fmt::format("{:+.1e}", measured.bias));
    cells.push_back(fmt::format("{:.4f}%{}", 100.0 * measured.differing_surfaces,
                                measured.agrees ? "" : "  DISAGREES"));
    return cells;
}

void print_tracers(const BenchResult& result) {
    print_output("\nReference, {} spp, {} bounces\n", result.samples, result.settings.bounces);
    TableRow heading{"tracer", "ms/sample", "speed", "Grays/s", "build"};
    heading.insert(heading.end(), scene_categories.begin(), scene_categories.end());
    heading.insert(heading.end(), {"bias", "other surface"});
    std::vector<TableRow> table{heading};
    std::ranges::transform(result.rows, std::back_inserter(table), table_row);
    print_table(table);
}

void print_primaries(const std::vector<PrimaryRow>& rows) {
    std::vector<TableRow> table{{"primary visibility", "ms"}};
    for (const PrimaryRow& row : rows) {
        table.push_back({row.primary == Primary::raster ? "raster " + granularity(row.tracer)
                                                        : "ray " + label(row.tracer),
                         row.ms ? milliseconds(*row.ms) : "refused: " + row.refusal});
    }
    print_output("\n");
    print_table(table);
}

void print_times(const WalkRow& row) {
    std::vector<TableRow> table{{"ms", "p50", "p95", "p99"}};
    const auto add = [&](const std::string& name, const Percentiles& ms) {
        table.push_back({name, milliseconds(ms.p50), milliseconds(ms.p95), milliseconds(ms.p99)});
    };
    add("frame", row.times.frame);
    for (const auto& [name, ms] : row.times.passes) {
        add("  " + name, ms);
    }
    for (const EditLatency& edit : row.edits) {
        add(fmt::format("edit of {}^3 to its frame", edit.side), edit.ms);
    }
    print_table(table);
    print_output("By the host's clock, {:.3f} ms a frame. Memory: {}", row.times.wall_ms,
                 format_bytes(row.memory.total.current));
    for (const auto& [category, amount] : row.memory.categories) {
        if (amount.current > 0) {
            print_output(", {} {}", category, format_bytes(amount.current));
        }
    }
    print_output("\n");
}

std::string contrasts(const Sharpness& sharpness) {
    const auto text = [](const std::optional<double>& kept) {
        return kept ? fmt::format("{:.2f}", *kept) : "   -";
    };
    return fmt::format("{} {} {}", text(sharpness.material_edges), text(sharpness.sun_shadows),
                       text(sharpness.contact_shadows));
}

void print_quality(const Quality& quality) {
    std::vector<TableRow> table{{"age", "picture", "bias", "relMSE", "gain", "edge sun contact",
                                 "still: relMSE", "edge sun contact", "flicker", "boiling"}};
    for (const AgeQuality& each : quality.ages) {
        const auto add = [&](const char* name, const PictureQuality& picture) {
            table.push_back(
                {std::to_string(each.age), name, fmt::format("{:+.2f}%", 100.0 * picture.bias),
                 fmt::format("{:.4f}", picture.rel_mse),
                 fmt::format("{:.2f}x", each.accumulated.rel_mse / picture.rel_mse),
                 contrasts(picture.sharpness), fmt::format("{:.4f}", picture.still_rel_mse),
                 contrasts(picture.still_sharpness),
                 fmt::format("{:.2f}%", 100.0 * picture.flicker),
                 fmt::format("{:.2f}%", 100.0 * picture.boiling)});
        };
        add("accumulated", each.accumulated);
        add("filtered", each.filtered);
    }
    print_output("Against {} spp of the reference, whose own relMSE is {:.4f}:\n",
                 quality.reference_samples, quality.reference_rel_mse);
    print_table(table);
    print_output("One frame's light has a relMSE of {:.4f}\n", quality.unfiltered_rel_mse);
}

} // namespace

std::string label(const TracerSettings& tracer, const std::filesystem::path& shader_folder) {
    std::string text(name_of(tracer.tracer, tracer_names));
    if (traces_quads(tracer.tracer)) {
        text += " " + granularity(tracer);
    }
    return shader_folder.empty() ? text : fmt::format("{} ({})", text, shader_folder.string());
}

void print_tables(const BenchResult& result) {
    print_output("{} ({}), budget {}, {}x{}\n", result.device.name, result.device.driver,
                 format_bytes(result.budget), result.settings.width, result.settings.height);
    if (!result.rows.empty()) {
        print_tracers(result);
    }
    if (!result.primaries.empty()) {
        print_primaries(result.primaries);
    }
    for (const WalkRow& row : result.walks) {
        print_output("\nRealtime on {}, {} frames, {} bounces, {} materials, reuse {}\n",
                     printable(label(row.tracer, row.shader_folder)), row.frames,
                     result.realtime_settings.bounces,
                     name_of(result.realtime_settings.materials, material_mode_names),
                     name_of(row.reuse, reuse_names));
        if (!row.refusal.empty()) {
            print_output("refused: {}\n", row.refusal);
            continue;
        }
        print_times(row);
        if (row.quality) {
            print_quality(*row.quality);
        }
    }
}

} // namespace luxel::cli
