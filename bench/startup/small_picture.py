"""Times the whole process of one small picture beside the driver's own start-up.

Usage: small_picture.py LUXEL BARE_DEVICE RUNS [FILE] [RENDER_OPTION...]

The two programs take turns, after one run that fills the caches. Without a file it renders a model
of boxes.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from box_models import write_models
from process_cost import cost_of


def main(luxel: str, bare_device: str, runs: int, options: list[str], folder: Path) -> None:
    scene = options or write_models(folder, 1)
    render = (luxel, "render", *scene, "--size", "512x512", "--spp", 64, "-o")
    cost_of(*render, folder / "first.png")
    seconds: dict[str, list[float]] = {"driver": [], "luxel": []}
    for run in range(runs):
        seconds["driver"].append(cost_of(bare_device).seconds)
        seconds["luxel"].append(cost_of(*render, folder / f"{run}.png").seconds)
    seconds["difference"] = [ours - bare for bare, ours in zip(*seconds.values(), strict=True)]
    for name, times in seconds.items():
        median = statistics.median(times)
        print(f"{name:10} median {median:6.3f} s, from {min(times):.3f} to {max(times):.3f}")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4:], Path(scratch))
