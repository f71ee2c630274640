"""Rows of labelled bars, each as long as its share of a whole."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ui.charts.canvas import FAINT_INK, INK, LEFT, RIGHT, TRACK, Box, Canvas

ROW_HEIGHT = 19
THICKNESS = 11
GAP = 8
WIDEST_LABEL = 160
SHORTEST = 1
"""A share that is more than nothing always shows."""


@dataclass(frozen=True)
class Bar:
    """One row: its words, its share from 0 to 1, and the figure that is written after it."""

    label: str
    share: float
    figure: str
    colour: str
    stands_out: bool = False


def track_for(canvas: Canvas, bars: Sequence[Bar]) -> tuple[float, float]:
    """Return where a full bar starts and ends, so that all of these are to one scale."""
    labels = min(WIDEST_LABEL, max(canvas.width_of(bar.label) for bar in bars))
    figures = max(canvas.width_of(bar.figure) for bar in bars)
    return LEFT + labels + GAP, RIGHT - figures - GAP


def draw_bars(canvas: Canvas, top: float, bars: Sequence[Bar], track: tuple[float, float]) -> float:
    """Draw the rows from `top` down, and return where they end."""
    start, end = track
    for bar in bars:
        bottom = top + ROW_HEIGHT
        baseline = bottom - 1
        ink = INK if bar.stands_out else FAINT_INK
        label = canvas.shortened(bar.label, WIDEST_LABEL)
        canvas.write(LEFT, baseline, label, colour=ink, bold=bar.stands_out)
        canvas.write(RIGHT, baseline, bar.figure, align="right", bold=bar.stands_out)
        whole = Box(start, bottom - THICKNESS, end, bottom)
        canvas.fill(whole, TRACK, radius=3)
        if bar.share > 0:
            length = max(SHORTEST, bar.share * (end - start))
            canvas.fill(whole._replace(right=start + length), bar.colour, radius=3)
        top = bottom
    return top
