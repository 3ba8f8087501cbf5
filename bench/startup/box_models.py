"""Small .vox models: 5 to 12 random boxes within 40 cells on a side."""

import itertools
import random
import struct
from pathlib import Path

SIDE = 40
# Each model has this chance of each of them, as palette entries 1 to 3.
SPECIAL_CHANCE = 0.35
SPECIAL_MATERIALS = (
    {"_type": "_metal", "_metal": "1", "_rough": "0.3"},
    {"_type": "_glass", "_trans": "0.9", "_ior": "0.5", "_rough": "0.1"},
    {"_type": "_emit", "_emit": "0.5", "_flux": "1"},
)


def chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
    return name + struct.pack("<2i", len(content), len(children)) + content + children


def material_chunk(entry: int, fields: dict[str, str]) -> bytes:
    texts = (struct.pack("<i", len(text)) + text.encode() for text in sum(fields.items(), ()))
    return chunk(b"MATL", struct.pack("<2i", entry, len(fields)) + b"".join(texts))


def model(seed: int) -> bytes:
    chance = random.Random(seed)
    specials = {
        entry: fields
        for entry, fields in enumerate(SPECIAL_MATERIALS, 1)
        if chance.random() < SPECIAL_CHANCE
    }
    plain = chance.sample(range(4, 256), chance.randint(5, 12) - len(specials))
    cells: dict[tuple[int, ...], int] = {}
    for entry in [*plain, *specials]:
        starts = (chance.randrange(SIDE - 2) for _ in range(3))
        spans = [range(start, min(start + chance.randint(2, 16), SIDE)) for start in starts]
        cells.update(dict.fromkeys(itertools.product(*spans), entry))
    voxels = b"".join(bytes((*cell, entry)) for cell, entry in cells.items())
    chunks = [
        chunk(b"SIZE", struct.pack("<3i", SIDE, SIDE, SIDE)),
        chunk(b"XYZI", struct.pack("<i", len(cells)) + voxels),
        chunk(b"RGBA", b"".join(chance.randbytes(3) + b"\xff" for _ in range(256))),
        *itertools.starmap(material_chunk, specials.items()),
    ]
    return b"VOX " + struct.pack("<i", 150) + chunk(b"MAIN", b"", b"".join(chunks))


def write_models(folder: Path, count: int) -> list[Path]:
    files = [folder / f"{seed:05}.vox" for seed in range(count)]
    for seed, file in enumerate(files):
        file.write_bytes(model(seed))
    return files
