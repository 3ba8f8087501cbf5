"""Writes meshes, instances, textures and scene files with about `count` of the thing named."""

import base64
import json
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Json = dict[str, Any]


def sheet(count: int) -> dict[str, NDArray[Any]]:
    """A wavy square of `count` triangles, by glTF's names for its arrays."""
    side = round((count / 2) ** 0.5) + 1
    z, x = np.divmod(np.arange(side * side), side)
    normals = np.stack([-np.cos(x / 3), np.full(x.shape, 3), -np.cos(z / 3)], 1)
    corners = np.flatnonzero((x < side - 1) & (z < side - 1))
    return {
        "POSITION": np.stack([x, np.sin(x / 3) + np.sin(z / 3), z], 1).astype("<f4"),
        "NORMAL": (normals / np.linalg.norm(normals, axis=1, keepdims=True)).astype("<f4"),
        "TEXCOORD_0": (np.stack([x, z], 1) / side).astype("<f4"),
        "indices": (corners[:, None] + [0, side, 1, 1, side, side + 1]).astype("<u4").ravel(),
    }


def png(side: int) -> bytes:
    """As hard to compress as a photograph: small random steps under Paeth's filter."""
    rows = np.random.default_rng(1).integers(-3, 4, (side, 1 + 3 * side)).astype(np.uint8)
    rows[:, 0] = 4
    header = struct.pack(">II5B", side, side, 8, 2, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes(), 1), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def write_gltf(file: Path, triangles: int, materials: list[Json], **members: list[Json]) -> Path:
    """Mesh n is the one sheet in material n. A .gltf file holds its buffer in a data URI."""
    arrays = sheet(triangles)
    data, views, accessors = b"", [], []
    for index, values in enumerate(arrays.values()):
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": values.nbytes})
        kind, shape = (5125, "SCALAR") if values.ndim == 1 else (5126, f"VEC{values.shape[1]}")
        accessors.append(
            {"bufferView": index, "componentType": kind, "type": shape, "count": len(values)}
        )
        data += values.tobytes()
    positions = arrays["POSITION"]
    accessors[0] |= {"min": positions.min(0).tolist(), "max": positions.max(0).tolist()}
    surface = {"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3}
    document: Json = {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(data)}],
        "bufferViews": views,
        "accessors": accessors,
        "materials": materials,
        "meshes": [{"primitives": [surface | {"material": n}]} for n in range(len(materials))],
        "nodes": [{"mesh": 0}],
        **members,
    }
    document["scenes"] = [{"nodes": list(range(len(document["nodes"])))}]
    if file.suffix == ".gltf":
        prefix = "data:application/octet-stream;base64,"
        document["buffers"][0]["uri"] = prefix + base64.b64encode(data).decode()
        file.write_text(json.dumps(document))
        return file
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    file.write_bytes(header + text + struct.pack("<I4s", len(data), b"BIN\0") + data)
    return file


def places(count: int) -> list[Json]:
    side = round(count**0.5)
    return [{"translation": [12 * (n % side), 0, 12 * (n // side)]} for n in range(count)]


def glb(folder: Path, count: int) -> Path:
    return write_gltf(folder / "sheet.glb", count, [{}])


def gltf(folder: Path, count: int) -> Path:
    return write_gltf(folder / "sheet.gltf", count, [{}])


def without_tangents(folder: Path, count: int) -> Path:
    (folder / "map.png").write_bytes(png(4))
    return write_gltf(
        folder / "sheet.glb",
        count,
        [{"normalTexture": {"index": 0}}],
        textures=[{"source": 0}],
        images=[{"uri": "map.png"}],
    )


def obj(folder: Path, count: int) -> Path:
    arrays = sheet(count)
    arrays["indices"] = (arrays["indices"] + 1).repeat(3).reshape(-1, 9)
    lines = ["v %f %f %f\n", "vn %.4f %.4f %.4f\n", "vt %f %f\n", "f" + " %d/%d/%d" * 3 + "\n"]
    file = folder / "sheet.obj"
    with file.open("w") as text:
        for line, values in zip(lines, arrays.values()):
            text.write(line * len(values) % tuple(values.ravel().tolist()))
    return file


def instances(folder: Path, count: int) -> Path:
    nodes = [place | {"mesh": 0} for place in places(count)]
    return write_gltf(folder / "instances.glb", 200, [{}], nodes=nodes)


def textures(folder: Path, count: int) -> Path:
    image = png(1024)
    for n in range(count):
        (folder / f"{n}.png").write_bytes(image)
    return write_gltf(
        folder / "textures.glb",
        200,
        [{"pbrMetallicRoughness": {"baseColorTexture": {"index": n}}} for n in range(count)],
        nodes=[place | {"mesh": n} for n, place in enumerate(places(count))],
        textures=[{"source": n} for n in range(count)],
        images=[{"uri": f"{n}.png"} for n in range(count)],
    )


def objects(folder: Path, count: int) -> Path:
    """Each has a name and a material of its own, and the timeline moves it by that name."""
    mesh = glb(folder, 200).name
    assets = [
        place | {"file": mesh, "name": f"object {n}", "materials": {"0": {"roughness": n / count}}}
        for n, place in enumerate(places(count))
    ]
    motions = [
        {"asset": f"object {n}", "keys": [place | {"time": 1}]}
        for n, place in enumerate(places(count))
    ]
    file = folder / "objects.json"
    file.write_text(json.dumps({"version": 1, "assets": assets, "timeline": {"motions": motions}}))
    return file
