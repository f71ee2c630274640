"""The chart of `/log stats`: successes beside those expected, and a histogram for each die."""

from collections.abc import Sequence

from bot.play.log.stats import Die, Stats
from bot.ui.charts.bars import Bar, draw_bars, track_for
from bot.ui.charts.canvas import (
    BLUE,
    FAINT_INK,
    GOLD,
    GREEN,
    GREY,
    INK,
    LEFT,
    MARGIN,
    RIGHT,
    SMALL,
    WIDTH,
    Box,
    Canvas,
)
from bot.ui.charts.columns import LABEL_HEIGHT, MARK_THICKNESS, Column, draw_columns
from rules.base.luck import Luck
from rules.text import counted

HEADING_HEIGHT = 12
GAP = 12
MOST_AT_FULL_WIDTH = 2
"""More kinds of die go two to a row. Discord shrinks a tall image until it can't be read."""
PLOT_HEIGHTS = {1: 90, 2: 56, 3: 36}
"""By the number of rows."""
LEAST_PLOT_HEIGHT = 20


def stats_chart(stats: Stats) -> bytes:
    """Draw the successes, if any check had a known chance, and then the dice."""
    canvas = Canvas()
    y: float = MARGIN - GAP
    if stats.luck.checks:
        y = _draw_successes(canvas, y + GAP, stats.luck)
    rows = _in_rows(stats.dice)
    plot_height = PLOT_HEIGHTS.get(len(rows), LEAST_PLOT_HEIGHT)
    for row in rows:
        top = y + GAP
        y = top + HEADING_HEIGHT + plot_height + 2 * LABEL_HEIGHT + 2
        width = (RIGHT - LEFT + GAP) / len(row)
        for index, die in enumerate(row):
            left = LEFT + index * width
            _draw_die(canvas, Box(left, top, left + width - GAP, y), die)
    if rows:
        y = _draw_key(canvas, y)
    return canvas.png(y)


def _draw_successes(canvas: Canvas, top: float, luck: Luck) -> float:
    top += HEADING_HEIGHT
    canvas.write(LEFT, top - 1, f"Successes in {counted(luck.checks, 'check')}", bold=True)
    bars = [
        Bar("Succeeded", luck.successes / luck.checks, f"{luck.successes:,}", GREEN),
        Bar("Expected", luck.expected / luck.checks, f"{luck.expected:,.1f}", GREY),
    ]
    return draw_bars(canvas, top, bars, track_for(canvas, bars))


def _in_rows(dice: Sequence[Die]) -> list[list[Die]]:
    """Arrange the dice. Symbol dice have a row to themselves, as their faces' names need it."""
    if len(dice) <= MOST_AT_FULL_WIDTH:
        return [[die] for die in dice]
    rows = [[die] for die in dice if die.has_symbols]
    numbered = [die for die in dice if not die.has_symbols]
    for start in range(0, len(numbered), 2):
        rows.append(numbered[start : start + 2])
    return rows


def _draw_die(canvas: Canvas, panel: Box, die: Die) -> None:
    """Draw a die's heading and histogram. An unusual one is gold, and says so."""
    baseline = panel.top + HEADING_HEIGHT - 1
    canvas.write(panel.left, baseline, die.name, bold=True)
    after_name = panel.left + canvas.width_of(die.name) + 6
    for detail in _details(die):
        if after_name + canvas.width_of(detail, SMALL) <= panel.right:
            ink = GOLD if die.is_unusual else FAINT_INK
            canvas.write(after_name, baseline, detail, size=SMALL, colour=ink)
            break

    has_figures = panel.right - panel.left > WIDTH / 2
    colour = GOLD if die.is_unusual else BLUE
    tallest = max(max(faces.count, faces.expected) for faces in die.ranges)
    columns = []
    for faces in die.ranges:
        figure = f"{faces.count:,}" if has_figures else ""
        height = faces.count / tallest
        columns.append(Column(faces.label, height, colour, figure, faces.expected / tallest))
    headroom = LABEL_HEIGHT + 3 if has_figures else 7
    plot = panel._replace(top=baseline + headroom, bottom=panel.bottom - LABEL_HEIGHT)
    draw_columns(canvas, plot, columns)


def _details(die: Die) -> list[str]:
    """Return what might be written after a die's name, the fullest first."""
    rolled = f"{die.rolled:,} rolled"
    in_full = (
        f"{rolled}; fair dice would give about {die.rolled / len(die.ranges):,.1f} of each result"
    )
    if die.is_unusual:
        return [f"unusual: {in_full}", f"unusual: {rolled}", "unusual"]
    return [in_full, rolled]


def _draw_key(canvas: Canvas, top: float) -> float:
    baseline = top + 18
    canvas.fill(Box(LEFT, baseline - 4, LEFT + 18, baseline - 4 + MARK_THICKNESS), INK)
    canvas.write(LEFT + 24, baseline, "Expected from fair dice", size=SMALL, colour=FAINT_INK)
    return baseline
