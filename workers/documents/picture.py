"""Any picture as a PNG or JPEG that every provider takes, without its metadata."""

from io import BytesIO

from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import Image, ImageOps

from workers.documents import limits
from workers.documents.contents import Contents, Unreadable

_FORMATS = ["JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF", "HEIF"]
SIDE = 1568  # pixels; providers scale a larger picture down
_LARGEST_PNG = 1_000_000


def parse(content: bytes) -> Contents:
    Image.MAX_IMAGE_PIXELS = None  # checked below, at our own limit
    register_heif_opener(decode_threads=1)  # each thread would reserve memory
    try:
        return shown(Image.open(BytesIO(content), formats=_FORMATS))
    except OSError as error:
        raise Unreadable("damaged" if "truncated" in str(error).lower() else "not_understood") from None


def shown(source: Image.Image) -> Contents:
    if source.width * source.height > limits.PIXELS:
        raise Unreadable("unpacks_too_large")
    photo = source.format in {"JPEG", "MPO", "HEIF"}  # a phone's further frames are previews and depth maps
    frames = 1 if photo else getattr(source, "n_frames", 1)
    gaps = {"unread_frames": str(frames - 1)} if frames > 1 else {}
    source.draft("RGB", (SIDE, SIDE))
    ImageOps.exif_transpose(source, in_place=True)
    picture = _flattened(source)
    # PNG keeps the small print of a screenshot sharp.
    if not photo and len(png := _saved(picture, "PNG")) <= _LARGEST_PNG:
        return Contents(image_type="image/png", image=png, gaps=gaps)
    return Contents(image_type="image/jpeg", image=_saved(picture, "JPEG"), gaps=gaps)


def _flattened(picture: Image.Image) -> Image.Image:
    """Scaled down and laid on white, since dark lines on a clear ground would vanish on black."""
    if picture.mode.startswith("I;16"):  # convert() would clip these to white
        picture = picture.convert("I").point(lambda level: level / 256)
    if picture.mode not in {"L", "RGB", "RGBA"} or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    picture.thumbnail((SIDE, SIDE))
    picture = picture.convert("RGBA")
    ground = Image.new("RGB", picture.size, "white")
    ground.paste(picture, mask=picture)
    return ground


def _saved(picture: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    picture.save(file, kind, quality=85)
    return file.getvalue()
