"""Triangles for the scenes, as [triangle, corner, axis], facing outwards."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from description import Array, Diffuse, Mesh, Voxels


def quad(center: ArrayLike, right: ArrayLike, up: ArrayLike) -> Array:
    """Reaches `right` and `up` either way from its centre, and faces along their cross product."""
    steps = np.array([[(-1, -1), (1, -1), (1, 1)], [(-1, -1), (1, 1), (-1, 1)]], dtype=float)
    triangles: Array = steps @ np.array([right, up]) + np.array(center)
    return triangles


def cube_faces() -> Iterator[tuple[int, int, Array]]:
    """The axis, sign and triangles of each face of a unit cube about the origin."""
    half = np.eye(3) / 2
    for axis, sign in product(range(3), (-1, 1)):
        yield axis, sign, quad(sign * half[axis], sign * half[axis - 2], half[axis - 1])


def box(center: ArrayLike, size: ArrayLike, angles: ArrayLike = (0, 0, 0)) -> Array:
    """Turned by `angles` degrees about X, then Y, then Z."""
    cube = np.concatenate([face for _, _, face in cube_faces()])
    turn = Rotation.from_euler("xyz", angles, degrees=True).as_matrix()
    triangles: Array = (cube * np.array(size)) @ turn.T + np.array(center)
    return triangles


def ball(center: ArrayLike, radius: float) -> Array:
    """3,072 facets. Smooth normals would compare the renderers' ways of hiding their faults."""
    triangles = box((0, 0, 0), 1)
    for _ in range(4):
        a, b, c = triangles.swapaxes(0, 1)
        ab, bc, ca = (a + b) / 2, (b + c) / 2, (c + a) / 2
        quarters = [(a, ab, ca), (ab, b, bc), (ca, bc, c), (ab, bc, ca)]
        triangles = np.concatenate([np.stack(corners, axis=1) for corners in quarters])
    triangles *= radius / np.linalg.norm(triangles, axis=2, keepdims=True)
    triangles += np.array(center)
    return triangles


def linear_from_srgb(code: int) -> float:
    value = code / 255
    return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)


def voxel_meshes(voxels: Voxels) -> Iterator[Mesh]:
    """The faces that touch air, as one mesh for each colour."""
    cells = np.pad(voxels.cells, 1)
    origin = np.array(cells.shape) / 2 - 0.5
    for index, color in enumerate(voxels.palette, start=1):
        faces = []
        for axis, sign, face in cube_faces():
            exposed = (cells == index) & (np.roll(cells, -sign, axis) == 0)
            faces += [face + center for center in np.argwhere(exposed) - origin]
        red, green, blue = map(linear_from_srgb, color)
        yield Mesh(np.concatenate(faces) * voxels.size, Diffuse((red, green, blue)))
