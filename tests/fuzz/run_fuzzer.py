"""Runs one libFuzzer target. Arguments that this script does not know go to libFuzzer.

Seeds are the small files in the --seeds folders. The dictionary is every short string in the
parser's source. The corpus and what was found stay in the --work folder.
"""

import argparse
import gzip
import hashlib
import json
import os
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LARGEST_SEED = 16_384
# The extensions of a format's seeds, and its parser's sources.
FORMATS = {
    "vox": (".vox", "src/io/vox/*.cpp"),
    "schem": (".schem .schematic .litematic", "src/io/minecraft/[rm]*.cpp"),
    "json": (".json .chunks", "src/io/scene_file/*.?pp"),
    "gltf": (".gltf .glb", "src/io/gltf/*.cpp"),
    "obj": (".obj .mtl", "src/io/obj/*.cpp"),
    "image": (
        ".png .jpg .jpeg .webp .tga .bmp .gif .psd .pgm .ppm .hdr .pfm .exr",
        "src/io/[eht]*.cpp",
    ),
    "checkpoint": ("", "src/render/still/checkpoint.cpp"),
}
TEXT_FORMATS = ("json", "gltf", "obj")
CHANGED_BLANK = b'{"version": 1, "assets": [{"built_in": "blank", "changes": "a.chunks"}]}'
TRIANGLE = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nusemtl paint\nf 1/1 2/1 3/1\n"


def unpacked_glb(data: bytes) -> bytes:
    """Its JSON can change in length once no header gives that."""
    try:
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        document = json.loads(data[20:end])
        document["buffers"][0]["uri"] = "a.bin"
    except (struct.error, ValueError, LookupError, TypeError):
        return data
    return json.dumps(document, separators=(",", ":")).encode() + b"\0" + data[end + 8 :]


def seeds_of(file: Path) -> list[bytes]:
    data = file.read_bytes()
    if file.suffix == ".mtl":
        return [b"mtllib a.mtl\n" + TRIANGLE + b"\0" + data]
    if file.suffix == ".chunks":
        return [CHANGED_BLANK + b"\0" + data]
    if data.startswith(b"glTF"):
        return [data, unpacked_glb(data)]
    try:
        return [data, gzip.decompress(data)]
    except Exception:
        return [data]


def in_utf16(seed: bytes) -> list[bytes]:
    """A text seed in both byte orders, with its side file too if that is text."""
    text, _, side_file = seed.partition(b"\0")

    def encoded(data: bytes, encoding: str) -> bytes:
        try:
            return data if b"\0" in data else ("\ufeff" + data.decode("utf-8-sig")).encode(encoding)
        except UnicodeDecodeError:
            return data

    return [
        encoded(text, encoding) + b"\0\0" + encoded(side_file, encoding)
        for encoding in ("utf-16-le", "utf-16-be")
        if not seed.startswith((b"glTF", b"\xff\xfe", b"\xfe\xff"))
    ]


def write_dictionary(file: Path, sources: str) -> None:
    text = "".join(source.read_text() for source in ROOT.glob(sources))
    words = set(re.findall(r'"([\w.\-]{1,40})"', text))
    words |= {"3e38", "1e-38", "2147483647", "-2147483648", "65536", "a.png", "a.vox", "a.glb"}
    file.write_text("".join(f'"{word}"\n"\\"{word}\\":"\n' for word in sorted(words)))


def write_assets(folder: Path, seeds: list[Path]) -> None:
    """What inputs may name: one file of each of the tests' names, and a.vox and the like."""
    for file in seeds:
        for name in (file.name, "a" + file.suffix):
            if not (folder / name).exists():
                shutil.copyfile(file, folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=FORMATS)
    parser.add_argument("--seeds", nargs="+", type=Path, default=[])
    parser.add_argument("--work", type=Path, default=ROOT / "build-fuzz/work")
    options, rest = parser.parse_known_args()
    work, assets = options.work / options.format, options.work / "assets"
    for folder in (work / "corpus", assets):
        folder.mkdir(parents=True, exist_ok=True)

    extensions, sources = FORMATS[options.format]
    files = sorted(file for folder in options.seeds for file in folder.rglob("*.*"))
    files = [file for file in files if file.is_file() and file.stat().st_size <= LARGEST_SEED]
    write_assets(assets, files)
    for file in files:
        seeds = seeds_of(file) if file.suffix.lower() in extensions.split() else []
        if options.format in TEXT_FORMATS:
            seeds += [wide for seed in seeds for wide in in_utf16(seed)]
        for seed in seeds:
            (work / "corpus" / hashlib.sha1(seed).hexdigest()).write_bytes(seed[:LARGEST_SEED])
    write_dictionary(work / "dictionary", sources)

    program = "fuzz_checkpoints" if options.format == "checkpoint" else "fuzz_loaders"
    command = [ROOT / "build-fuzz" / program, work / "corpus", f"-dict={work}/dictionary"]
    command += [f"-artifact_prefix={work}/", "-print_final_stats=1", *rest]
    names = {"LUXEL_FUZZ_FORMAT": options.format, "LUXEL_FUZZ_ASSETS": str(assets)}
    sys.exit(subprocess.call(command, env={"TMPDIR": "/dev/shm", **os.environ, **names}))


if __name__ == "__main__":
    main()
