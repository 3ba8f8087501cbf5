#include "command_line.hpp"

#include "names.hpp"
#include "option_values.hpp"
#include "shared_options.hpp"

#include <fmt/core.h>

#include <array>
#include <variant>

namespace luxel::cli {
namespace {

using Text = std::string_view;

void add_json_flag(OptionList& list, bool& json) {
    Section(list, "Output").flag("--json", "Prints JSON", json);
}

void add_report_option(OptionList& list, RenderOptions& options) {
    Section(list, "Output").add("--report", "FILE", "Times and memory, as JSON", [&](Text text) {
        options.report = text;
    });
}

void add_checkpoint_options(const Section& section, CheckpointOptions& checkpoint,
                            const char* resume_help) {
    section.add("--checkpoint", "SECONDS|off",
                fmt::format("How often OUT.checkpoint is saved. Default: {}", *checkpoint.seconds),
                [&](Text text) {
                    checkpoint.seconds =
                        text == "off" ? std::nullopt : std::optional(parse_between(text, 0.0));
                });
    section.flag("--resume", resume_help, checkpoint.resumes);
}

Usage usage_of(RenderCommand& render) {
    OptionList list;
    RenderOptions& options = render.options;
    const Section output(list, "Output");
    output.file("-o,--output", "Required. .png is tone-mapped; .exr and .pfm are linear",
                render.output);
    output.choices("--aov", aov_names, "EXR layers, else OUT.NAME.pfm", options.aovs);
    add_display_options(list, options.choices);
    add_report_option(list, options);
    add_picture_options(list, options);
    Section(list, "Sampling")
        .add("--time-limit", "SECONDS", "Stops sampling then. Without --spp, it samples until then",
             [&](Text text) { options.time_limit = parse_between(text, 0.0); });
    const Section long_runs(list, "Long runs");
    long_runs.add("--shard", "I/N", "Renders part I, from 0, of N of the samples, for merge",
                  [&](Text text) { render.shard = parse_shard(text); });
    add_checkpoint_options(long_runs, render.checkpoint, "Goes on from that, if there is one");
    add_device_options(list, options);
    add_tracer_options(list, options);
    return {"render",
            "Render a picture",
            {"luxel render -o street.png",
             "luxel render castle.vox -o castle.exr --size 3840x2160 --spp 4096 --aov normal,depth",
             "luxel render helmet.glb -o helmet.png --sky studio.hdr --sky-rotation 90",
             "luxel render tree.vox -o tree.png --projection isometric --background shadow-catcher",
             "luxel render -o street.png --noise 0.05 --denoise native",
             "luxel render castle.vox -o poster.png --size 16384x16384 --budget laptop --resume"},
            list};
}

Usage usage_of(BatchCommand& batch) {
    OptionList list;
    RenderOptions& options = batch.job.options;
    const Section jobs(list, "Jobs");
    jobs.files("files", "Each is a scene of its own. Default: the built-in street",
               options.scene.files);
    jobs.add("--jobs", "FILE|-",
             "JSON Lines: each line is a job, whose keys override these options",
             [&](Text text) { batch.job_file = text; });
    jobs.add("--shard", "I/N", "Renders share I, from 0, of N of the pictures",
             [&](Text text) { batch.shard = parse_shard(text); });
    jobs.flag("--overwrite", "Replaces finished pictures, and any file in a picture's place",
              batch.overwrites);
    add_checkpoint_options(jobs, batch.checkpoint, "Is implied: a batch goes on where it stopped");
    Section(list, "Output")
        .add("-o,--output", "FOLDER|PATTERN",
             "A pattern is as out/{name}_{camera}_{angle}_{frame}.exr",
             [&](Text text) { batch.job.output = text; });
    add_report_option(list, options);
    add_job_options(list, batch.job);
    add_device_options(list, options);
    add_tracer_options(list, options);
    return {"batch",
            "Render many files, cameras, angles or frames",
            {"luxel batch models/*.vox -o thumbnails --size 256x256 --spp 64",
             "luxel batch castle.vox --turntable 120 -o 'turn/{angle}.png'",
             "luxel batch fox.glb --frames all --fps 24 -o frames",
             "luxel batch --jobs jobs.jsonl -o data --shard 0/8"},
            list};
}

Usage usage_of(MergeCommand& merge) {
    OptionList list;
    const Section section(list, "Output");
    section.files("parts", "Every .exr that render --shard wrote for one picture", merge.parts)
        .is_required = true;
    section.file("-o,--output",
                 "Required. .png is tone-mapped on a device; .exr and .pfm are linear",
                 merge.output);
    add_display_options(list, merge.choices);
    add_device_choice(list, merge.device);
    merge.device.is_compute_only = true;
    return {"merge",
            "Join the parts of one picture's samples",
            {"luxel render castle.vox --spp 4096 --shard 0/2 -o part0.exr",
             "luxel render castle.vox --spp 4096 --shard 1/2 -o part1.exr",
             "luxel merge part0.exr part1.exr -o castle.png"},
            list};
}

Usage usage_of(ViewCommand& /*view*/) {
    return {.name = "view", .summary = "Open the viewer, luxel-view"};
}

Usage usage_of(BenchCommand& bench) {
    OptionList list;
    const Section rows(list, "Rows");
    rows.choices("--tracer", tracer_names, "Only these", bench.tracers);
    rows.flag("--sweep", "Every --merge with every --region", bench.sweep);
    rows.add("--shader-folder", "FOLDER", "Times its .spv files too. May be repeated",
             [&](Text text) { bench.shader_folders.push_back(parse_folder(text)); });
    rows.add("--repeats", "N", fmt::format("Timings of each row. Default: {}", bench.repeats),
             [&](Text text) { bench.repeats = parse_count(text, 1); });
    rows.add("--reference-spp", "N",
             "For realtime's quality; 0 skips it. The default suits the device",
             [&](Text text) { bench.reference_samples = parse_count(text); });
    Section(list, "Output")
        .add("--pictures", "FOLDER", "Takes the pictures that quality is measured on",
             [&](Text text) { bench.picture_folder = parse_folder(text); });
    add_json_flag(list, bench.json);
    add_report_option(list, bench.options);
    add_picture_options(list, bench.options);
    add_device_options(list, bench.options);
    bench.options.device.budget.laptop = true;
    return {"bench",
            "Time the tracers, and walk the realtime profile",
            {"luxel bench", "luxel bench castle.vox --mode reference --sweep --json"},
            list};
}

Usage usage_of(InfoCommand& info) {
    OptionList list;
    add_scene_files(list, info.scene);
    add_load_options(list, info.scene);
    add_json_flag(list, info.json);
    return {"info",
            "Describe a scene; needs no device",
            {"luxel info castle.vox", "luxel info helmet.glb --json"},
            list};
}

Usage usage_of(CompareCommand& compare) {
    OptionList list;
    const Section section(list, "Options");
    section.file("image", "PNG, EXR or PFM", compare.image);
    section.file("reference", "The same", compare.reference);
    section.add("--layer", "NAME", "Compares this layer of two EXR files",
                [&](Text text) { compare.layer = text; });
    Section(list, "Output")
        .add("-o,--difference", "FILE",
             ".png shows the error; .exr and .pfm hold image - reference",
             [&](Text text) { compare.difference = text; });
    add_json_flag(list, compare.json);
    return {"compare",
            "Measure an image against a reference",
            {"luxel compare quick.exr reference.exr -o difference.png",
             "luxel compare a.exr b.exr --layer depth --json"},
            list};
}

Usage usage_of(DevicesCommand& devices) {
    OptionList list;
    add_json_flag(list, devices.json);
    return {"devices", "List the Vulkan devices", {"luxel devices", "luxel devices --json"}, list};
}

} // namespace

std::optional<Command> parse_command_line(Arguments arguments) {
    if (arguments.size() > 1 && Text(arguments[1]) == "view") {
        return ViewCommand{.arguments = {arguments.begin() + 2, arguments.end()}};
    }
    const Usage program{
        .name = "luxel",
        .summary = "A Vulkan path tracer for voxel worlds and triangle scenes",
        .examples = {"luxel render -o street.png", "luxel view castle.vox", "luxel render --help"}};
    auto commands =
        std::to_array<Command>({RenderCommand(), BatchCommand(), MergeCommand(), ViewCommand(),
                                InfoCommand(), CompareCommand(), DevicesCommand(), BenchCommand()});
    std::vector<Usage> usages;
    for (Command& command : commands) {
        usages.push_back(std::visit([](auto& each) { return usage_of(each); }, command));
    }
    const std::optional<std::size_t> chosen = parse_arguments(program, usages, arguments);
    return chosen ? std::optional(commands.at(*chosen)) : std::nullopt;
}

} // namespace luxel::cli
