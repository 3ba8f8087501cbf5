"""Prints the mean FLIP error of the pictures that `luxel bench --pictures FOLDER` has written.

Usage: mean_error.py FOLDER...   It needs NVIDIA's flip-evaluator, from PyPI.
"""

import sys
from pathlib import Path

import flip_evaluator


def main(folders: list[str]) -> None:
    for folder in map(Path, folders):
        reference = folder / "reference.png"
        for picture in sorted(folder.glob("row*.png")):
            _, mean, _ = flip_evaluator.evaluate(str(reference), str(picture), "LDR")
            print(f"{folder.name} {picture.stem} {mean:.4f}")


if __name__ == "__main__":
    main(sys.argv[1:])
