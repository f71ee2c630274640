"""The `who` option: `everyone`, or a list such as `@Ann, Rina +4, Guard x2 +3`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.play.characters import actors, names
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor
from bot.store.rolls import Entrant
from rules.errors import Refusal
from rules.numbers import parse_number
from rules.text import MAX_NAME, key, plain, quoted, tidy

MAX_ENTRANTS = 25

_COUNT = re.compile(r"(?:[x×] ?([0-9]+)|([0-9]+)[x×])")
_NUMBER = re.compile(r"[+-]? ?[0-9]+")
_STUCK_NUMBER = re.compile(r"(?<=[^\s+＋−–])(?=[+＋−–]\s?\d+$)")


class Listed(NamedTuple):
    """One item of the list, such as `Guard x2 +3`."""

    text: str
    name: str
    copies: int | None = None
    modifier: int | None = None


def too_many() -> Refusal:
    """Make the refusal for a roll with too many in it."""
    return Refusal(f"At most {MAX_ENTRANTS} can take part in one roll. Split them into two.")


def parse_who(typed: str) -> list[Listed]:
    """Split the list into its items, without looking anyone up."""
    if "<@&" in typed:
        raise Refusal(
            "I can't see who has a role, so a role mention names nobody. "
            "List the players, or say everyone.",
            "who: everyone",
        )
    # Mentions need no commas between them.
    separated = re.sub(r"(?:\band |& )?(?=<@)", ",", tidy(typed))
    pieces = [piece.strip() for piece in re.split("[,;，、]", separated) if piece.strip()]
    if not pieces:
        raise Refusal("Say who takes part, with commas between names.", "who: Rina, Kael")
    if len(pieces) > 2 * MAX_ENTRANTS:
        raise too_many()
    return [_parse_item(piece) for piece in pieces]


def _parse_item(piece: str) -> Listed:
    """Take a count and a modifier off the end, in either order. What is left is the name."""
    words = _STUCK_NUMBER.sub(" ", piece).split()
    copies = modifier = None
    while len(words) > 1:
        sign_stands_apart = len(words) > 2 and plain(words[-2]) in ("+", "-", "x", "×")
        size = 2 if sign_stands_apart else 1
        tail = plain(" ".join(words[-size:]))
        count = _COUNT.fullmatch(tail)
        if copies is None and count:
            copies = parse_number(count[1] or count[2], "count", 1, MAX_ENTRANTS)
        elif modifier is None and _NUMBER.fullmatch(tail):
            modifier = parse_number(tail, "modifier")
        else:
            break
        del words[-size:]
    return Listed(piece, " ".join(words), copies, modifier)


def entrants(ctx: Context, game: str, typed: str, *, has_number: bool = False) -> list[Entrant]:
    """Return those whom `typed` names. With `has_number`, a passing NPC needs none of their own."""
    found: dict[str, Entrant] = {}
    for item in _rejoin_names(ctx, game, parse_who(typed)):
        for entrant in _entrants_for(ctx, game, item, has_number):
            is_repeated = entrant.actor.key in found
            if is_repeated and entrant.actor.npc:
                raise Refusal(f"{entrant.actor} is listed twice. Give a count.", "Guard x2 +3")
            if not is_repeated or entrant.modifier is not None:
                found[entrant.actor.key] = entrant
        if len(found) > MAX_ENTRANTS:
            raise too_many()
    return list(found.values())


def _rejoin_names(ctx: Context, game: str, items: list[Listed]) -> Iterator[Listed]:
    """Put back together a known name that has a comma in it, or that ends in a number."""
    while items:
        item = items.pop(0)
        if items:
            with_comma = f"{item.text}, {items[0].name}"
            if names.find(ctx, game, with_comma):
                item = items.pop(0)._replace(text=with_comma, name=with_comma)
        ends_in_bare_number = item.modifier is not None and not re.search("[+-]", plain(item.text))
        if ends_in_bare_number and names.find(ctx, game, item.text):
            item = Listed(item.text, name=item.text)
        yield item


def _entrants_for(ctx: Context, game: str, item: Listed, has_number: bool) -> list[Entrant]:
    if item.copies or item.modifier is not None:
        ctx.require_referee("give someone a number or a count")
    if key(item.name) == "everyone" and not item.copies:
        return _everyone(ctx, game, item.modifier)
    match = names.find(ctx, game, item.name)
    if match is None:
        if item.modifier is None and not has_number:
            raise names.unknown(ctx, game, item.name, "who: Rina, Guard x2 +3")
        match = names.Match(actors.passing_npc(ctx, item.name, game))
    if match.actor.npc:
        ctx.require_referee("bring in an NPC")
    if item.copies is None or item.copies == 1:
        return [Entrant(actor=match.actor, any_character=match.by_user, modifier=item.modifier)]
    if not match.actor.npc:
        raise Refusal(f"There is only one {quoted(item.name)}: a count is for NPCs.")
    copies = _numbered_copies(ctx, game, match.actor, item.copies)
    return [Entrant(actor=copy, modifier=item.modifier) for copy in copies]


def _everyone(ctx: Context, game: str, modifier: int | None) -> list[Entrant]:
    party = actors.the_party(ctx, game)
    if not party:
        raise Refusal(
            "No players are seated here yet. They take a seat by rolling, or with /table join."
        )
    return [Entrant(actor=actor, any_character=True, modifier=modifier) for actor in party]


def _numbered_copies(ctx: Context, game: str, npc: Actor, count: int) -> Iterator[Actor]:
    stem = str(npc)[: MAX_NAME - len(f" {MAX_ENTRANTS}")]
    for number in range(1, count + 1):
        yield actors.passing_npc(ctx, f"{stem} {number}", game, copy_of=npc.key)


def suggest(ctx: Context, game: str, typed: str) -> list[Suggestion]:
    """Suggest each way to finish the last name in a list."""
    earlier = [name.strip() for name in typed.split(",")[:-1]]
    candidates = names.known_names(ctx, game, with_party=True)
    if not earlier:
        candidates.insert(0, "everyone")
    unused = [name for name in candidates if key(name) not in map(key, earlier)]
    return suggestions.of_names(", ".join([*earlier, name]) for name in unused)
