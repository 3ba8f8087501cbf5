"""Times Luxel at its default settings."""

import json
import subprocess
from pathlib import Path

import numpy as np

from cases import Case
from description import Array
from files import read_image
from trials import Shot, Trial

# A new process starts with short launches, until it knows the device's pace.
TIMED_PICTURES = 4


def call(program: Path, case: Case, shot: Shot, command: list[str], jobs: str = "") -> None:
    size = f"{shot.width}x{shot.height}"
    subprocess.run(
        [program, *command, case.scene_file, "--size", size],
        input=jobs,
        cwd=case.scene_file.parent,
        check=True,
        capture_output=True,
        text=True,
    )


def luxel_pictures(program: Path, case: Case, shot: Shot, seeds: range) -> Array:
    jobs = "\n".join(json.dumps({"seed": seed, "output": f"luxel{seed}.pfm"}) for seed in seeds)
    call(program, case, shot, ["batch", "--jobs", "-", "--overwrite", "--spp", str(shot.spp)], jobs)
    return np.stack([read_image(case.scene_file.with_name(f"luxel{seed}.pfm")) for seed in seeds])


def render_luxel(program: Path, case: Case, shot: Shot, seeds: range) -> Trial:
    """A batch's pictures overlap in time, so a lone render is timed."""
    pictures = luxel_pictures(program, case, shot, seeds)
    spp = str(TIMED_PICTURES * shot.spp)
    call(program, case, shot, ["render", "-o", "timed.pfm", "--report", "timed.json", "--spp", spp])
    report = json.loads(case.scene_file.with_name("timed.json").read_text())
    return Trial(pictures, report["seconds"]["render"] / TIMED_PICTURES)
