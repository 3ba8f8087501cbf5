"""A scene in neither renderer's terms. Metres, Y up, linear Rec. 709."""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Diffuse:
    """Lambertian on both sides. It emits from the front."""

    albedo: Triple
    emission: Triple = (0, 0, 0)


@dataclass(frozen=True)
class Metal:
    """GGX with alpha = roughness squared."""

    color: Triple
    roughness: float
    seen_head_on: bool = False
    """Promises that every path arrives along the normal, where the two models can be matched."""


@dataclass(frozen=True)
class Glass:
    """Smooth, clear and solid."""

    ior: float


Material = Diffuse | Metal | Glass


@dataclass(frozen=True)
class Mesh:
    """Flat triangles, as [triangle, corner, axis], counter-clockwise from the front."""

    triangles: Array
    material: Material


@dataclass(frozen=True)
class Voxels:
    """Lambertian cubes, centred on the origin. The grid's sides are even."""

    cells: NDArray[np.uint8]
    """As [x, y, z]: 0 for air, else a place in the palette, counted from 1."""
    palette: tuple[tuple[int, int, int], ...]
    """8-bit sRGB."""
    size: float


@dataclass(frozen=True)
class Camera:
    eye: Triple
    look_at: Triple
    fov: float = 40
    height: float | None = None
    """In place of fov: makes it orthographic."""


class Models(Enum):
    """How the renderers' material models compare in a scene, which decides what must hold."""

    SAME = "same"
    NEAR = "near"
    DIFFERENT = "different"


@dataclass(frozen=True)
class Scene:
    camera: Camera
    meshes: tuple[Mesh, ...] = ()
    voxels: Voxels | None = None
    sky: Array | None = None
    """Equirectangular, as [row, column, channel], with -Z at its centre."""
    models: Models = Models.SAME


@dataclass(frozen=True)
class Sampling:
    side: int
    spp: int
    bounces: int
    seeds: int
