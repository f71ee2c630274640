"""Opposed checks, for every game: the highest score wins, and the game says what a tie does.

Entrants are known by their positions in a list of scores. `reroll(position)` gives a new score.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from typing import Literal

Reroll = Callable[[int], int]
Ties = Literal["reroll", "actor", "stands"]
"""A tie is rolled again, goes to the side that acts, or is a draw. A race has no side that acts."""
WAYS_TO_FARE = ("beat", "tied with", "lost to")
MOST_REROLLS = 20
"""A tie that outlasts these is a draw, since some rolls can only ever tie."""


@dataclass(frozen=True)
class Tie:
    """One reroll among entrants who were level."""

    scores: dict[int, int]


@dataclass(frozen=True, kw_only=True)
class Bout:
    """How one pair of opponents came out."""

    winner: int
    loser: int
    level: bool = False
    """A tie that went to the one acting."""


@dataclass(frozen=True, kw_only=True)
class Decision:
    """How a contest came out."""

    order: tuple[int, ...] = ()
    """A race's ranking, winner first."""
    bouts: tuple[Bout, ...] = ()
    """How each pair came out, where one side was set against another."""
    draws: tuple[tuple[int, ...], ...] = ()
    """Each group of entrants who ended level."""
    ties: tuple[Tie, ...] = ()
    past_ties: tuple[Tie, ...] = ()
    """Ties that a correction has undone. If another brings one back, it is not rolled again."""

    def beaten_by(self, entrant: int) -> list[int]:
        """Return the opponents that an entrant beat, pair by pair."""
        return [bout.loser for bout in self.bouts if bout.winner == entrant]

    def who_beat(self, entrant: int) -> list[int]:
        """Return the opponents that an entrant lost to, pair by pair."""
        return [bout.winner for bout in self.bouts if bout.loser == entrant]

    def opponents_of(self, entrant: int) -> dict[str, list[int]]:
        """Return an entrant's opponents pair by pair, under each of the `WAYS_TO_FARE`."""
        draws = [] if self.order else [draw for draw in self.draws if entrant in draw]
        level = [other for draw in draws for other in draw if other != entrant]
        lists = (self.beaten_by(entrant), level, self.who_beat(entrant))
        return dict(zip(WAYS_TO_FARE, lists, strict=True))

    @property
    def standings(self) -> tuple[object, ...]:
        """Who came out where, whatever ties were rolled on the way."""
        return self.order, self.bouts, self.draws

    def level_with(self, entrant: int) -> tuple[int, ...]:
        """Return all who share an entrant's place in a race, the entrant included."""
        return next((draw for draw in self.draws if entrant in draw), (entrant,))

    def won(self, entrant: int) -> bool | None:
        """Say whether an entrant won outright or lost outright. `None` is a bit of each."""
        if self.order:
            first = self.level_with(self.order[0])
            return None if entrant in first and len(first) > 1 else entrant in first
        won_some = bool(self.beaten_by(entrant))
        lost_some = bool(self.who_beat(entrant))
        if won_some == lost_some:
            return None
        return won_some


def race(
    scores: dict[int, int],
    reroll: Reroll,
    earlier: list[Tie] | None = None,
    rerolls_left: int = MOST_REROLLS,
) -> Decision:
    """Rank everyone. A reroll only orders the tied among themselves.

    When a contest is decided again, `earlier` holds its rerolls, which are used up before any die.
    """
    earlier = [] if earlier is None else earlier
    order: list[int] = []
    draws: list[tuple[int, ...]] = []
    ties: list[Tie] = []
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    for _, level in groupby(ranked, key=scores.__getitem__):
        tied = list(level)
        if len(tied) == 1 or not rerolls_left:
            order += tied
            draws += [tuple(tied)] if len(tied) > 1 else []
            continue
        tie = _take_earlier(earlier, tied) or Tie({entrant: reroll(entrant) for entrant in tied})
        among_them = race(tie.scores, reroll, earlier, rerolls_left - 1)
        order += among_them.order
        draws += among_them.draws
        ties += [tie, *among_them.ties]
    return Decision(order=tuple(order), draws=tuple(draws), ties=tuple(ties))


def rerolls_for(rule: Ties) -> int:
    """Return how often a game rolls a tie again."""
    return 0 if rule == "stands" else MOST_REROLLS


def _take_earlier(earlier: list[Tie], tied: list[int]) -> Tie | None:
    for tie in earlier:
        if all(entrant in tie.scores for entrant in tied):
            earlier.remove(tie)
            return Tie({entrant: tie.scores[entrant] for entrant in tied})
    return None


def pair_off(
    scores: dict[int, int],
    actors: Sequence[int],
    reroll: Reroll,
    earlier: list[Tie] | None = None,
    rule: Ties = "reroll",
) -> Decision:
    """Set each of `actors` against each of the others. A reroll counts for its own pair alone."""
    others = [entrant for entrant in scores if entrant not in actors]
    bouts: list[Bout] = []
    draws: list[tuple[int, ...]] = []
    ties: list[Tie] = []
    for actor, other in product(actors, others):
        if rule == "actor" and scores[actor] == scores[other]:
            bouts.append(Bout(winner=actor, loser=other, level=True))
            continue
        theirs = {actor: scores[actor], other: scores[other]}
        pair = race(theirs, reroll, earlier, rerolls_for(rule))
        ties += pair.ties
        draws += pair.draws
        if not pair.draws:
            winner, loser = pair.order
            bouts.append(Bout(winner=winner, loser=loser))
    return Decision(bouts=tuple(bouts), draws=tuple(draws), ties=tuple(ties))
