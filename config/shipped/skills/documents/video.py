"""Pictures and subtitles to an MP4 that phones play."""

import math
import re
import shutil
import subprocess
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from look import ems, is_chinese, refuse_emoji
from PIL import Image, ImageOps

RATE = 25  # frames a second
ZOOM = 0.015  # in each second
COLOURS = "scale=flags=accurate_rnd+full_chroma_int,format=yuv444p"  # else white turns greenish


class Shot(NamedTuple):
    picture: str
    seconds: float
    subtitle: str = ""


def film(
    path: str, shots: Sequence[Shot], size: tuple[int, int] = (1280, 720), sound: str | None = None
) -> None:
    if not shutil.which("ffmpeg"):
        raise SystemExit("There is no ffmpeg. An operator can add it to sandbox.packages.")
    refuse_emoji("".join(shot.subtitle for shot in shots))
    target, size = Path(path).absolute(), (size[0] // 2 * 2, size[1] // 2 * 2)
    spans = list(pairwise(accumulate((round(shot.seconds * RATE) / RATE for shot in shots), initial=0)))
    cues = [(span, shot.subtitle.strip()) for span, shot in zip(spans, shots, strict=True) if shot.subtitle]
    if cues:
        blocks = (f"{n}\n{_time(a)} --> {_time(b)}\n{text}\n\n" for n, ((a, b), text) in enumerate(cues, 1))
        target.with_suffix(".srt").write_text("".join(blocks))
    with TemporaryDirectory() as name:
        folder = Path(name)
        for n, shot in enumerate(shots):  # one at a time, to stay within the sandbox's memory
            _encode(shot, size, folder, n)
        (folder / "list").write_text("".join(f"file {n}.mp4\n" for n in range(len(shots))))
        # Telegram shows a video with no sound track as a looping GIF.
        audio = ["-i", Path(sound).absolute()] if sound else ["-f", "lavfi", "-i", "anullsrc"]
        joined = f"-map 0:v -map 1:a -c:v copy -af apad -t {spans[-1][1]} -movflags +faststart"
        _ffmpeg(folder, "-f", "concat", "-i", "list", *audio, *joined.split(), target)
        _contact_sheet(folder, len(shots), size).save(target.with_name(f"{target.stem}-shots.png"))


def _encode(shot: Shot, size: tuple[int, int], folder: Path, n: int) -> None:
    (width, height), frames = size, round(shot.seconds * RATE)
    with Image.open(shot.picture) as image:
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
    # At twice the size, the zoom is smooth.
    ImageOps.fit(flat, (2 * width, 2 * height)).save(folder / "shot.bmp")
    (folder / "shot.ass").write_text(_script(shot.subtitle, width, height))
    zoom = f"z=1+{ZOOM / RATE}*on:x=(iw-iw/zoom)/2:y=(ih-ih/zoom)/2:d={frames}:s={width}x{height}:fps={RATE}"
    codec = "-c:v libx264 -preset veryfast -crf 23 -pix_fmt yuv420p -threads 2"
    _ffmpeg(
        folder, "-i", "shot.bmp", "-vf", f"{COLOURS},zoompan={zoom},ass=shot.ass", *codec.split(), f"{n}.mp4"
    )
    _ffmpeg(folder, "-threads", "1", "-i", f"{n}.mp4", "-frames:v", "1", f"{n}.png")


def _script(subtitle: str, width: int, height: int) -> str:
    size = min(width, height) // 12  # a line's height, of which a Chinese character takes 0.7
    text = _breakable(subtitle.strip(), int((width - 2 * size) / (0.7 * size)))
    text = text.replace("\\", "\\\u2060").replace("{", "\\{").replace("\n", "\\N")
    fields = "Name, Fontname, Fontsize, PrimaryColour, OutlineColour, Bold, Outline, Alignment"
    cut = "SC" if any(map(is_chinese, subtitle)) else "JP"  # whose quotes are narrow
    style = f"Default,Noto Sans CJK {cut},{size},&HFFFFFF,&H202020,1,{size / 18:.1f},2"
    return (
        f"[Script Info]\nScriptType: v4.00+\nPlayResX: {width}\nPlayResY: {height}\n"
        f"[V4+ Styles]\nFormat: {fields}, MarginL, MarginR, MarginV\n"
        f"Style: {style},{size},{size},{height // 9}\n"
        f"[Events]\nFormat: Start, End, Style, Text\nDialogue: 0:00:00.00,9:00:00.00,Default,{text}\n"
    )


def _breakable(text: str, most: int) -> str:
    """ffmpeg breaks a line only at a space, and Chinese has none. A clause's end is the best place."""

    def broken(run: re.Match[str]) -> str:
        lines = [""]
        for clause in re.findall(r".+?(?:[，。！？；：、]+|$)", run[0]):
            step = math.ceil(len(clause) / math.ceil(ems(clause) / most))
            for piece in (clause[at : at + step] for at in range(0, len(clause), step)):
                if ems(lines[-1] + piece) > most:
                    lines.append("")
                lines[-1] += piece
        return "\n".join(filter(None, lines))

    return re.sub(r"\S+", broken, text)


def _contact_sheet(folder: Path, count: int, size: tuple[int, int]) -> Image.Image:
    columns = min(count, 3 if size[0] > size[1] else 5)
    width, height = 420, 420 * size[1] // size[0]
    sheet = Image.new("RGB", (columns * (width + 8) - 8, -(-count // columns) * (height + 8) - 8), "white")
    for n in range(count):
        with Image.open(folder / f"{n}.png") as frame:
            sheet.paste(
                frame.resize((width, height)), (n % columns * (width + 8), n // columns * (height + 8))
            )
    return sheet


def _time(seconds: float) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"


def _ffmpeg(folder: Path, *arguments: str | Path) -> None:
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", "-filter_threads", "1", *arguments], cwd=folder, check=True
    )
