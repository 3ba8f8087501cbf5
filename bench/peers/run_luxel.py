"""Times Luxel at its default settings."""

import json
import subprocess
from pathlib import Path

import numpy as np

from cases import Case
from files import read_image
from trials import Shot, Trial


def render_luxel(program: Path, case: Case, shot: Shot, seeds: range) -> Trial:
    folder = case.scene_file.parent
    jobs = "\n".join(json.dumps({"seed": seed, "output": f"luxel{seed}.pfm"}) for seed in seeds)
    options = ["--size", f"{shot.width}x{shot.height}", "--spp", str(shot.spp), "--overwrite"]
    subprocess.run(
        [program, "batch", case.scene_file, "--jobs", "-", "--report", "report.json", *options],
        input=jobs,
        cwd=folder,
        check=True,
        capture_output=True,
        text=True,
    )
    report = json.loads((folder / "report.json").read_text())
    pictures = np.stack([read_image(folder / f"luxel{seed}.pfm") for seed in seeds])
    return Trial(pictures, report["seconds"]["render"] / len(seeds))
