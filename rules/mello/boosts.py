"""Boosts: an ally's spell or burned card, for someone who has yet to roll."""

from collections.abc import Mapping

from rules.base.check import Check
from rules.base.effects import Effect, Until, givers_of
from rules.base.symbols import parse_symbols
from rules.boxes import Box
from rules.errors import Refusal
from rules.mello.check import MelloCheck
from rules.mello.request import MAX_BURN
from rules.reading.numbers import parse_number
from rules.text import counted, key, parse_name

MOST_CARDS_AT_ONCE = 12
UNNAMED = "Boost"


def boost_form(check: Check) -> tuple[Box, ...]:
    """Ask for a named bonus, or for cards to burn."""
    cards = (
        "How many cards, for +1 each"
        if isinstance(check, MelloCheck)
        else "Its symbol, such as: moon"
    )
    return (
        Box("name", "Spell or card", "Such as: Evil Eye"),
        Box("value", "Its bonus", "Such as +2"),
        Box("burn", "Or burn a card for them", cards),
    )


def read_boost(check: Check, boxes: Mapping[str, str]) -> tuple[Effect, ...]:
    """Return the bonus, the burned cards, or both."""
    effects = []
    if "name" in boxes and "value" not in boxes:
        raise Refusal("Give the bonus too, such as +2.")
    if "value" in boxes:
        name = parse_name(boxes.get("name", UNNAMED))
        value = parse_number(boxes["value"], "bonus")
        is_unnamed = "name" not in boxes
        effects.append(Effect(name=name, value=value, until=Until.NEXT_ROLL, stacks=is_unnamed))
    if "burn" in boxes:
        effects.append(_read_burned_cards(check, boxes["burn"]))
    if not effects:
        raise Refusal("Give a bonus, or a card to burn.")
    return tuple(effects)


def replaces(new: Effect, old: Effect) -> bool:
    """Say whether a boost takes another's place: one of its name, or its giver's unnamed one."""
    if key(new.name) != key(old.name):
        return False
    if new.name == UNNAMED and givers_of([new]) == givers_of([old]):
        return True
    return not (new.stacks or old.stacks)


def _read_burned_cards(check: Check, typed: str) -> Effect:
    if isinstance(check, MelloCheck):
        count = parse_number(typed, "number of cards burned", 1, MAX_BURN)
        return Effect(name=f"{counted(count, 'card')} burned", value=count, stacks=True)
    cards = parse_symbols(typed)
    if not 0 < len(cards) <= MOST_CARDS_AT_ONCE:
        raise Refusal(f"Burn from 1 to {MOST_CARDS_AT_ONCE} cards.", "moon")
    return Effect(name="burned", value=0, cards=cards, stacks=True)
