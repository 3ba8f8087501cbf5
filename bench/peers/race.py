"""Measures the time to equal relMSE of Luxel, Mitsuba 3 and Cycles. See docs/peers.md.

Exits with 1 if a peer's picture disagrees with Luxel's, and with 2 if a program fails.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import mitsuba as mi

from cases import CASES, Case, prepare
from description import Array
from files import write_png
from pictures import side_by_side
from run_luxel import luxel_pictures, render_luxel
from run_mitsuba import Mitsuba
from trials import Peer, Settings, Shot, Trial, tune
from verdict import MOST_SIGMAS, judge

BUILD = Path(__file__).resolve().parents[2] / "build"
PEERS = ["mitsuba", "cycles"]
TILES_ACROSS, TILES_DOWN = 16, 9
# Each renderer starts rays at its own distance from a surface, and filters textures its own way.
MEAN_SLACK, TILE_SLACK = 0.01, 0.03
REFERENCE_SEEDS = range(2000, 2004)
HEADER = """\
| Case | Renderer | Seconds | relMSE | Untrimmed | Time ratio | Bias, % | Bad tiles | Settings |
|---|---|---|---|---|---|---|---|---|"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )

    def path(text: str) -> Path:
        return Path(text).absolute()

    add = parser.add_argument
    add("data", type=path, help="the folder of scenes")
    add("--cases", nargs="+", choices=CASES, default=CASES, help="those to measure")
    add("--peers", nargs="+", choices=PEERS, default=PEERS, help="Cycles runs on the CPU")
    add("--luxel", type=path, default=BUILD / "luxel", help="the program")
    add("--exporter", type=path, default=BUILD / "luxel-export-parts", help="the program")
    add("--output", type=path, default=BUILD / "peers", help="folder for inputs and pictures")
    add("--variant", choices=["llvm_ad_rgb", "cuda_ad_rgb"], default="llvm_ad_rgb", help="Mitsuba")
    add("--height", type=int, default=72, help="of the 16:9 picture, in pixels")
    add("--spp", type=int, choices=[16, 64, 256, 1024], default=64, help="for each seed")
    add("--seeds", type=int, default=8, help="for each renderer")
    add("--tune", nargs="*", help="search these settings alone, from the last run's best")
    arguments = parser.parse_args()
    if arguments.height <= 0 or arguments.height % TILES_DOWN:
        parser.error(f"--height must be a positive multiple of {TILES_DOWN}")
    if arguments.seeds < 2:
        parser.error("--seeds must be at least 2")
    return arguments


def open_peer(name: str, case: Case, shot: Shot) -> Peer:
    if name == "mitsuba":
        return Mitsuba(case, shot)
    # A run without Cycles needs no bpy.
    from run_cycles import Cycles

    return Cycles(case, shot)


def best_settings(peer: Peer, record: Path, names: list[str] | None, reference: Array) -> Settings:
    start = {name: values[0] for name, values in peer.choices.items()}
    if record.exists():
        start |= json.loads(record.read_text())
    best = tune(peer, start, peer.choices if names is None else names, reference)
    record.write_text(json.dumps(best))
    return best


def agreement(theirs: Trial, ours: Trial) -> tuple[bool, str]:
    tile_side = ours.pictures.shape[1] // TILES_DOWN
    verdict = judge(theirs.pictures, ours.pictures, tile_side, TILE_SLACK)
    means_agree = abs(verdict.bias) <= MEAN_SLACK + MOST_SIGMAS * verdict.bias_error
    agrees = means_agree and verdict.failed_tiles == 0
    bias = f"{100 * verdict.bias:+.2f} ± {100 * verdict.bias_error:.2f}"
    return agrees, f"{bias} | {verdict.failed_tiles}{'' if agrees else ', DISAGREES'}"


def race(name: str, arguments: argparse.Namespace) -> bool:
    """Prints the case's rows, writes its pictures, and returns whether they agree."""
    folder = arguments.output / name
    folder.mkdir(parents=True, exist_ok=True)
    case = prepare(name, arguments.data, arguments.luxel, arguments.exporter, folder)
    shot = Shot(arguments.height // TILES_DOWN * TILES_ACROSS, arguments.height, arguments.spp)
    seeds = range(arguments.seeds)
    # This also fills the pipeline cache.
    reference = luxel_pictures(arguments.luxel, case, shot, REFERENCE_SEEDS).mean(axis=0)
    ours = render_luxel(arguments.luxel, case, shot, seeds)

    def print_row(renderer: str, trial: Trial, rest: str) -> None:
        print(
            f"| {name} | {renderer} | {trial.seconds:.3g} | {trial.rel_mse(reference):.3g} "
            f"| {trial.rel_mse(reference, dropped_share=0):.3g} "
            f"| {trial.cost(reference) / ours.cost(reference):.2f} | {rest} |",
            flush=True,
        )

    print_row("luxel", ours, " | | ")
    all_agree = True
    for peer_name in arguments.peers:
        peer = open_peer(peer_name, case, shot)
        settings = best_settings(peer, folder / f"{peer_name}.json", arguments.tune, reference)
        theirs = peer.render(settings, seeds)
        agrees, figures = agreement(theirs, ours)
        all_agree &= agrees
        chosen = " ".join(f"{key}={value}" for key, value in settings.items())
        print_row(peer_name, theirs, f"{figures} | {chosen}")
        write_png(folder / f"{peer_name}.png", side_by_side(ours.pictures, theirs.pictures))
    return all_agree


def main() -> int:
    arguments = parse_arguments()
    try:
        mi.set_variant(arguments.variant)
        print(HEADER)
        agreed = [race(name, arguments) for name in arguments.cases]
    except subprocess.CalledProcessError as error:
        print(error.stderr or error, file=sys.stderr)
        return 2
    except (ImportError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
