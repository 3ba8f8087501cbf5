"""The file formats that the renderers are fed and read through."""

import struct
from collections.abc import Sequence
from pathlib import Path

import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

from description import Array


def read_image(path: Path) -> Array:
    return np.array(mi.Bitmap(str(path)), dtype=np.float64)


def write_exr(path: Path, image: Array) -> None:
    mi.Bitmap(image.astype(np.float32)).write(str(path))


def write_png(path: Path, linear: Array) -> None:
    bitmap = mi.Bitmap(linear.clip(0, 1).astype(np.float32))
    bitmap.convert(component_format=mi.Struct.Type.UInt8, srgb_gamma=True).write(str(path))


def write_obj(path: Path, triangles: Array) -> None:
    lines = [f"v {x:.9g} {y:.9g} {z:.9g}" for x, y, z in triangles.reshape(-1, 3)]
    lines += [f"f {3 * n + 1} {3 * n + 2} {3 * n + 3}" for n in range(len(triangles))]
    path.write_text("\n".join(lines) + "\n")


def vox_chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
    return name + struct.pack("<2i", len(content), len(children)) + content + children


def vox_model(cells: NDArray[np.uint8], palette: Sequence[tuple[int, int, int]]) -> bytes:
    # The format has Z up: its (x, y, z) is our (x, -z, y).
    cells = cells[:, :, ::-1].swapaxes(1, 2)
    filled = np.column_stack([np.argwhere(cells), cells[cells > 0]]).astype(np.uint8)
    colors = b"".join(bytes([*color, 255]) for color in palette)
    return (
        vox_chunk(b"SIZE", struct.pack("<3i", *cells.shape))
        + vox_chunk(b"XYZI", struct.pack("<i", len(filled)) + filled.tobytes())
        + vox_chunk(b"RGBA", colors.ljust(4 * 256, b"\0"))
    )


def write_vox(path: Path, chunks: bytes) -> None:
    path.write_bytes(b"VOX " + struct.pack("<i", 150) + vox_chunk(b"MAIN", b"", chunks))
