"""Lights a scene at night: a white cube in the middle of each 64th of its bounds."""

import itertools
import struct
from pathlib import Path

import numpy as np

from description import Array
from files import vox_chunk, vox_model, write_vox
from parts import Part
from shapes import box

ACROSS = 4
SHARE_OF_DIAGONAL = 0.01
# The most that a .vox file can give.
RADIANCE = 32


def centers(bounds: Array) -> Array:
    shares = (np.array(list(itertools.product(range(ACROSS), repeat=3))) + 0.5) / ACROSS
    return np.array(bounds[0] + shares * (bounds[1] - bounds[0]))


def side(bounds: Array) -> float:
    return SHARE_OF_DIAGONAL * float(np.linalg.norm(bounds[1] - bounds[0]))


def triangle_lamps(bounds: Array) -> Part:
    corners = np.concatenate([box(center, side(bounds)) for center in centers(bounds)])
    positions = corners.reshape(-1, 3).astype(np.float32)
    triangles = np.arange(len(positions), dtype=np.uint32).reshape(-1, 3)
    return Part(positions, triangles, np.ones(3, np.float32), np.full(3, RADIANCE, np.float32))


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def vox_dict(**items: str) -> bytes:
    texts = (text.encode() for item in items.items() for text in item)
    return words(len(items)) + b"".join(words(len(text)) + text for text in texts)


def write_voxel_lamps(path: Path, bounds: Array) -> None:
    def transform(node: int, child: int, **frame: str) -> bytes:
        return vox_chunk(b"nTRN", words(node, 0, child, -1, -1, 1) + vox_dict(**frame))

    places = centers(bounds).round().astype(int)
    nodes = range(3, 3 + len(places))
    chunks = [
        vox_model(np.ones([round(side(bounds))] * 3, np.uint8), ((255, 255, 255),)),
        transform(0, 1),
        vox_chunk(b"nGRP", words(1, 0, len(nodes), *nodes)),
        vox_chunk(b"nSHP", words(2, 0, 1, 0, 0)),
        *(transform(node, 2, _t=f"{x} {-z} {y}") for node, (x, y, z) in zip(nodes, places)),
        vox_chunk(b"MATL", words(1) + vox_dict(_type="_emit", _emit="1", _flux="4")),
    ]
    write_vox(path, b"".join(chunks))
