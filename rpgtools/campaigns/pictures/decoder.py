"""The only code that opens a picture. `preparing` runs this file as a process of its own.

It takes a `Job` as its argument and the file as its input. It writes a line of JSON, with either a
`fault` or the picture's measures, and then the picture and its thumbnail. It imports nothing of
the site's, so that it starts quickly.
"""

import io
import json
import math
import os
import sys
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from PIL import ExifTags, Image, ImageCms

BAND = 2_000_000  # pixels that are converted at a time
PIXELS_ONLY = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}  # WebP's chunks that hold no metadata
HEIF_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True)
class Job:
    most_pixels: int
    most_side: int
    side: int  # the longer one, once it is scaled down
    size: int
    thumbnail_side: int
    thumbnail_size: int
    crop: tuple[int, int, int] | None  # as `Picture` has it


class Fault(Exception):
    """`preparing.FAULTS` has the sentence for each."""


def answer(file: IO[bytes], job: Job) -> bytes:
    try:
        picture, data = _stored(file, job)
    except Fault as fault:
        return _line(fault=str(fault))
    thumbnail, _ = _encoded(_thumbnail(picture, job), job.thumbnail_size)
    return _line(width=picture.width, height=picture.height, size=len(data)) + data + thumbnail


def _line(**facts: Any) -> bytes:
    return json.dumps(facts).encode() + b"\n"


def _stored(file: IO[bytes], job: Job) -> tuple[Image.Image, bytes]:
    head = file.read(job.size + 1)
    file.seek(0)
    kind = _kind(head)
    try:
        with _opened(file, kind, job) as source:
            as_it_is = len(head) <= job.size and max(source.size) <= job.side and _is_bare(head)
            picture = _tidied(source, job.side)
    except Fault:
        raise
    except Image.DecompressionBombError:
        raise Fault("pixels") from None
    except MemoryError:
        raise Fault("effort") from None
    except Exception:  # Pillow's readers raise many kinds
        raise Fault("damaged") from None
    if as_it_is:  # so that a new crop, or a trip through an archive, costs it no quality
        return picture, head
    data, picture = _encoded(picture, job.size)
    return picture, data


def _kind(head: bytes) -> str:
    """From its first bytes, which tell a picture that is cut short from a file that is none."""
    if head.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if head.startswith(b"\x89PNG"):
        return "PNG"
    if head.startswith((b"GIF87a", b"GIF89a")):
        return "GIF"
    if head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        return "WEBP"
    if head[4:8] == b"ftyp" and head[8:12] in HEIF_BRANDS:
        return "HEIF"
    raise Fault("kind" if head else "empty")


def _opened(file: IO[bytes], kind: str, job: Job) -> Image.Image:
    """Only its header is read so far."""
    if kind == "HEIF":
        from pillow_heif import register_heif_opener

        register_heif_opener(
            decode_threads=1, thumbnails=False, depth_images=False, aux_images=False
        )
    source = Image.open(file, formats=[kind])
    if source.width * source.height > job.most_pixels or max(source.size) > job.most_side:
        raise Fault("pixels")
    return source


def _is_bare(data: bytes) -> bool:
    """Whether this is a still WebP with nothing in it but its pixels."""
    if data[:4] != b"RIFF" or int.from_bytes(data[4:8], "little") != len(data) - 8:
        return False
    place, left = 12, set(PIXELS_ONLY)
    while place < len(data) and (name := data[place : place + 4]) in left:
        left.remove(name)
        length = int.from_bytes(data[place + 4 : place + 8], "little")
        place += 8 + length + length % 2
    return place == len(data)


def _tidied(source: Image.Image, side: int) -> Image.Image:
    """Scaled down, upright, in sRGB, and with no metadata. Of an animation, the first frame."""
    size = _scaled(source.size, side / max(source.size))
    source.draft(None, size)  # a JPEG can be read at a half, a quarter or an eighth
    source.load()
    picture = _reduced(source, max(1, max(source.size) // side))
    picture = _in_srgb(picture.resize(size, Image.Resampling.LANCZOS), source.info)
    with suppress(Exception):  # damaged EXIF data is no reason to refuse the picture
        picture = picture.transpose(UPRIGHT[source.getexif()[ExifTags.Base.Orientation]])
    picture.info = {}
    return picture


def _scaled(size: tuple[int, int], scale: float) -> tuple[int, int]:
    width, height = (max(1, round(length * min(1, scale))) for length in size)
    return width, height


def _reduced(source: Image.Image, factor: int) -> Image.Image:
    """With 8 bits a channel. It goes in bands, since each conversion makes a copy."""
    grey = source.mode in ("1", "L", "LA", "I", "I;16")
    mode = "L" if grey else "CMYK" if source.mode == "CMYK" else "RGB"
    mode += "A" if source.has_transparency_data else ""
    width, height = source.size
    picture = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    rows = factor * max(1, BAND // (width * factor))
    for top in range(0, height, rows):
        band = source.crop((0, top, width, min(height, top + rows)))
        if band.mode in ("I", "I;16"):  # converting alone would clip it to white
            band = band.convert("I").point(lambda value: value / 257).convert("L")
            band.info = {}
        picture.paste(band.convert(mode).reduce(factor), (0, top // factor))
    return picture


def _in_srgb(picture: Image.Image, info: dict[Any, Any]) -> Image.Image:
    alpha = picture.getchannel("A") if picture.mode.endswith("A") else None
    colours = picture.convert(picture.mode.removesuffix("A"))
    if profile := info.get("icc_profile"):
        # As a browser does, pass over a profile that is damaged or is for other channels.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            changed = ImageCms.profileToProfile(
                colours,
                io.BytesIO(profile),
                srgb,
                outputMode="RGB",
                flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )
            colours = changed or colours
    colours = colours.convert("RGB")
    if alpha:
        colours.putalpha(alpha)
    return colours


def _thumbnail(picture: Image.Image, job: Job) -> Image.Image:
    if job.crop is None:
        size = _scaled(picture.size, job.thumbnail_side / max(picture.size))
        return picture.resize(size, Image.Resampling.LANCZOS)
    zoom, across, down = (percent / 100 for percent in job.crop)
    side = max(1, round(min(picture.size) / zoom))
    left, top = round((picture.width - side) * across), round((picture.height - side) * down)
    square = picture.crop((left, top, left + side, top + side))
    return square.resize((min(side, job.thumbnail_side),) * 2, Image.Resampling.LANCZOS)


def _encoded(picture: Image.Image, most: int) -> tuple[bytes, Image.Image]:
    """As WebP of so many bytes at most, and the picture at the size that this took."""
    quality = 82
    while True:
        file = io.BytesIO()
        picture.save(file, "WEBP", quality=quality, method=3)
        if file.tell() <= most:
            return file.getvalue(), picture
        if quality < 82 or file.tell() > 1.4 * most:
            size = _scaled(picture.size, 0.95 * math.sqrt(most / file.tell()))
            picture = picture.resize(size, Image.Resampling.LANCZOS)
        quality = 68


def main() -> None:
    with suppress(AttributeError, OSError):  # where the system allows it, play comes first
        os.nice(10)
        Path("/proc/self/oom_score_adj").write_text("1000")
    warnings.simplefilter("ignore")
    job = Job(**json.loads(sys.argv[1]))
    Image.MAX_IMAGE_PIXELS = job.most_pixels
    sys.stdout.buffer.write(answer(sys.stdin.buffer, job))


if __name__ == "__main__":
    main()
