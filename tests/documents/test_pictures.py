import random
from io import BytesIO
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from tests.documents.samples import read, refusal, saved


def seen(contents):
    picture = Image.open(BytesIO(contents.image))
    assert picture.get_format_mimetype() == contents.image_type
    return picture


def test_a_photo_is_turned_upright_and_scaled_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Phone"
    picture = seen(read(saved(Image.new("CMYK", (3200, 1600)), "JPEG", exif=exif), "photo.png"))
    assert (picture.format, picture.mode, picture.size) == ("JPEG", "RGB", (784, 1568))
    assert not picture.getexif()


def test_a_clear_ground_becomes_white_and_deep_grey_stays_grey():
    assert seen(read(saved(Image.new("RGBA", (8, 8)), "PNG"))).getpixel((0, 0)) == (255, 255, 255)
    assert seen(read(saved(Image.new("I;16", (8, 8), 0x8000), "TIFF"))).getpixel((0, 0)) == (128, 128, 128)


def test_a_picture_that_will_not_compress_still_fits_a_request():
    noise = Image.frombytes("RGB", (1568, 1568), random.Random(1).randbytes(3 * 1568**2))
    assert 0 < len(read(saved(noise, "BMP")).image) < 3_000_000


def test_an_animation_gives_its_first_frame_and_says_so():
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    contents = read(saved(first, "GIF", save_all=True, append_images=[second]))
    assert seen(contents).getpixel((0, 0)) == (255, 0, 0)
    assert contents.gaps == {"unread_frames": "1"}


def test_too_many_pixels_and_half_a_picture_are_refused():
    assert refusal(saved(Image.new("1", (11_000, 11_000)), "PNG")) == "unpacks_too_large"
    assert refusal(saved(Image.linear_gradient("L"), "PNG")[:200]) == "damaged"


def test_a_phones_heic_is_a_photo():
    picture = seen(read(Path(__file__).with_name("red.heic").read_bytes()))  # saved by libheif
    assert (picture.format, picture.size) == ("JPEG", (64, 32))
    assert picture.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=4)
