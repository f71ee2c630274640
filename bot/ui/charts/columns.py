"""Upright columns side by side, with as many labels beneath them as there is room for."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ui.charts.canvas import FAINT_INK, GREY, INK, SMALL, Box, Canvas

LABEL_HEIGHT = 14
"""The room that labels take below the columns, and figures above them."""
LABEL_GAP = 3
LABEL_STEPS = (1, 2, 5, 10)
SHORTEST = 1
MARK_THICKNESS = 1.4


@dataclass(frozen=True)
class Column:
    """One column. Its height, and that of any mark across it, are shares of the plot's."""

    label: str
    height: float
    colour: str
    figure: str = ""
    mark: float | None = None


def draw_columns(canvas: Canvas, plot: Box, columns: Sequence[Column]) -> None:
    """Fill `plot` with the columns. Their figures are written only if every one fits."""
    pitch = (plot.right - plot.left) / len(columns)
    widest_figure = max(canvas.width_of(column.figure, SMALL) for column in columns)
    for index, column in enumerate(columns):
        left = plot.left + index * pitch
        area = plot._replace(left=left, right=left + pitch)
        _draw_column(canvas, area, column)
        if widest_figure + LABEL_GAP <= pitch:
            top = _level(plot, max(column.height, column.mark or 0))
            canvas.write(left + pitch / 2, top - 3, column.figure, size=SMALL, align="middle")
    canvas.fill(plot._replace(top=plot.bottom, bottom=plot.bottom + 0.7), GREY)
    _label(canvas, plot, [column.label for column in columns])


def _draw_column(canvas: Canvas, area: Box, column: Column) -> None:
    inset = (area.right - area.left) * 0.12
    if column.height > 0:
        top = min(_level(area, column.height), area.bottom - SHORTEST)
        body = Box(area.left + inset, top, area.right - inset, area.bottom)
        canvas.fill(body, column.colour, radius=1)
    if column.mark is not None:
        level = _level(area, column.mark)
        line = area._replace(top=level - MARK_THICKNESS / 2, bottom=level + MARK_THICKNESS / 2)
        canvas.fill(line, INK)


def _level(plot: Box, height: float) -> float:
    return plot.bottom - height * (plot.bottom - plot.top)


def _label(canvas: Canvas, plot: Box, labels: Sequence[str]) -> None:
    """Label every column, or every second, fifth or tenth. Failing that, give the two limits."""
    baseline = plot.bottom + LABEL_HEIGHT - 1
    pitch = (plot.right - plot.left) / len(labels)
    widest = max(canvas.width_of(label, SMALL) for label in labels)
    overhang = (widest - pitch) / 2
    for step in LABEL_STEPS:
        if widest + LABEL_GAP <= step * pitch and overhang <= 2 * LABEL_GAP:
            for index in range(step - 1, len(labels), step):
                x = plot.left + (index + 0.5) * pitch
                canvas.write(
                    x, baseline, labels[index], size=SMALL, colour=FAINT_INK, align="middle"
                )
            return
    lowest = labels[0].split("–")[0]
    highest = labels[-1].split("–")[-1]
    canvas.write(plot.left, baseline, lowest, size=SMALL, colour=FAINT_INK)
    canvas.write(plot.right, baseline, highest, size=SMALL, colour=FAINT_INK, align="right")
