"""Shows a comparison."""

import numpy as np

from description import Array
from verdict import LUMINANCE, Difference

FULL_SHARE = 0.1
FULL_SIGMAS = 6
LEAST_SIDE = 256


def red_and_blue(signed: Array) -> Array:
    """White at 0, red at 1 and blue at -1."""
    more, less = signed.clip(0, 1), (-signed).clip(0, 1)
    colors: Array = np.stack([1 - less, 1 - more - less, 1 - more], axis=-1) ** 2
    return colors


def side_by_side(ours: Array, theirs: Array) -> Array:
    """Ours, theirs, and the difference in luminance: relative, then in standard errors."""
    luminance = theirs.mean(axis=0) @ LUMINANCE
    grey = np.median(luminance[luminance > 0])
    difference = Difference.between(ours @ LUMINANCE, theirs @ LUMINANCE)
    means = [side.mean(axis=0) for side in (ours, theirs)]
    panels = [
        *(mean / (mean + 3 * grey) for mean in means),
        red_and_blue(difference.value / (luminance + 0.1 * grey) / FULL_SHARE),
        red_and_blue(difference.sigmas / FULL_SIGMAS),
    ]
    zoom = max(1, LEAST_SIDE // len(luminance))
    return np.hstack(panels).repeat(zoom, axis=0).repeat(zoom, axis=1)
