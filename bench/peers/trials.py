"""Measures a renderer's time and noise, and finds its best settings."""

import sys
from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from description import Array
from verdict import relative_squares

Setting = bool | int | float | str
Settings = dict[str, Setting]
# No other trial has these, so a lucky setting cannot keep its luck.
TUNING_SEEDS = range(1000, 1003)
# Of the pixels, the worst: their error is mostly luck.
FIREFLY_SHARE = 0.001


@dataclass(frozen=True)
class Shot:
    width: int
    height: int
    spp: int


@dataclass(frozen=True)
class Trial:
    pictures: Array
    """As [seed, row, column, channel]."""
    seconds: float
    """For one picture, with the scene loaded and the kernels compiled."""

    def rel_mse(self, reference: Array, dropped_share: float = FIREFLY_SHARE) -> float:
        """From the variance between seeds. The reference only weighs the pixels."""
        spread = self.pictures.std(axis=0, ddof=1)
        pixels = np.sort(relative_squares(spread, reference).mean(axis=-1), axis=None)
        return float(pixels[: round((1 - dropped_share) * pixels.size)].mean())

    def cost(self, reference: Array) -> float:
        """Seconds to a relMSE of 1, if error falls as time grows."""
        return self.seconds * self.rel_mse(reference)


class Peer(Protocol):
    choices: dict[str, list[Setting]]
    """The search starts from the first value of each."""

    def render(self, settings: Settings, seeds: range) -> Trial: ...


def tune(peer: Peer, start: Settings, names: Collection[str], reference: Array) -> Settings:
    """Tries each value of each named setting in turn, and keeps those that lower the cost."""

    def cost(settings: Settings) -> float:
        trial = peer.render(settings, TUNING_SEEDS)
        print(f"{trial.cost(reference):9.3g} {trial.seconds:7.3f} s {settings}", file=sys.stderr)
        return trial.cost(reference)

    changes = [
        {name: value}
        for name, values in peer.choices.items()
        for value in values
        if name in names and value != start[name]
    ]
    best, least = start, cost(start) if changes else 0
    for change in changes:
        if (tried := cost(best | change)) < least:
            best, least = best | change, tried
    return best
