"""A scene's surfaces in the form that every renderer is given."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from shapes import linear_from_srgb

Floats = NDArray[np.float32]
Indices = NDArray[np.uint32]


@dataclass(frozen=True)
class Part:
    """Flat, opaque, Lambertian triangles of one material. One that emits is a closed surface."""

    positions: Floats
    triangles: Indices
    albedo: Floats
    emission: Floats
    uvs: Floats | None = None
    """From the texture's top left corner."""
    texture: Path | None = None
    """An sRGB picture that repeats, in place of `albedo`."""

    @property
    def power(self) -> float:
        a, b, c = self.positions[self.triangles.T]
        return float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() * self.emission.mean())


def joined(parts: Sequence[Part]) -> tuple[Floats, Indices]:
    starts = np.cumsum([0, *(len(part.positions) for part in parts)])
    triangles = np.concatenate([part.triangles + start for part, start in zip(parts, starts)])
    return np.concatenate([part.positions for part in parts]), triangles.astype(np.uint32)


def tinted(texels: NDArray[np.uint8], tint: Floats) -> Image.Image:
    linear = [linear_from_srgb(code) for code in range(256)]
    table = np.interp(np.outer(tint, linear), linear, np.arange(256)).round()
    return Image.fromarray(texels[..., :3]).point(table.astype(int).ravel().tolist())


def export_parts(exporter: Path, scene: Path, folder: Path) -> list[Part]:
    """Reads `scene` as Luxel does. Its textures are written to `folder`."""
    stream = memoryview(subprocess.check_output([exporter, scene]))
    arrays = []
    while stream:
        end = 8 + int.from_bytes(stream[:8], "little")
        arrays.append(stream[8:end])
        stream = stream[end:]

    parts: list[Part] = []
    for colors, positions, triangles, uvs, size, texels in zip(*[iter(arrays)] * 6):
        albedo, emission = np.frombuffer(colors, np.float32).reshape(2, 3)
        texture = folder / f"texture{len(parts)}.png"
        if texels:
            rgba = np.frombuffer(texels, np.uint8).reshape(*np.frombuffer(size, np.uint32), 4)
            tinted(rgba, albedo).save(texture, compress_level=0)
        parts.append(
            Part(
                np.frombuffer(positions, np.float32).reshape(-1, 3),
                np.frombuffer(triangles, np.uint32).reshape(-1, 3),
                albedo,
                emission,
                np.frombuffer(uvs, np.float32).reshape(-1, 2) if texels else None,
                texture if texels else None,
            )
        )
    return parts


def write_gltf(path: Path, parts: Sequence[Part]) -> None:
    """The parts' textures must lie beside `path`."""
    lists: dict[str, list[object]] = {}
    data = bytearray()

    def add(kind: str, **item: object) -> int:
        lists.setdefault(kind, []).append(item)
        return len(lists[kind]) - 1

    def accessor(array: Floats | Indices, shape: str) -> int:
        view = add("bufferViews", buffer=0, byteOffset=len(data), byteLength=array.nbytes)
        data.extend(array.tobytes())
        component = 5126 if array.dtype == np.float32 else 5125
        return add(
            "accessors", bufferView=view, componentType=component, count=len(array), type=shape
        )

    primitives = []
    for part in parts:
        attributes = {"POSITION": accessor(part.positions, "VEC3")}
        color: dict[str, object] = {"baseColorFactor": [*part.albedo.tolist(), 1]}
        if part.uvs is not None and part.texture is not None:
            attributes["TEXCOORD_0"] = accessor(part.uvs, "VEC2")
            texture = add("textures", source=add("images", uri=part.texture.name))
            color = {"baseColorTexture": {"index": texture}}
        material = add(
            "materials",
            pbrMetallicRoughness=color | {"metallicFactor": 0},
            emissiveFactor=part.emission.tolist(),
            doubleSided=not part.emission.any(),
            extensions={"KHR_materials_specular": {"specularFactor": 0}},
        )
        indices = accessor(part.triangles.ravel(), "SCALAR")
        primitives.append({"attributes": attributes, "indices": indices, "material": material})
    add("scenes", nodes=[add("nodes", mesh=add("meshes", primitives=primitives))])
    add("buffers", uri=path.with_suffix(".bin").name, byteLength=len(data))
    path.with_suffix(".bin").write_bytes(data)
    header = {"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_specular"]}
    path.write_text(json.dumps(header | lists))
