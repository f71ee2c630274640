"""The surface that every chart is drawn on: its size, colours and lettering."""

import io
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageFont
from PIL.ImageDraw import ImageDraw

# Lengths are in points. A phone shows an embed's image at about one point to its own pixel.
WIDTH = 300
MARGIN = 12
LEFT = MARGIN
RIGHT = WIDTH - MARGIN
SCALE = 3
"""Pixels to a point, which keeps a chart sharp on a phone's screen."""

NORMAL = 13
SMALL = 11

# A chart has its own background, since one image serves both of Discord's themes.
BACKGROUND = "#1e2230"
TRACK = "#333a4f"
INK = "#f4f6fb"
FAINT_INK = "#b4bcd0"
GREY = "#7c86a0"
BLUE = "#7b93ff"
GREEN = "#3ecf8e"
GOLD = "#f5c542"
RED = "#f47067"
DARK_RED = "#c9455b"

# Pillow's own font lacks these, and would draw a box for each.
_STAND_INS = str.maketrans({"−": "-", "–": "-", "×": "x"})


def _in_the_font(text: str) -> str:
    """Return text with no accents, and with a stand-in for each sign that the font lacks."""
    letters = unicodedata.normalize("NFD", text.translate(_STAND_INS))
    return "".join(one for one in letters if not unicodedata.combining(one))


def can_write(text: str) -> bool:
    """Say whether the font has every letter of a text. It has only the Latin alphabet."""
    return all(one.isascii() for one in _in_the_font(text) if one.isalpha())


class Box(NamedTuple):
    """A rectangle, in points from the top left corner."""

    left: float
    top: float
    right: float
    bottom: float


class Canvas:
    """A chart that is being drawn from the top down.

    Its strokes wait until its height is known, so that its image takes no more memory than it must.
    """

    def __init__(self) -> None:
        self._strokes: list[Callable[[ImageDraw], None]] = []
        self._fonts = {size: ImageFont.load_default(size * SCALE) for size in (NORMAL, SMALL)}

    def write(
        self,
        x: float,
        baseline: float,
        text: str,
        *,
        size: int = NORMAL,
        colour: str = INK,
        align: str = "left",
        bold: bool = False,
    ) -> None:
        """Write one line, with its `left`, `middle` or `right` at `x`."""
        # The font has one weight, so bold is the same text again, a pixel along.
        for shift in (0, 1) if bold else (0,):
            stroke = partial(
                ImageDraw.text,
                xy=(round(x * SCALE) + shift, round(baseline * SCALE)),
                text=_in_the_font(text),
                fill=colour,
                font=self._fonts[size],
                anchor=f"{align[0]}s",
            )
            self._strokes.append(stroke)

    def width_of(self, text: str, size: int = NORMAL) -> float:
        """Return how many points a line of text takes."""
        return self._fonts[size].getlength(_in_the_font(text)) / SCALE

    def shortened(self, text: str, width: float) -> str:
        """Return a line of text, cut short if it takes more than so many points."""
        kept = text
        while self.width_of(text) > width:
            kept = kept[:-1]
            text = f"{kept}…"
        return text

    def fill(self, box: Box, colour: str, radius: float = 0) -> None:
        """Paint a rectangle, at least a pixel each way, with its corners rounded by `radius`."""
        left, top, right, bottom = (round(edge * SCALE) for edge in box)
        corners = (left, top, max(left, right - 1), max(top, bottom - 1))
        most_radius = min(right - left, bottom - top) // 3
        rounding = min(round(radius * SCALE), most_radius)
        stroke = partial(ImageDraw.rounded_rectangle, xy=corners, radius=rounding, fill=colour)
        self._strokes.append(stroke)

    def png(self, bottom: float) -> bytes:
        """Return the chart as a file, cut off a margin below `bottom`."""
        height = round((bottom + MARGIN) * SCALE)
        image = Image.new("RGB", (WIDTH * SCALE, height), BACKGROUND)
        pen = ImageDraw(image)
        for stroke in self._strokes:
            stroke(pen)
        file = io.BytesIO()
        image.save(file, "PNG", compress_level=3)
        return file.getvalue()
