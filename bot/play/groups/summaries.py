"""Putting the results of a group roll in a sentence, by name."""

from collections.abc import Sequence

from bot.play.core.replies import Line, Piece
from bot.play.core.secrecy import VisibleRoll
from bot.store.people import Actor
from bot.store.rolls import GroupRoll
from rules.contest import Decision
from rules.text import with_others

NAMES_SHOWN = 8


def by_name(people: Sequence[Actor]) -> Line:
    """List people as `Rina, Kael and Sable`. Of very many, the last are only counted."""
    *others, last = with_others(people, NAMES_SHOWN)
    pieces: list[Piece] = []
    for name in others:
        pieces += [name, ", "]
    if pieces:
        pieces[-1] = " and "
    return [*pieces, last]


def _clauses(clauses: Sequence[Line]) -> Line:
    pieces: list[Piece] = []
    for clause in clauses:
        pieces += ["; ", *clause]
    return pieces[1:]


def who_passed(rolls: Sequence[VisibleRoll]) -> Line:
    """Say who passed and who failed, or give the totals of rolls that have no verdict."""
    by_words: dict[str, list[Actor]] = {" passed": [], " failed": []}
    for roll in rolls:
        if roll.result is None or roll.voided:
            continue
        if roll.result.outcome:
            by_words[" passed" if roll.result.succeeded else " failed"].append(roll.actor)
        elif roll.result.total is not None:
            by_words.setdefault(f" rolled {roll.result.total}", []).append(roll.actor)
    return _clauses([[*by_name(people), words] for words, people in by_words.items() if people])


def who_won(group: GroupRoll, decision: Decision) -> Line:
    """Name a race's winner, or say whom each of the acting side beat and was beaten by."""
    everyone = [entrant.actor for entrant in group.entrants]
    if decision.order:
        winner, *behind = (everyone[position] for position in decision.order)
        return [winner, " wins, ahead of ", *by_name(behind)]

    # Those of the acting side who fared alike share a clause, and the best come first.
    alike: dict[tuple[int, ...], list[int]] = {}
    for position, entrant in enumerate(group.entrants):
        if entrant.acting and (decision.beaten_by(position) or decision.who_beat(position)):
            alike.setdefault(tuple(decision.who_beat(position)), []).append(position)
    clauses = []
    for victors in sorted(alike, key=len):
        beaten = [everyone[position] for position in decision.beaten_by(alike[victors][0])]
        subject = by_name([everyone[position] for position in alike[victors]])
        clauses.append([*subject, *_how_they_fared(beaten, [everyone[one] for one in victors])])
    return _clauses(clauses)


def _how_they_fared(beaten: list[Actor], lost_to: list[Actor]) -> Line:
    if beaten and lost_to:
        return [" beat ", *by_name(beaten), ", but lost to ", *by_name(lost_to)]
    verb, opponents = (" beat ", beaten) if beaten else (" lost to ", lost_to)
    return [verb, opponents[0] if len(opponents) == 1 else "everyone"]
