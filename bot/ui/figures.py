"""Drawing odds and statistics: the main figures in words, and a chart of them all.

A chart takes long to draw, so these are for the heavy threads alone. Each imports its chart when
it is called, which keeps Pillow out of a bot that draws none.
"""

from collections.abc import Iterator

from bot.play.log.stats import DEPTH, Stats
from bot.play.rolls.odds import Forecast
from bot.play.table.game_files import RulesPage
from bot.ui.message import Message, embed, illustrated
from bot.ui.text import escape, percent
from rules.base.luck import UNUSUAL
from rules.base.result import Odds
from rules.frozen import replace
from rules.text import counted, listed

FEW_ROWS = 4


def draw_forecast(forecast: Forecast) -> Message:
    """Draw the chance that matters most and any advice, above the other chances and their chart."""
    from bot.ui.charts.odds import odds_chart

    odds = forecast.odds
    notes = map(escape, (*odds.notes, *forecast.notes))
    return illustrated(
        _headline(odds),
        embed(f"Exact odds: {odds.title}", [*_main_figures(odds), "", *notes]),
        filename="odds.png",
        image=odds_chart(odds),
        alt_text=_describe_odds(odds),
    )


def draw_rules(rules: RulesPage) -> Message:
    """Draw a game's rules in words, and then the odds of an everyday roll, with any chart."""
    lines = []
    for heading, sentences in rules.sections.items():
        lines += [f"**{heading}**", *map(escape, sentences)]
    odds = [f"{escape(one)}: {percent(chance)}" for one, chance in rules.chances.items()]
    chances = embed(f"Odds of {rules.odds.title}", odds)
    content = f"### {escape(rules.title)}"
    if not rules.has_a_chart:
        return Message(content, [embed("", lines), chances], private=True)
    from bot.ui.charts.odds import odds_chart

    chart, alt_text = odds_chart(rules.odds), _describe_odds(rules.odds)
    drawn = illustrated(content, chances, filename="odds.png", image=chart, alt_text=alt_text)
    return replace(drawn, embeds=[embed("", lines), chances])


def _headline(odds: Odds) -> str:
    chances = f"**{percent(odds.chance)}** {odds.chance_to}"
    for rows in odds.sections.values():
        if odds.best in rows and odds.best in odds.choices:
            chances += f", or **{percent(rows[odds.best])}** with a burn"
    return f"{chances}\n{odds.advice}".strip()


def _main_figures(odds: Odds) -> Iterator[str]:
    """Yield the first breakdown in full, and the gist of each later one. The chart has them all."""
    sections = dict(odds.sections)
    first = next(iter(sections))
    if len(sections[first]) == 1:
        del sections[first]  # it only repeats the headline
    if odds.pointless:
        del sections[odds.pointless]
    for number, (heading, rows) in enumerate(sections.items()):
        yield f"**{heading}**"
        labels = list(rows) if number == 0 else _gist(odds, list(rows))
        for label in labels:
            yield f"{escape(odds.choices.get(label, label))}: {percent(rows[label])}"


def _gist(odds: Odds, labels: list[str]) -> list[str]:
    """Return the choices worth making. With none, return a few rows, or the ends of many."""
    choices = [label for label in labels if label in odds.choices]
    if choices:
        return choices
    if len(labels) > FEW_ROWS:
        return [labels[0], labels[-1]]
    return labels


def _describe_odds(odds: Odds) -> str:
    sentences = [f"Bar chart of the odds of {odds.title}."]
    for heading, rows in odds.sections.items():
        figures = [f"{label} {percent(chance)}" for label, chance in rows.items()]
        sentences.append(f"{heading}: {', '.join(figures)}.")
    return " ".join(sentences)


def draw_stats(stats: Stats) -> Message:
    """Draw whether anything is unusual, above the figures that say so and their chart."""
    from bot.ui.charts.stats import stats_chart

    if not stats.luck.checks and not stats.dice:
        return Message("No dice have been rolled.", private=True)
    footer = (
        f"Based on {counted(stats.rolls, 'roll')} visible to you, out of the last {DEPTH:,} rolls"
    )
    return illustrated(
        f"{_main_figure(stats)}\n{_verdict(stats)}",
        embed("How the dice have fallen", _judgements(stats), footer=footer),
        filename="stats.png",
        image=stats_chart(stats),
        alt_text=_describe_stats(stats),
    )


def _main_figure(stats: Stats) -> str:
    luck = stats.luck
    if luck.checks:
        return f"{luck.successes:,} of {luck.checks:,} succeeded, {luck.expected:,.1f} expected"
    return f"The dice of {counted(stats.rolls, 'roll')}"


def _verdict(stats: Stats) -> str:
    unusual = [f"the {die.name.lower()}" for die in stats.dice if die.is_unusual]
    if stats.luck.checks and stats.luck.likelihood < UNUSUAL:
        unusual.insert(0, "the successes")
    if unusual:
        return f"**Unusual**: {listed(unusual)}"
    if not stats.luck.checks and all(die.evenness is None for die in stats.dice):
        return "Too few to judge"
    return "Nothing unusual"


def _judgements(stats: Stats) -> Iterator[str]:
    """Yield how often fair dice stray as far as each thing has, and call a rare one unusual."""
    if stats.luck.checks:
        checks = counted(stats.luck.checks, "check")
        yield f"**Successes** in {checks}: {_how_often(stats.luck.likelihood)}"
    for die in stats.dice:
        yield f"**{die.name}**, {die.rolled:,} rolled: {_how_often(die.evenness)}"
    if stats.kinds_left_out:
        yield f"Not shown: {counted(stats.kinds_left_out, 'rarer kind')} of die."
    yield f"I call a result unusual if fair dice would give it less than {UNUSUAL:.0%} of the time."


def _how_often(likelihood: float | None) -> str:
    if likelihood is None:
        return "too few to judge"
    verdict = "**unusual**" if likelihood < UNUSUAL else "ordinary"
    return f"{verdict}. Fair dice would be this far from average {percent(likelihood)} of the time."


def _describe_stats(stats: Stats) -> str:
    sentences = ["Chart of how the dice have fallen, beside what fair dice would give."]
    if stats.luck.checks:
        sentences.append(f"{_main_figure(stats)}.")
    for die in stats.dice:
        counts = [f"{faces.label} × {faces.count:,}" for faces in die.ranges if faces.count]
        sentences.append(f"{die.name}: {', '.join(counts)}.")
    return " ".join(sentences)
