"""Files as cameras and editors save them, and as they arrive broken."""

import io
import subprocess
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import RequestFactory
from PIL import ExifTags, Image, ImageCms, ImageFile, ImageOps

from rpgtools import limits
from rpgtools.campaigns.models import Crop
from rpgtools.campaigns.pictures import decoder, preparing
from rpgtools.server import request_queue
from rpgtools.web import throttles
from tests.pictures import QUARTERS, noise, opened, quartered, quarters, saved

pytestmark = pytest.mark.usefixtures("quick_decoder")
KINDS = ["JPEG", "PNG", "WEBP", "GIF", "HEIF"]


def prepared(data, **options):
    return preparing.prepare(io.BytesIO(data), **options)


def refusal(data):
    with pytest.raises(preparing.BadPicture) as refused:
        prepared(data)
    return str(refused.value)


def red_for_blue():
    """An ICC profile in which the red channel is blue, and the blue is red."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


def claiming(width, height):
    """A PNG whose header claims this size."""
    small = saved(quartered())
    header = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + small[24:29]
    return small[:12] + header + zlib.crc32(header).to_bytes(4) + small[33:]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_becomes_webp_with_a_thumbnail(kind):
    picture = prepared(saved(quartered(900, 600), kind), side=450)
    whole, thumbnail = opened(picture.data), opened(picture.thumbnail)
    assert (whole.format, whole.size, picture.width) == ("WEBP", (450, 300), 450)
    assert (thumbnail.format, thumbnail.size) == ("WEBP", (320, 213))
    assert quarters(picture.data) == quarters(picture.thumbnail) == QUARTERS


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_photo_is_turned_upright_and_tells_nothing_of_its_camera(kind):
    for orientation in range(1, 9):
        exif, expected = Image.Exif(), quartered()
        exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "Ann Smith"
        expected.info["exif"] = exif.tobytes()
        expected = ImageOps.exif_transpose(expected)
        picture = prepared(saved(quartered(), kind, exif=exif.tobytes(), xmp=b"<x>Ann Smith</x>"))
        assert (picture.width, picture.height) == expected.size
        assert quarters(picture.data) == quarters(saved(expected))
        assert b"Ann Smith" not in picture.data + picture.thumbnail
        assert not {"exif", "xmp", "icc_profile"} & opened(picture.data).info.keys()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_colours_follow_the_files_profile(kind):
    picture = prepared(saved(quartered(), kind, icc_profile=red_for_blue()))
    assert quarters(picture.data)[:3] == ["blue", "green", "red"]
    assert "icc_profile" not in opened(picture.data).info


def test_a_profile_that_does_not_fit_is_passed_over():
    assert quarters(prepared(saved(quartered(), icc_profile=b"junk")).data) == QUARTERS
    cmyk = saved(quartered().convert("CMYK"), "JPEG", icc_profile=red_for_blue())
    assert quarters(prepared(cmyk).data) == QUARTERS


def test_sixteen_bits_of_grey_are_scaled_and_not_clipped():
    assert quarters(prepared(saved(Image.new("I;16", (9, 9), 32_896))).data) == ["grey"] * 4


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    later = [Image.new("RGB", (120, 80), "white")]
    picture = prepared(saved(quartered(), kind, save_all=True, append_images=later))
    assert opened(picture.data).n_frames == 1
    assert quarters(picture.data) == QUARTERS


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "GIF"), ("RGBA", "HEIF")]
)
def test_what_is_transparent_stays_so(mode, kind):
    image = quartered().convert("RGBA")
    image.paste((0, 0, 0, 0), (0, 0, 60, 80))
    kept = opened(prepared(saved(image.convert(mode), kind)).thumbnail)
    assert [kept.getpixel((x, 40))[3] // 128 for x in (30, 90)] == [0, 1]


def test_a_large_picture_is_reduced_band_by_band(monkeypatch):
    monkeypatch.setattr(decoder, "BAND", 5_000)
    picture = prepared(saved(quartered(1001, 703)), side=300)
    assert (picture.width, picture.height, quarters(picture.data)) == (300, 211, QUARTERS)


def test_a_picture_that_will_not_compress_is_scaled_until_it_fits():
    picture = prepared(saved(noise(1_200)))
    assert limits.PICTURE / 2 < len(picture.data) <= limits.PICTURE
    assert len(picture.thumbnail) <= limits.THUMBNAIL
    assert opened(picture.data).size == (picture.width, picture.height)


@pytest.mark.parametrize(
    ("crop", "colours"),
    [
        (Crop(), QUARTERS),
        (Crop(200, 0, 0), ["red"] * 4),
        (Crop(200, 100, 0), ["green"] * 4),
        (Crop(200, 50, 100), ["blue", "yellow"] * 2),
    ],
)
def test_a_crop_is_a_square_of_the_thumbnail_alone(crop, colours):
    picture = prepared(saved(quartered()), crop=crop)
    assert opened(picture.thumbnail).size == (8_000 // crop.zoom,) * 2
    assert (quarters(picture.thumbnail), quarters(picture.data)) == (colours, QUARTERS)


def test_our_own_file_keeps_its_bytes_but_nothing_rides_along():
    ours = prepared(saved(quartered())).data
    assert prepared(ours).data == ours
    assert b"<script>" not in prepared(ours + b"<script>").data


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_is_cut_short_is_called_so(kind):
    whole = saved(noise(64), kind)
    for length in (20, len(whole) // 2, len(whole) - 100):
        assert "cut short" in refusal(whole[:length])


def test_other_files_are_refused_by_content():
    assert refusal(b"") == "That file is empty."
    for data in (b"<svg onload='x'/>", b"%PDF-1.7", saved(quartered(), "TIFF")):
        assert refusal(data) == "That file is not a JPEG, PNG, WebP, GIF or HEIC picture."
    assert "larger than 25 MB" in refusal(bytes(limits.PICTURE_FILE + 1))


@pytest.mark.parametrize("size", [(7_750, 7_750), (60_000, 60_000), (1, 70_000)])
def test_too_many_pixels_are_refused_before_any_is_decoded(monkeypatch, size):
    data = claiming(*size)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("Decoded"))
    assert "60 megapixels" in refusal(data)


class TestTheDecodersProcess:
    @pytest.fixture
    def quick_decoder(self):
        """These use the real one."""

    def test_it_reads_a_phones_photo(self):
        assert quarters(prepared(saved(quartered(), "HEIF")).data) == QUARTERS

    @pytest.mark.parametrize(
        ("script", "cause"),
        [("import os; os.abort()", "damaged"), ("import time; time.sleep(99)", "more time")],
    )
    def test_one_that_crashes_or_hangs_is_a_refusal(self, monkeypatch, tmp_path, script, cause):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "decoder.py").write_text(script)
        monkeypatch.setattr(preparing, "DECODER", tmp_path / "decoder.py")
        monkeypatch.setattr(preparing, "PATIENCE", 0.2 if "sleep" in script else 60)
        assert cause in refusal(b"any")

    def test_they_take_turns_outside_the_queue_and_few_may_wait(self, monkeypatch, settings):
        running, left, go_on = [], threading.Semaphore(0), threading.Event()

        def run(command, **options):
            running.append(command)
            go_on.wait(60)
            alone = running == [command]
            running.remove(command)
            return subprocess.CompletedProcess(command, 0 if alone else 1, b'{"fault":"kind"}', b"")

        def send():
            preparing.for_request(RequestFactory().post("/"), io.BytesIO(b"any"), crop=None)

        settings.THROTTLE_SCALE = 1
        monkeypatch.setattr(subprocess, "run", run)
        monkeypatch.setattr(request_queue, "leave", left.release)
        most = throttles.PICTURES_OF_ADDRESS.most
        with ThreadPoolExecutor(most) as pool:
            waiting = [pool.submit(send) for _ in range(most)]
            assert all(left.acquire(timeout=60) for _ in waiting)
            with pytest.raises(throttles.Throttled, match="waiting their turn"):
                send()
            go_on.set()
        assert {type(each.exception()) for each in waiting} == {preparing.BadPicture}
        throttles.PICTURES_OF_ADDRESS.check("127.0.0.1")
