"""Renders the same scenes in Luxel and Mitsuba 3, and tests whether they differ by noise alone.

Exits with 1 if a scene fails, and with 2 if the comparison could not be made. See docs/mitsuba.md.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import mitsuba as mi

from description import Models, Sampling
from files import write_exr, write_png
from pictures import side_by_side
from scenes import SCENES
from verdict import TILE_SIDE, Verdict, judge
from with_luxel import render_with_luxel
from with_mitsuba import render_with_mitsuba

BUILD = Path(__file__).resolve().parents[2] / "build"
LEAST_SEEDS = 16
HEADER = """\
| Scene | Models | Bias, % | Failed tiles | relMSE | Over noise's | Verdict |
|---|---|---|---|---|---|---|"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    variants = [name for name in mi.variants() if name.endswith("_rgb")]
    add = parser.add_argument
    add("--scenes", nargs="+", choices=SCENES, default=list(SCENES), help="those to compare")
    add("--luxel", type=Path, default=BUILD / "luxel", help="the program")
    add("--output", type=Path, default=BUILD / "mitsuba", help="folder for inputs and pictures")
    add("--variant", choices=variants, default="scalar_rgb", help="Mitsuba's")
    add("--side", type=int, default=64, help="of the square picture, in pixels")
    add("--spp", type=int, default=128, help="for each seed")
    add("--bounces", type=int, default=8, help="most scatterings in a path")
    add("--seeds", type=int, default=LEAST_SEEDS, help="for each renderer")
    add("luxel_options", nargs="*", help="after --, options for luxel render alone")
    arguments = parser.parse_args()
    if arguments.side <= 0 or arguments.side % TILE_SIDE:
        parser.error(f"--side must be a positive multiple of {TILE_SIDE}")
    if arguments.seeds < LEAST_SEEDS:
        parser.error(f"--seeds must be at least {LEAST_SEEDS}")
    return arguments


def table_row(name: str, models: Models, verdict: Verdict) -> str:
    outcome = "not judged" if models is Models.DIFFERENT else "passes"
    if faults := verdict.faults(models):
        outcome = f"FAILS: {', '.join(faults)}"
    return (
        f"| `{name}` | {models.value} "
        f"| {100 * verdict.bias:+.3f} ± {100 * verdict.bias_error:.3f} "
        f"| {verdict.failed_tiles} of {verdict.tiles} | {verdict.rel_mse:.1e} "
        f"| {verdict.rel_mse / verdict.noise_rel_mse:.2f} | {outcome} |"
    )


def compare(name: str, arguments: argparse.Namespace) -> bool:
    """Prints the scene's row, writes its pictures, and returns whether it is acceptable."""
    scene = SCENES[name]()
    sampling = Sampling(arguments.side, arguments.spp, arguments.bounces, arguments.seeds)
    folder = arguments.output / name
    ours = render_with_luxel(
        scene, sampling, folder / "luxel", arguments.luxel.absolute(), arguments.luxel_options
    )
    theirs = render_with_mitsuba(scene, sampling, folder / "mitsuba")
    write_exr(folder / "luxel.exr", ours.mean(axis=0))
    write_exr(folder / "mitsuba.exr", theirs.mean(axis=0))
    write_png(arguments.output / f"{name}.png", side_by_side(ours, theirs))

    verdict = judge(ours, theirs)
    print(table_row(name, scene.models, verdict), flush=True)
    return not verdict.faults(scene.models)


def main() -> int:
    arguments = parse_arguments()
    try:
        mi.set_variant(arguments.variant)
        print(HEADER)
        passed = [compare(name, arguments) for name in arguments.scenes]
    except subprocess.CalledProcessError as error:
        print(error.stderr.strip() or error, file=sys.stderr)
        return 2
    except (ImportError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
