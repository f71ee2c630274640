"""The chart of a check's odds: a bar for each chance, or columns for a long run of them."""

from bot.ui.charts import canvas as colours
from bot.ui.charts.bars import Bar, draw_bars, track_for
from bot.ui.charts.canvas import FAINT_INK, LEFT, MARGIN, RIGHT, SMALL, TRACK, Box, Canvas
from bot.ui.charts.columns import LABEL_HEIGHT, Column, draw_columns
from bot.ui.text import percent
from rules.base.result import Odds, Tone

MOST_BARS = 6
"""A longer section is drawn as columns. Discord shrinks a tall image until it can't be read."""
HEADING_HEIGHT = 12
SECTION_GAP = 14
PLOT_HEIGHT = 72
AXIS_WIDTH = 34

COLOURS = {
    Tone.TRIUMPH: colours.GOLD,
    Tone.GOOD: colours.GREEN,
    Tone.MIXED: colours.BLUE,
    Tone.BAD: colours.RED,
    Tone.DISASTER: colours.DARK_RED,
}


def odds_chart(odds: Odds) -> bytes:
    """Draw each section under its heading, with all bars to one scale."""
    canvas = Canvas()
    sections = {heading: _bars(odds, heading) for heading in odds.sections}
    in_rows = []
    for bars in sections.values():
        if len(bars) <= MOST_BARS or not odds.counts_up:
            in_rows += bars
    track = track_for(canvas, in_rows)
    y: float = MARGIN - SECTION_GAP
    for heading, bars in sections.items():
        y += SECTION_GAP + HEADING_HEIGHT
        canvas.write(LEFT, y - 1, heading, bold=True)
        if len(bars) <= MOST_BARS or not odds.counts_up:
            y = draw_bars(canvas, y, bars, track)
        else:
            y = _draw_run(canvas, y, bars)
    return canvas.png(y)


def _bars(odds: Odds, heading: str) -> list[Bar]:
    """Colour a section's rows. The best choice stands out, and those past it are grey."""
    bars = []
    is_past_best = False
    for number, (label, chance) in enumerate(odds.sections[heading].items(), 1):
        colour = COLOURS[odds.tones.get(label) or odds.tones.get(heading, Tone.GOOD)]
        is_best = label == odds.best
        if is_past_best or (heading == odds.pointless):
            colour = colours.GREY
        shown = label if colours.can_write(label) else f"Outcome {number}"
        shown = f"{shown} (best)" if is_best else shown
        bars.append(Bar(shown, float(chance), percent(chance), colour, stands_out=is_best))
        is_past_best = is_past_best or is_best
    return bars


def _draw_run(canvas: Canvas, top: float, bars: list[Bar]) -> float:
    """Draw numbered columns, name the best or else the last, and return where that ends."""
    plot = Box(LEFT + AXIS_WIDTH, top + 12, RIGHT, top + 12 + PLOT_HEIGHT)
    for share in (0, 0.5, 1):
        level = plot.bottom - share * PLOT_HEIGHT
        canvas.fill(plot._replace(top=level, bottom=level + 0.7), TRACK)
        canvas.write(
            plot.left - 4, level + 4, f"{share:.0%}", size=SMALL, colour=FAINT_INK, align="right"
        )
    columns = [Column(str(number), bar.share, bar.colour) for number, bar in enumerate(bars, 1)]
    draw_columns(canvas, plot, columns)
    named = next((bar for bar in bars if bar.stands_out), bars[-1])
    baseline = plot.bottom + LABEL_HEIGHT + 17
    middle = (plot.left + plot.right) / 2
    canvas.write(middle, baseline, f"{named.label}: {named.figure}", align="middle")
    return baseline
