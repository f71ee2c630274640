"""Reading a chart back from its pixels."""

import io
from itertools import groupby

from PIL import Image, ImageColor

from bot.ui.charts import canvas

THINNEST = 12
"""In pixels. Lettering and the expected line are thinner than any bar."""


async def chart_of(reply):
    """The image that a reply's embed shows."""
    assert reply.message.embeds[0].image.url.endswith(reply.file.filename)
    return Image.open(io.BytesIO(await reply.file.read()))


def runs(pixels, colours):
    """Each stretch of these colours along a line of pixels, as its start and length."""
    wanted = {ImageColor.getrgb(colour) for colour in colours}
    found, start = [], 0
    for matches, stretch in groupby(pixels, key=wanted.__contains__):
        length = len(list(stretch))
        if matches:
            found.append((start, length))
        start += length
    return found


def across(image, y):
    return [image.getpixel((x, y)) for x in range(image.width)]


def down(image, x):
    return [image.getpixel((x, y)) for y in range(image.height)]


def bars_in(image):
    """Each bar from the top down, as its colour's name and how many percent of its track it is."""
    names = ("GREEN", "GOLD", "RED", "DARK_RED", "GREY")
    paints = {name: getattr(canvas, name) for name in names}
    any_paint = [canvas.TRACK, *paints.values()]
    bars = []
    for top, thickness in runs(down(image, image.width * 2 // 3), any_paint):
        if thickness < THINNEST:
            continue
        line = across(image, top + thickness // 2)
        track = max(length for _, length in runs(line, any_paint))
        bar = (None, 0)
        for name, paint in paints.items():
            for _, length in runs(line, [paint]):
                bar = max(bar, (name, round(100 * length / track)), key=lambda one: one[1])
        bars.append(bar)
    return bars


def last_columns_in(image, *colours):
    """The lowest plot's columns from left to right, as each one's middle, foot and height."""
    for foot in reversed(range(image.height)):
        feet = [run for run in runs(across(image, foot), colours) if run[1] >= 6]
        is_axis = any(length > image.width / 2 for _, length in feet)
        if feet and not is_axis:
            break
    columns = []
    for left, width in feet:
        middle = left + width // 2
        painted = runs(down(image, middle)[: foot + 1], [*colours, canvas.INK])
        columns.append((middle, foot, painted[-1][1]))
    return columns
