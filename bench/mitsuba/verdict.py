"""Tests whether two stacks of pictures, as [seed, row, column, channel], differ by noise alone."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import stats

from description import Array, Models

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
TILE_SIDE = 8
MOST_BIAS = 0.005
MOST_SIGMAS = 3
SIGNIFICANCE = 0.001
# Float rounding is the same for every seed, so the seeds' spread does not show it.
ROUNDING = 2.0**-17
REQUIRED_CHECKS = {
    Models.SAME: ["bias", "means", "tiles"],
    Models.NEAR: ["bias"],
    Models.DIFFERENT: [],
}


@dataclass(frozen=True)
class Difference:
    """Of the means over seeds, with Welch's estimate of its noise."""

    value: Array
    error: Array
    freedom: Array

    @staticmethod
    def between(ours: Array, theirs: Array) -> "Difference":
        seeds = len(ours)
        a, b = (
            side.var(axis=0, ddof=1) / seeds + (ROUNDING * side.mean(axis=0)) ** 2 + 1e-30
            for side in (ours, theirs)
        )
        return Difference(
            value=ours.mean(axis=0) - theirs.mean(axis=0),
            error=np.sqrt(a + b),
            freedom=(seeds - 1) * (a + b) ** 2 / (a**2 + b**2),
        )

    @property
    def sigmas(self) -> Array:
        return self.value / self.error

    @property
    def p_values(self) -> Array:
        return np.array(2 * stats.t.sf(np.abs(self.sigmas), self.freedom))


@dataclass(frozen=True)
class Verdict:
    bias: float
    """Mean luminance over the reference's, minus 1."""
    bias_error: float
    failed_tiles: int
    """Each channel of a tile counts."""
    tiles: int
    rel_mse: float
    noise_rel_mse: float
    """What the seeds' variance alone predicts for rel_mse."""

    def faults(self, models: Models) -> list[str]:
        # Written so that a NaN fails.
        checks = {
            "bias": abs(self.bias) <= MOST_BIAS,
            "means": abs(self.bias) <= MOST_SIGMAS * self.bias_error,
            "tiles": self.failed_tiles == 0,
        }
        return [name for name in REQUIRED_CHECKS[models] if not checks[name]]


def tile_means(pictures: Array, side: int) -> Array:
    seeds, height, width, channels = pictures.shape
    tiles = pictures.reshape(seeds, height // side, side, width // side, side, channels)
    return np.array(tiles.mean(axis=(2, 4)))


def relative_squares(errors: Array, reference: Array) -> Array:
    """Their mean is relMSE."""
    return np.array(errors**2 / (reference**2 + (0.1 * reference.mean()) ** 2))


def judge(ours: Array, theirs: Array, tile_side: int = TILE_SIDE, slack: float = 0) -> Verdict:
    """A tile may differ by the share `slack` beyond its noise."""
    our_luminance, their_luminance = (side.mean(axis=(1, 2)) @ LUMINANCE for side in (ours, theirs))
    whole = Difference.between(our_luminance, their_luminance)

    their_tiles = tile_means(theirs, tile_side)
    tiles = Difference.between(tile_means(ours, tile_side), their_tiles)
    excess = np.maximum(np.abs(tiles.value) - slack * their_tiles.mean(axis=0), 0)
    p_values = replace(tiles, value=excess).p_values
    sidak_level = 1 - (1 - SIGNIFICANCE) ** (1 / p_values.size)

    pixels = Difference.between(ours, theirs)
    reference = theirs.mean(axis=0)
    return Verdict(
        bias=float(whole.value / their_luminance.mean()),
        bias_error=float(whole.error / their_luminance.mean()),
        failed_tiles=int(np.count_nonzero(~(p_values >= sidak_level))),
        tiles=p_values.size,
        rel_mse=float(relative_squares(pixels.value, reference).mean()),
        noise_rel_mse=float(relative_squares(pixels.error, reference).mean()),
    )
