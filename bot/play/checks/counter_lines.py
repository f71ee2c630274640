"""Lines of `/r` that are about a counter, such as `hp -5` or `took 4 damage`."""

import re

from bot.play.characters import actors, counters
from bot.play.checks.counting import CounterRequest
from bot.play.core import questions
from bot.play.core.context import Context
from bot.store.people import Actor
from rules.base.amendments import Rerolling
from rules.base.counters import Pool
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Meaning, Refusal
from rules.reading.words import Kind, Line
from rules.text import key, plain, quoted

A_NUMBER_ROLLED = "number rolled"
_HEALING = re.compile(r"(?:i )?heal(?:s|ed)? ?\+?(?P<amount>[0-9]+)(?: hp| health)?[.!]?")
_HARM = re.compile(
    r"(?:i )?(?:took|takes|loses?|lost|take(?= [0-9]+ d)) "
    r"(?P<amount>[0-9]+(?:d[0-9]+(?:[+-][0-9]+)?)?)(?: (?:damage|dmg|hp|health))?"
    r"(?:[.!]|,? (?P<more>.+))?"
)


def names_a_skill(word: str, game: Game, sheet: Sheet) -> bool:
    """Say whether a word is a skill of the game's or the sheet's, and no number such as HP."""
    is_on_sheet = sheet.value_of(word) is not None and game.is_skill(word)
    return is_on_sheet or game.skills.exactly(word) is not None


def ask_if_about_a_counter(ctx: Context, game: Game, actor: Actor, text: str) -> None:
    """Offer `/counter` for a line about a number that is never rolled."""
    found = _by_name(ctx, game, actor, text)
    if found is None:
        return
    name, value = found
    question = f"{quoted(name)} is a number that I keep, and not a skill."
    for reroll in game.amendments:
        if isinstance(reroll, Rerolling) and key(reroll.LABEL) == key(name):
            question += f" To reroll with it, press {reroll.LABEL} under the roll."
    label = f"Change {name}: {value}" if value else f"Show {name}"
    options = {"name": name, "value": value, "who": str(actor) if actor.name else None}
    counter = Meaning(label, command="counter", options=options)
    questions.confirm(ctx, A_NUMBER_ROLLED, question, "Roll it anyway", counter)


def harm_or_healing(
    ctx: Context, game: Game | None, actor: Actor | None, text: str
) -> CounterRequest | None:
    """Read `heal 2` or `took 4 damage` as a change to the counter that holds the game's health."""
    harm = _HARM.fullmatch(plain(text))
    match = harm or _HEALING.fullmatch(plain(text))
    if not (match and game and actor):
        return None
    pools = [rule.NAME for rule in game.health_counters if isinstance(rule, Pool)]
    if not pools or actors.sheet_of(ctx, actor).value_of(text.split()[0]) is not None:
        return None
    if harm and harm["more"]:
        question = f"Does {actor} take {harm['amount']} damage? I can't use {quoted(harm['more'])}."
        questions.confirm(ctx, "more than harm", question, "Take it")
    sign = "-" if harm else "+"
    return CounterRequest.typed(name=pools[0], value=f"{sign}{match['amount']}")


def _by_name(ctx: Context, game: Game, actor: Actor, text: str) -> tuple[str, str | None] | None:
    """Read `hp -5` or `-5 hp` as a counter and a value. The sheet's may be shortened."""
    line, sheet = Line(text), actors.sheet_of(ctx, actor)
    held = counters.of(ctx, actor, game.key).held
    start = int(bool(line.words) and line.words[0].kind is Kind.SIGNED)
    before, words = line.words[:start], line.words[start:]
    starts_with_a_skill = bool(words) and game.skills.exactly(words[0].text) is not None
    for length in (3, 2, 1):
        name = line.span(words[:length])
        if any(word.kind is not Kind.PLAIN for word in words[:length]) or not name:
            continue
        if names_a_skill(name, game, sheet) or (before and words[length:]):
            continue
        if length == 1 and game.is_skill(name):
            name = _number_on_sheet(game, sheet, name) or name
        if key(name) in held or not (game.is_skill(name) or starts_with_a_skill):
            return name, line.span(before or words[length:]) or None
    return None


def _number_on_sheet(game: Game, sheet: Sheet, word: str) -> str | None:
    """Return the number that a check would take a word to be short for, as `lev` is for Level."""
    try:
        name = game.skills.find(word, sheet.values).name
    except Refusal:
        return None
    return name if name in sheet.values and not game.is_skill(name) else None
