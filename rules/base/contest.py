"""Opposed checks, for every game: the highest score wins, and ties are rolled again.

Entrants are known by their positions in a list of scores. `reroll(position)` gives a new score.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

Reroll = Callable[[int], int]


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
    ties: tuple[Tie, ...] = ()
    past_ties: tuple[Tie, ...] = ()
    """Ties that a correction has undone. If another brings one back, it is not rolled again."""

    def beaten_by(self, entrant: int) -> list[int]:
        """Return the opponents that an entrant beat, pair by pair."""
        return [bout.loser for bout in self.bouts if bout.winner == entrant]

    def who_beat(self, entrant: int) -> list[int]:
        """Return the opponents that an entrant lost to, pair by pair."""
        return [bout.winner for bout in self.bouts if bout.loser == entrant]

    def won(self, entrant: int) -> bool | None:
        """Say whether an entrant won outright or lost outright. `None` is a bit of each."""
        if self.order:
            return self.order[0] == entrant
        won_some = bool(self.beaten_by(entrant))
        lost_some = bool(self.who_beat(entrant))
        if won_some == lost_some:
            return None
        return won_some


def race(scores: dict[int, int], reroll: Reroll, earlier: list[Tie] | None = None) -> Decision:
    """Rank everyone. A reroll only orders the tied among themselves.

    When a contest is decided again, `earlier` holds its rerolls, which are used up before any die.
    """
    earlier = [] if earlier is None else earlier
    order: list[int] = []
    ties: list[Tie] = []
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    for _, level in groupby(ranked, key=scores.__getitem__):
        tied = list(level)
        if len(tied) == 1:
            order += tied
            continue
        tie = _take_earlier(earlier, tied) or Tie({entrant: reroll(entrant) for entrant in tied})
        among_them = race(tie.scores, reroll, earlier)
        order += among_them.order
        ties += [tie, *among_them.ties]
    return Decision(order=tuple(order), ties=tuple(ties))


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
    *,
    actor_wins_ties: bool,
) -> Decision:
    """Set each of `actors` against each of the others. A reroll counts for its own pair alone."""
    others = [entrant for entrant in scores if entrant not in actors]
    bouts: list[Bout] = []
    ties: list[Tie] = []
    for actor in actors:
        for other in others:
            if actor_wins_ties and scores[actor] == scores[other]:
                bouts.append(Bout(winner=actor, loser=other, level=True))
                continue
            pair = race({actor: scores[actor], other: scores[other]}, reroll, earlier)
            winner, loser = pair.order
            bouts.append(Bout(winner=winner, loser=loser))
            ties += pair.ties
    return Decision(bouts=tuple(bouts), ties=tuple(ties))
