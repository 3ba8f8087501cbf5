"""The scenes that are compared."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from description import Array, Camera, Diffuse, Glass, Mesh, Metal, Models, Scene, Triple, Voxels
from shapes import ball, box, quad

BLACK = (0, 0, 0)
WHITE = (1, 1, 1)
BRASS = (0.95, 0.8, 0.55)
PLASTER = Diffuse((0.75, 0.72, 0.68))
ROOM_CAMERA = Camera(eye=(0, 0, 3.7), look_at=(0, 0, 0))


def room() -> tuple[Mesh, ...]:
    """Two metres on a side, about the origin, and open towards +Z."""
    x, y, z = np.eye(3)
    return (
        Mesh(np.concatenate([quad(-y, z, x), quad(y, x, z), quad(-z, x, y)]), PLASTER),
        Mesh(quad(-x, y, z), Diffuse((0.6, 0.06, 0.05))),
        Mesh(quad(x, z, y), Diffuse((0.12, 0.45, 0.1))),
    )


def ceiling_lamp(side: float, emission: Triple) -> Mesh:
    panel = quad((0, 0.98, 0), (side / 2, 0, 0), (0, 0, side / 2))
    return Mesh(panel, Diffuse(PLASTER.albedo, emission))


def sky_image() -> Array:
    """A gradient, a small sun and a red glow, without symmetry that could hide a wrong axis."""
    down, across = np.mgrid[0:32, 0:64] + 0.5
    sky: Array = (0.9 - down[..., None] / 40) * np.array([0.45, 0.65, 1.0])
    sky += np.exp(-((across - 22) ** 2 + (down - 14) ** 2) / 20)[..., None] * (1.5, 0.4, 0.1)
    sky[8, 50:52] = (190, 170, 130)
    return sky


def cornell_box() -> Scene:
    blocks = [
        box((-0.35, -0.4, -0.3), (0.6, 1.2, 0.6), (0, 18, 0)),
        box((0.35, -0.7, 0.35), 0.6, (0, -17, 0)),
    ]
    lamp = ceiling_lamp(0.5, (18, 14, 8))
    return Scene(ROOM_CAMERA, (*room(), Mesh(np.concatenate(blocks), PLASTER), lamp))


def voxels_under_sky() -> Scene:
    """A colonnade, a stepped pyramid and a ragged tree."""
    grass, stone, brick, leaves = 1, 2, 3, 4
    palette = ((120, 160, 90), (225, 220, 205), (200, 90, 60), (50, 140, 70))
    cells = np.zeros((40, 16, 36), dtype=np.uint8)
    cells[:, 0] = grass
    cells[3:20:4, 1:10, 3:16:6] = stone
    cells[2:21, 10, 2:17] = brick
    for step in range(7):
        cells[23 + step : 38 - step, 1 + step, 15 + step : 32 - step] = stone
    cells[6:15, 6:14, 23:32] = leaves * (np.random.default_rng(1).random((9, 8, 9)) < 0.3)
    cells[10, 1:9, 27] = brick
    camera = Camera(eye=(1.3, 1.2, 3.1), look_at=(-0.1, -0.3, 0), fov=52)
    return Scene(camera, voxels=Voxels(cells, palette, size=0.1), sky=sky_image())


def metal_plates() -> Scene:
    """Flat plates seen along their normal, with lamps just out of view to light them at a slant."""
    plates = [
        Mesh(
            quad((column - 1.5, row - 1.5, 0), (0.5, 0, 0), (0, 0.5, 0)),
            Metal(color, roughness, seen_head_on=True),
        )
        for (column, roughness), (row, color) in product(
            enumerate((0.25, 0.5, 0.75, 1.0)), enumerate((WHITE, BRASS) * 2)
        )
    ]
    lamps = [
        Mesh(quad((-2.6, 0.5, 3), (0, 0.5, 0), (0.4, 0, 0.3)), Diffuse(BLACK, (20, 16, 12))),
        Mesh(quad((1, -2.5, 0.8), (0, 0.2, 0.3), (0.4, 0, 0)), Diffuse(BLACK, (4, 8, 12))),
    ]
    camera = Camera(eye=(0, 0, 6), look_at=(0, 0, 0), height=4)
    return Scene(camera, (*plates, *lamps), sky=sky_image())


def metal_ball(roughness: float, models: Models) -> Scene:
    """Fills most of the picture, so that the bias is mostly the metal's."""
    floor = Mesh(quad((0, -1, 0), (0, 0, 3), (3, 0, 0)), PLASTER)
    metal = Mesh(ball((0, 0.01, 0), 1), Metal(BRASS, roughness))
    camera = Camera(eye=(0, 1, 3), look_at=(0, 0, 0), fov=36)
    return Scene(camera, (floor, metal), sky=sky_image(), models=models)


def solid_glass() -> Scene:
    """Caustics, and total internal reflection in the cube."""
    glass = (
        Mesh(ball((0.45, -0.5, 0.35), 0.45), Glass(1.5)),
        Mesh(box((-0.42, -0.25, 0), 0.65, (25, 35, 10)), Glass(1.8)),
    )
    return Scene(ROOM_CAMERA, (*room(), *glass, ceiling_lamp(1.2, (4, 3.6, 3))))


def many_emitters() -> Scene:
    """1,000 small cubes at any angle, in 8 groups whose radiances span a factor of 30."""
    random = np.random.default_rng(2)
    lamps = []
    for radiance in np.geomspace(1, 30, 8):
        centers = random.uniform((-0.9, 0.2, -0.9), 0.9, (125, 3))
        cubes = [box(center, 0.025, random.uniform(0, 90, 3)) for center in centers]
        red, green, blue = radiance * random.uniform(0.2, 1, 3)
        lamps.append(Mesh(np.concatenate(cubes), Diffuse((0.5, 0.5, 0.5), (red, green, blue))))
    block = Mesh(box((0.1, -0.6, 0), 0.8, (0, 30, 0)), PLASTER)
    # It sees few of the lamps, whose own sparkle would drown the light that they cast.
    camera = Camera(eye=(0, 0.1, 2.6), look_at=(0, -0.65, 0))
    return Scene(camera, (*room(), block, *lamps))


SCENES: dict[str, Callable[[], Scene]] = {
    "cornell-box": cornell_box,
    "voxels-under-sky": voxels_under_sky,
    "solid-glass": solid_glass,
    "many-emitters": many_emitters,
    "metal-plates": metal_plates,
    "metal-ball-0.15": partial(metal_ball, 0.15, Models.NEAR),
    "metal-ball-0.6": partial(metal_ball, 0.6, Models.DIFFERENT),
}
