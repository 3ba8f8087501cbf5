"""Times batches of small models at 256x256 and 64 spp.

Usage: many_pictures.py LUXEL COUNT...

The first batch also fills the pipeline caches, so give its count twice.
"""

import json
import sys
import tempfile
from pathlib import Path

from box_models import write_models
from process_cost import cost_of


def main(luxel: str, counts: list[int], folder: Path) -> None:
    models = write_models(folder, max(counts))
    report = folder / "report.json"
    for run, count in enumerate(counts):
        options = ("-o", folder / f"run{run}", "--size", "256x256", "--spp", 64, "--report", report)
        cost = cost_of(luxel, "batch", *models[:count], *options)
        steps = json.loads(report.read_text())["seconds"]
        print(f"{count:5} {cost} ", *(f"{step} {seconds:.2f}" for step, seconds in steps.items()))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], list(map(int, sys.argv[2:])), Path(scratch))
