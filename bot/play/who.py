"""The `who` option: `everyone`, or a list such as `@Ann, Rina +4, Guard x2 +3`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.play import actors, seats
from bot.play.turn import Turn
from bot.store.rolls import Entrant
from rules.errors import Refusal
from rules.numbers import parse_number
from rules.text import MAX_NAME, key, plain, quoted, tidy

MAX_ENTRANTS = 25

_COUNT = re.compile(r"(?:[x×] ?([0-9]+)|([0-9]+)[x×])")
_NUMBER = re.compile(r"[+-]? ?[0-9]+")
_STUCK_NUMBER = re.compile(r"(?<=[^\s+＋−–])(?=[+＋−–]\s?\d+$)")


class Named(NamedTuple):
    text: str
    name: str
    copies: int | None
    modifier: int | None


def too_many() -> Refusal:
    return Refusal(f"At most {MAX_ENTRANTS} can take part in one roll. Split them into two.")


def parse_who(typed: str) -> list[Named]:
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
    return [_named(piece) for piece in pieces]


def _named(piece: str) -> Named:
    words = _STUCK_NUMBER.sub(" ", piece).split()
    copies = modifier = None
    while len(words) > 1:
        # A sign or an x may stand apart from its number.
        size = 2 if len(words) > 2 and plain(words[-2]) in ("+", "-", "x", "×") else 1
        tail = plain(" ".join(words[-size:]))
        if copies is None and (count := _COUNT.fullmatch(tail)):
            copies = parse_number(count[1] or count[2], "count", 1, MAX_ENTRANTS)
        elif modifier is None and _NUMBER.fullmatch(tail):
            modifier = parse_number(tail, "modifier")
        else:
            break
        del words[-size:]
    return Named(piece, " ".join(words), copies, modifier)


def entrants(turn: Turn, game: str, typed: str, *, numbered: bool = False) -> list[Entrant]:
    """Who `typed` names. With `numbered`, a passing NPC gets their number from elsewhere."""
    found: dict[str, Entrant] = {}
    for named in _rejoined(turn, game, parse_who(typed)):
        for entrant in _resolve(turn, game, named, numbered):
            earlier = found.get(entrant.actor.key)
            if earlier and entrant.actor.npc:
                raise Refusal(f"{entrant.actor} is listed twice. Give a count.", "Guard x2 +3")
            if earlier is None or entrant.modifier is not None:
                found[entrant.actor.key] = entrant
        if len(found) > MAX_ENTRANTS:
            raise too_many()
    return list(found.values())


def _rejoined(turn: Turn, game: str, pieces: list[Named]) -> Iterator[Named]:
    """Put back together a known name that has a comma in it, or ends in a number."""
    while pieces:
        first, *pieces = pieces
        if pieces and actors.find(turn, game, name := f"{first.text}, {pieces[0].name}"):
            first, pieces = pieces[0]._replace(text=name, name=name), pieces[1:]
        numbered = first.modifier is not None and not re.search("[+-]", plain(first.text))
        if numbered and actors.find(turn, game, first.text):
            first = Named(first.text, first.text, None, None)
        yield first


def _resolve(turn: Turn, game: str, named: Named, numbered: bool) -> list[Entrant]:
    if named.copies or named.modifier is not None:
        turn.require_referee("give someone a number or a count")
    if key(named.name) == "everyone" and not named.copies:
        if not (players := seats.players(turn)):
            raise Refusal(
                "No players are seated here yet. They take a seat by rolling, or with /table join."
            )
        playing = (actors.active(turn, player, game) for player in players)
        return [Entrant(actor=a, any_character=True, modifier=named.modifier) for a in playing]
    actor, by_user = actors.find(turn, game, named.name) or (None, False)
    if actor is None:
        if named.modifier is None and not numbered:
            raise actors.unknown(turn, game, named.name, "who: Rina, Guard x2 +3")
        actor = actors.passing(turn, named.name, game)
    if actor.npc:
        turn.require_referee("bring in an NPC")
    if (named.copies or 1) == 1:
        return [Entrant(actor=actor, any_character=by_user, modifier=named.modifier)]
    if not actor.npc:
        raise Refusal(f"There is only one {quoted(named.name)}: a count is for NPCs.")
    stem = str(actor)[: MAX_NAME - 3]
    names = (f"{stem} {number}" for number in range(1, (named.copies or 1) + 1))
    copies = (actors.passing(turn, name, game, copy_of=actor.key) for name in names)
    return [Entrant(actor=copy, modifier=named.modifier) for copy in copies]
