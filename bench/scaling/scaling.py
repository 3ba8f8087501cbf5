"""Times Luxel on generated inputs of two sizes, one ten times the other, or on your files.

`info` is the whole process. `load` and `build` are from the report of `render --spp 1`, and `render`
is that process, or the batch, less the compile time that it reports. Rows that differ only in their
format are not rendered. Megabytes are the most that any of a row's processes held on the host.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import mesh_files
import voxel_files

Figures = dict[str, float]


@dataclass
class Row:
    # Writes an input of that many things into that folder.
    write: Callable[[Path, int], Path]
    count: int
    unit: str
    steps: tuple[str, ...] = ("info",)


def small_model(folder: Path, _count: int) -> Path:
    return voxel_files.vox(folder, 20_000)


RENDERED = ("info", "render")
ROWS = {
    "vox": Row(voxel_files.vox, 2_000_000, "voxels", (*RENDERED, "save")),
    "schem": Row(voxel_files.schem, 2_000_000, "voxels"),
    "schematic": Row(voxel_files.schematic, 2_000_000, "voxels"),
    "litematic": Row(voxel_files.litematic, 2_000_000, "voxels"),
    "glb": Row(mesh_files.glb, 100_000, "triangles", RENDERED),
    "gltf": Row(mesh_files.gltf, 100_000, "triangles"),
    "obj": Row(mesh_files.obj, 100_000, "triangles"),
    "tangents": Row(mesh_files.without_tangents, 100_000, "triangles"),
    "instances": Row(mesh_files.instances, 10_000, "nodes", RENDERED),
    "emitters": Row(voxel_files.lamps, 10_000, "voxels", RENDERED),
    "textures": Row(mesh_files.textures, 4, "of 1024x1024", RENDERED),
    "objects": Row(mesh_files.objects, 2_000, "placements", (*RENDERED, "save")),
    "pixels": Row(small_model, 400_000, "pixels", ("pixels",)),
    "batch": Row(small_model, 5, "pictures", ("batch",)),
}
COLUMNS = ["info", "load", "build", "render", "save", "MB"]


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder

    def run(self, figures: Figures, *command: str | Path) -> tuple[float, bytes]:
        """Returns the seconds taken and the standard output."""
        log = self.folder / "log"
        start = time.perf_counter()
        with log.open("w") as errors:
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors)
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"{command} failed:\n{log.read_text()}")
        figures["MB"] = max(figures.get("MB", 0), usage.ru_maxrss * 1024 / 1e6)
        cpu = usage.ru_utime + usage.ru_stime
        return cpu if self.options.cpu_time else time.perf_counter() - start, output

    def render(self, figures: Figures, command: str, side: int, *arguments: str | Path) -> None:
        report = self.folder / "report.json"
        options = f"--spp 1 --size {side}x{side} --exposure 0 --report".split()
        whole, _ = self.run(figures, self.options.luxel, command, *arguments, *options, report)
        seconds = json.loads(report.read_text())["seconds"]
        if command == "render":
            figures.update(load=seconds["load"], build=seconds["build"])
        figures["render"] = whole - seconds.get("compile", 0)

    def measure(self, file: Path, steps: tuple[str, ...], count: int = 1) -> Figures:
        figures: Figures = {}
        picture = self.folder / "picture.png"
        if "info" in steps:
            figures["info"], _ = self.run(figures, self.options.luxel, "info", file)
        if "save" in steps and self.options.saver:
            saved = self.folder / ("saved" + file.suffix)
            figures["save"] = float(self.run(figures, self.options.saver, file, saved)[1])
        if self.options.no_render:
            return figures
        if "render" in steps or "pixels" in steps:
            side = round(count**0.5) if "pixels" in steps else 64
            self.render(figures, "render", side, file, "-o", picture)
        if "batch" in steps:
            models = [file.with_stem(str(item)) for item in range(count)]
            for model in models:
                model.hardlink_to(file)
            self.render(figures, "batch", 64, *models, "-o", file.parent / "pictures")
        return figures


def print_line(label: str, cells: list[str]) -> None:
    print(f"| {label:<36} |", *(f"{cell:>7} |" for cell in cells), flush=True)


def print_figures(label: str, figures: Figures) -> None:
    forms = {column: ".0f" if column == "MB" else ".3f" for column in COLUMNS}
    print_line(label, [format(figures[c], forms[c]) if c in figures else "" for c in COLUMNS])


def print_scaling(bench: Bench, names: list[str], scale: float) -> None:
    counts = {name: max(round(ROWS[name].count * scale), 1) for name in names}
    # In other processes, since a child's peak memory starts from its parent's.
    with ProcessPoolExecutor() as pool:
        files = {
            (name, count): pool.submit(
                ROWS[name].write, Path(tempfile.mkdtemp(dir=bench.folder)), count
            )
            for name in names
            for count in (counts[name], 10 * counts[name])
        }
    for name in names:
        row, both = ROWS[name], []
        for count in (counts[name], 10 * counts[name]):
            both.append(bench.measure(files[name, count].result(), row.steps, count))
            print_figures(f"{name}, {count:,} {row.unit}", both[-1])
        small, large = both
        print_line("ratio", [f"{large[c] / small[c]:.1f}x" if c in small else "" for c in COLUMNS])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("luxel")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--scale", type=float, default=1, help="multiplies both sizes")
    parser.add_argument("--files", nargs="+", type=Path, help="in place of the generated inputs")
    parser.add_argument("--saver", help="the program time_saving, for the column save")
    parser.add_argument("--no-render", action="store_true", help="needs no device")
    parser.add_argument("--cpu-time", action="store_true", help="for info, on a busy machine")
    options = parser.parse_args()
    print_line("Input", COLUMNS)
    print_line("---", ["---:"] * len(COLUMNS))
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for file in options.files or []:
            saves = ("save",) if file.suffix in (".vox", ".json") else ()
            print_figures(file.name, bench.measure(file, RENDERED + saves))
        if not options.files:
            print_scaling(bench, options.rows, options.scale)


if __name__ == "__main__":
    main()
