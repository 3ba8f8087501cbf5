"""Writes rolling hills of about `count` voxels in each voxel format."""

import gzip
import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BLOCKS = ["air", "stone", "dirt", "grass_block", "sand", "gravel", "oak_planks", "glowstone"]
LEGACY_IDS = np.array([0, 1, 3, 2, 12, 13, 5, 89], np.uint8)
LAMP = len(BLOCKS) - 1
HEIGHT = 64
MODEL_SIDE = 256


def hills(count: int) -> NDArray[np.uint8]:
    """Indices into BLOCKS by y, z and x. Half are air, and none is a lamp."""
    side = round((2 * count / HEIGHT) ** 0.5)
    waves = np.sin(np.arange(side) / 9)
    ground = HEIGHT / 2 + 20 * np.outer(waves, waves)
    cells = np.random.default_rng(1).integers(1, LAMP, (HEIGHT, side, side), np.uint8)
    cells[np.arange(HEIGHT)[:, None, None] >= ground] = 0
    return cells


def ints(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def vox_dict(**entries: str) -> bytes:
    texts = [text.encode() for entry in entries.items() for text in entry]
    return ints(len(entries)) + b"".join(ints(len(text)) + text for text in texts)


def chunk(name: str, content: bytes) -> bytes:
    return name.encode() + ints(len(content), 0) + content


def write_vox(file: Path, cells: NDArray[np.uint8]) -> Path:
    starts = range(0, cells.shape[1], MODEL_SIDE)
    places = [(x, y) for y in starts for x in starts]
    chunks = [
        chunk("nTRN", ints(0, 0, 1, -1, -1, 1, 0)),
        chunk("nGRP", ints(1, 0, len(places), *range(2, 2 + 2 * len(places), 2))),
        chunk("MATL", ints(LAMP) + vox_dict(_type="_emit", _emit="1")),
    ]
    for model, (x, y) in enumerate(places):
        part = cells[:, y : y + MODEL_SIDE, x : x + MODEL_SIDE]
        voxels = np.stack([*np.nonzero(part)[::-1], part[part > 0]], 1).astype(np.uint8)
        node = 2 + 2 * model
        chunks += [
            chunk("SIZE", ints(MODEL_SIDE, MODEL_SIDE, HEIGHT)),
            chunk("XYZI", ints(len(voxels)) + voxels.tobytes()),
            chunk("nTRN", ints(node, 0, node + 1, -1, -1, 1) + vox_dict(_t=f"{x} {y} 0")),
            chunk("nSHP", ints(node + 1, 0, 1, model, 0)),
        ]
    body = b"".join(chunks)
    file.write_bytes(b"VOX " + ints(150) + b"MAIN" + ints(0, len(body)) + body)
    return file


def vox(folder: Path, count: int) -> Path:
    return write_vox(folder / "hills.vox", hills(count))


def lamps(folder: Path, count: int) -> Path:
    """`count` glowing voxels, no two of which touch."""
    side = 2 * round(count**0.5)
    cells = np.zeros((2, side, side), np.uint8)
    cells[0] = 1
    cells[1, ::2, ::2] = LAMP
    return write_vox(folder / "lamps.vox", cells)


# A tag is its type's number and its payload.
Tag = tuple[int, bytes]


def number(value: int) -> Tag:
    return 3, struct.pack(">i", value)


def text(value: str) -> Tag:
    return 8, struct.pack(">H", len(value)) + value.encode()


def byte_array(values: NDArray[np.uint8]) -> Tag:
    return 7, struct.pack(">i", values.size) + values.tobytes()


def compound(**members: Tag) -> Tag:
    named = [bytes([kind]) + text(name)[1] + payload for name, (kind, payload) in members.items()]
    return 10, b"".join(named) + b"\0"


def write_nbt(file: Path, **members: Tag) -> Path:
    file.write_bytes(gzip.compress(b"\x0a\0\0" + compound(**members)[1], 1))
    return file


def sides(cells: NDArray[np.uint8]) -> dict[str, Tag]:
    return dict(zip(["Height", "Length", "Width"], map(number, cells.shape)))


def schem(folder: Path, count: int) -> Path:
    cells = hills(count)
    return write_nbt(
        folder / "hills.schem",
        Version=number(2),
        Palette=compound(**{name: number(index) for index, name in enumerate(BLOCKS)}),
        BlockData=byte_array(cells),
        **sides(cells),
    )


def schematic(folder: Path, count: int) -> Path:
    cells = hills(count)
    return write_nbt(
        folder / "hills.schematic",
        Blocks=byte_array(LEGACY_IDS[cells]),
        Data=byte_array(np.zeros_like(cells)),
        **sides(cells),
    )


def litematic(folder: Path, count: int) -> Path:
    cells = hills(count)
    bits = np.unpackbits(cells.reshape(-1, 1), 1, LAMP.bit_length(), "little")
    words = np.packbits(bits, bitorder="little").view("<u8").astype(">u8")
    palette = b"".join(compound(Name=text(name))[1] for name in BLOCKS)
    region = compound(
        Position=compound(**dict.fromkeys("xyz", number(0))),
        Size=compound(**dict(zip("yzx", map(number, cells.shape)))),
        BlockStatePalette=(9, struct.pack(">bi", 10, len(BLOCKS)) + palette),
        BlockStates=(12, struct.pack(">i", len(words)) + words.tobytes()),
    )
    return write_nbt(folder / "hills.litematic", Regions=compound(hills=region))
