"""Picture files for tests, and what is in them."""

import io
import random

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pillow_heif import register_heif_opener

from characters import portraits
from characters.models import Character
from rpgtools.campaigns.models import Picture

register_heif_opener()

COLOURS = {
    "red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255), "yellow": (255, 255, 0),
    "white": (255, 255, 255), "grey": (128, 128, 128), "black": (0, 0, 0),
}  # fmt: skip
QUARTERS = ["red", "green", "blue", "yellow"]  # in reading order


def quartered(width=120, height=80):
    image = Image.new("RGB", (2, 2))
    image.putdata([COLOURS[name] for name in QUARTERS])
    return image.resize((width, height), Image.Resampling.NEAREST)


def noise(side):
    """It hardly compresses."""
    return Image.frombytes("RGB", (side, side), random.Random(0).randbytes(3 * side * side))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour):
    return saved(Image.new("RGB", (40, 40), COLOURS[colour]))


def opened(data):
    return Image.open(io.BytesIO(data))


def quarters(data):
    """The nearest named colour in the middle of each quarter."""
    image = opened(data).convert("RGB")
    spots = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
    return [_nearest(image.getpixel(spot)) for spot in spots]


def _nearest(pixel):
    return min(COLOURS, key=lambda n: sum((a - b) ** 2 for a, b in zip(COLOURS[n], pixel)))  # noqa: B905


def upload(data, name="me.jpg"):
    return SimpleUploadedFile(name, data)


def portray(character, colour="red", column=portraits.TRUE_FACE):
    """Give them a portrait, without waiting for a decoder. Returns its thumbnail's address."""
    data = saved(opened(plain(colour)), "WEBP")
    picture = Picture(width=40, height=40, size=2 * len(data), zoom=100, thumbnail=data, data=data)
    character.refresh_from_db()
    portraits.put(character, column, picture)
    return picture.thumbnail_url


def portray_the_party(**which):
    for character in Character.objects.filter(is_npc=False, **which):
        portray(character)
