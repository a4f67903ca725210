"""Peak memory of a process that converts a 24-megapixel photo, beside one that converts an icon.

python -m benchmarks.photo_memory [FILE...]

Without files it makes a photo in each format. It needs Linux, whose /proc records the peak.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import pillow_heif
from PIL import Image, ImageChops, ImageDraw

import generator

SIZE = (6000, 4000)
FORMATS: dict[str, dict[str, object]] = {
    "jpg": {},
    "png": {"compress_level": 1},
    "tiff": {"compression": "tiff_lzw"},
    "webp": {"method": 0},
    "avif": {"speed": 10},
    "heic": {"quality": 30, "enc_params": {"preset": "ultrafast"}},
}
CONVERT = """
import pathlib, re, sys, generator, solver
solver.warm_up()
assert generator.convert(pathlib.Path(sys.argv[1]).read_bytes()).candidates
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def peak_megabytes(path: Path) -> float:
    return int(subprocess.check_output([sys.executable, "-c", CONVERT, path])) * 1024 / 1e6


def make_photos(folder: Path) -> list[Path]:
    """A tree on unevenly lit paper."""
    pillow_heif.register_heif_opener()
    light = Image.linear_gradient("L").point(lambda grey: 255 - grey // 4).resize(SIZE)
    photo = Image.new("RGB", SIZE, "ivory")
    tree = [(30, 3), (44, 28), (33, 28), (33, 37), (27, 37), (27, 28), (16, 28)]
    ImageDraw.Draw(photo).polygon([(x * 100, y * 100) for x, y in tree], "darkgreen")
    photo = ImageChops.multiply(photo, light.convert("RGB"))
    paths = [folder / f"photo.{suffix}" for suffix in FORMATS]
    for path, options in zip(paths, FORMATS.values(), strict=True):
        photo.save(path, None, **options)
    return paths


def main() -> None:
    icon = peak_megabytes(generator.starter_packs()[0].pictures[0].path)
    print(f"{'an icon':20} {icon:4.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        for path in [Path(name) for name in sys.argv[1:]] or make_photos(Path(folder)):
            peak = peak_megabytes(path)
            print(f"{path.name:20} {peak:4.0f} MB, {peak / icon:.1f} times as much", flush=True)


if __name__ == "__main__":
    main()
