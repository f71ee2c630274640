"""Drawing what only the asker sees: listings, the log, statistics and odds."""

from collections.abc import Iterator

from discord.utils import format_dt

from bot.play.log import PAGE, LogPage
from bot.play.odds import Forecast
from bot.play.secrecy import Seen, Told
from bot.play.stats import DEPTH, Die, Stats
from bot.play.suggestions import TAG_LENGTH
from bot.play.views import Action, Listing, Offer
from bot.store.rolls import Veil
from bot.ui import results
from bot.ui.message import DESCRIPTION, Message, embed
from bot.ui.text import bar, clip, escape, length, name, percent, sentence
from rules.luck import UNUSUAL
from rules.symbols import Symbol
from rules.text import counted

LINES_PER_PAGE = 40


def draw_listing(listing: Listing) -> Message:
    pages: list[list[str]] = [[]]
    for heading, lines in listing.sections.items():
        for number, text in enumerate(map(sentence, lines)):
            page = pages[-1]
            if len(page) >= LINES_PER_PAGE or length("\n".join([*page, text])) > DESCRIPTION - 100:
                pages.append(page := [])
            if heading and (number == 0 or not page):
                page.append("\n" * bool(page) + f"__{heading}__")
            page.append(text)
    current = min(listing.page, len(pages) - 1)
    turns = [
        Offer(listing.pager.action, (*listing.pager.ids, str(number)), label)
        for number, label in ((current - 1, "Previous"), (current + 1, "Next"))
        if 0 <= number < len(pages)
    ]
    footer = f"Page {current + 1} of {len(pages)}" if turns else ""
    drawn = embed(listing.title, pages[current], footer=footer)
    return Message(embeds=[drawn], buttons=[turns, listing.offers], private=True)


def draw_log(page: LogPage) -> Message:
    lines: list[str] = []
    for entry in page.entries[:PAGE]:
        text = _secret(entry) if isinstance(entry, Told) else _entry(entry)
        if lines and length("\n".join([*lines, text])) > DESCRIPTION:
            break
        lines.append(text)
    turns = [] if page.is_newest else [Offer(Action.LOG_PAGE, (page.whose,), "Newest")]
    if len(lines) < len(page.entries):
        turns.append(Offer(Action.LOG_PAGE, (page.whose, page.entries[len(lines) - 1].id), "Older"))
    drawn = embed("Log, newest first", lines or ["No rolls to show."])
    return Message(embeds=[drawn], buttons=[turns], private=True)


def _entry(seen: Seen) -> str:
    what = escape(seen.skill or seen.formula or "")
    if seen.type not in ("check", "roll"):
        what += f" ({seen.type})"
    score = results.score(seen) if seen.result and (seen.result.outcome or seen.result.hand) else ""
    first = (f"{results.icon(seen)} {name(seen.actor, 70)}", what, results.verdict(seen), score)
    second = (
        seen.purpose and clip(escape(seen.purpose), 100),
        seen.veil.value if seen.veil in (Veil.HIDDEN, Veil.PRIVATE) else None,
        format_dt(seen.at, "R"),
        f"#{seen.id[-TAG_LENGTH:]}",
    )
    return f"{' · '.join(filter(None, first))}\n↳ {' · '.join(filter(None, second))}"


def _secret(told: Told) -> str:
    heading = f"✉️ The GM told {name(told.actor, 70)}, {format_dt(told.at, 'R')}:"
    return f"{heading}\n{escape(told.text)}"


def draw_stats(stats: Stats) -> Message:
    luck, lines = stats.luck, []
    if luck.checks:
        rates = {"succeeded": luck.successes / luck.checks, "expected": luck.expected / luck.checks}
        lines.append(f"__{counted(luck.checks, 'rolled check')} with a known chance__")
        lines += [f"{bar(rate)} {percent(rate)} {label}" for label, rate in rates.items()]
        lines.append(_judgement(luck.likelihood))
    for die in stats.dice:
        lines += _faces(die)
    footer = f"From {counted(stats.rolls, 'roll')} that you may see, among the latest {DEPTH:,}"
    return Message(embeds=[embed("How the dice have fallen", lines, footer=footer)], private=True)


def _faces(die: Die) -> Iterator[str]:
    total, most = sum(die.seen.values()), max(die.seen.values())
    yield f"\n__{die.name}: {total:,} rolled, {total / len(die.seen):.1f} of each expected__"
    for face, count in die.seen.items():
        label = f"{results.PICTURES[face]} {face.title()}" if isinstance(face, Symbol) else face
        yield f"{bar(count / most)} **{label}** × {count:,}"
    yield _judgement(die.evenness)


def _judgement(likelihood: float | None) -> str:
    if likelihood is None:
        return "Too few rolls to call that unusual or not."
    word = "**Unusual**" if likelihood < UNUSUAL else "Nothing unusual"
    return f"{word}: fair dice stray this far {percent(likelihood)} of the time."


def draw_forecast(forecast: Forecast) -> Message:
    odds, lines = forecast.odds, []
    for heading, rows in odds.sections.items():
        lines.append(f"\n__{heading}__")
        lines += [
            f"{bar(chance)} **{percent(chance)}** · {label}" for label, chance in rows.items()
        ]
    lines += map(escape, (*odds.notes, *forecast.notes))
    label, chance = next(iter(next(iter(odds.sections.values())).items()))
    content = f"{odds.title} · {label}: **{percent(chance)}**"
    return Message(content, [embed("Exact odds", lines)], private=True)
