"""Compares adaptive with uniform sampling at equal time.

Usage: equal_time.py LUXEL NOISE REFERENCE_SPP SEEDS [RENDER_OPTION...]

For each seed it renders with `--noise NOISE`, and uniformly for about as long and for 1.5 times as
long. Adaptive sampling is at least 1.5 times as fast if the last has no lower an error. Fireflies
can decide the mean error, so the median is given too.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    seconds: float
    rays: float
    rel_mse: float
    bias: float


class Bench:
    def __init__(self, luxel: str, folder: Path, options: list[str]) -> None:
        self.luxel = luxel
        self.folder = folder
        self.options = options

    def call(self, *arguments: object) -> str:
        command = [self.luxel, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(done.stderr)
        return done.stdout

    def render(self, name: str, *options: object) -> Run:
        """The first picture must be the one named "reference"."""
        picture, report_file = self.folder / f"{name}.pfm", self.folder / "report.json"
        self.call("render", *self.options, *options, "-o", picture, "--report", report_file)
        report = json.loads(report_file.read_text())
        errors = json.loads(self.call("compare", picture, self.folder / "reference.pfm", "--json"))
        return Run(report["seconds"]["render"], report["rays"], errors["rel_mse"], errors["bias"])


def describe(name: str, runs: list[Run]) -> None:
    errors = [run.rel_mse for run in runs]
    biases = [run.bias for run in runs]
    print(
        f"{name:14} {statistics.mean(run.seconds for run in runs):7.3f} s"
        f" {statistics.mean(run.rays for run in runs):9.3g} rays"
        f"  relMSE mean {statistics.mean(errors):.5f} median {statistics.median(errors):.5f}"
        f"  bias {statistics.mean(biases):+.2%} ± {statistics.stdev(biases) / len(runs) ** 0.5:.2%}"
    )


def main(bench: Bench, noise: str, reference_samples: int, seeds: range) -> None:
    reference = bench.render("reference", "--spp", reference_samples, "--seed", len(seeds))
    # This fills the pipeline cache.
    bench.render("adaptive", "--noise", noise, "--spp", 16)
    limit = ("--noise", noise, "--spp", reference_samples)
    adaptive = [bench.render("adaptive", *limit, "--seed", seed) for seed in seeds]
    describe("adaptive", adaptive)
    share = statistics.mean(run.seconds for run in adaptive) / reference.seconds
    for factor in (1.0, 1.5):
        samples = max(1, round(factor * share * reference_samples))
        uniform = [bench.render("uniform", "--spp", samples, "--seed", seed) for seed in seeds]
        describe(f"{samples} spp", uniform)


if __name__ == "__main__":
    if len(sys.argv) < 5 or int(sys.argv[4]) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        program = Bench(sys.argv[1], Path(scratch), sys.argv[5:])
        main(program, sys.argv[2], int(sys.argv[3]), range(int(sys.argv[4])))
