"""From a file to a picture that is ready to keep.

A large photo takes hundreds of megabytes and some seconds to decode, and a damaged one may crash
its reader. So each is decoded in a process of its own, one at a time. Hold no lock meanwhile.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

from django.db import connection
from django.http import HttpRequest

from rpgtools import limits
from rpgtools.campaigns.models import Crop, Picture
from rpgtools.refusal import Refusal
from rpgtools.server import long_work
from rpgtools.web import throttles
from rpgtools.web.jsonfile import size_in_words

DECODER = Path(__file__).with_name("decoder.py")
PATIENCE = 60  # seconds for one picture
FAULTS = {
    "empty": "That file is empty.",
    "kind": "That file is not a JPEG, PNG, WebP, GIF or HEIC picture.",
    "size": f"That file is larger than {size_in_words(limits.PICTURE_FILE)}, the limit.",
    "pixels": (
        f"That picture is too large: the limit is {limits.PICTURE_PIXELS // 10**6} megapixels, "
        f"and {limits.PICTURE_FILE_SIDE:,} pixels on a side."
    ),
    "damaged": "That picture is cut short or damaged. Save or download it again.",
    "effort": "That picture took more time or memory than this site has. Try a smaller copy.",
}

_turns = long_work.Turns(throttles.PICTURES_OF_ADDRESS, throttles.PICTURES_WAITING)


class BadPicture(Refusal):
    status = 422


def for_request(
    request: HttpRequest, file: IO[bytes], *, side: int = limits.PICTURE_SIDE, crop: Crop | None
) -> Picture:
    """`prepare` for a view, which gives up its place in the queue. Call it before `acting`."""
    address = throttles.address_of(request)
    throttles.PICTURES.spend(address)
    with _turns.waiting(address):
        return prepare(file, side=side, crop=crop)


def prepare(
    file: IO[bytes], *, side: int = limits.PICTURE_SIDE, crop: Crop | None = None
) -> Picture:
    """It is not saved yet: see `store.keep`. With a crop, its thumbnail is that square."""
    if file.seek(0, 2) > limits.PICTURE_FILE:
        raise BadPicture(FAULTS["size"])
    file.seek(0)
    job = {
        "most_pixels": limits.PICTURE_PIXELS,
        "most_side": limits.PICTURE_FILE_SIDE,
        "side": side,
        "size": limits.PICTURE,
        "thumbnail_side": limits.THUMBNAIL_SIDE,
        "thumbnail_size": limits.THUMBNAIL,
        "crop": crop,
    }
    line, _, both = _decode(file, job).partition(b"\n")
    facts = json.loads(line)
    if "fault" in facts:
        raise BadPicture(FAULTS[facts["fault"]])
    return Picture(
        width=facts["width"],
        height=facts["height"],
        size=len(both),
        data=both[: facts["size"]],
        thumbnail=both[facts["size"] :],
        **(crop._asdict() if crop else {}),
    )


def _decode(file: IO[bytes], job: dict[str, Any]) -> bytes:
    if not connection.in_atomic_block:
        connection.close()  # others may need it while this waits
    command = [sys.executable, "-P", str(DECODER), json.dumps(job)]
    with _turns.working, tempfile.TemporaryFile() as copy:
        long_work.stop_if_asked()
        shutil.copyfileobj(file, copy)
        copy.seek(0)
        try:
            ended = subprocess.run(command, stdin=copy, capture_output=True, timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            raise BadPicture(FAULTS["effort"]) from None
    if ended.returncode == 1:  # Python's own failure, such as a missing library
        raise RuntimeError(f"The picture decoder failed: {ended.stderr.decode(errors='replace')}")
    if ended.returncode:
        raise BadPicture(FAULTS["effort" if ended.returncode == -9 else "damaged"])
    return ended.stdout
