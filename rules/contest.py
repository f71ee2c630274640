"""Opposed checks, for every game: the highest score wins, and ties are rolled again.

Entrants are known by their positions in a list of scores. `reroll(position)` gives a new score.
"""

from collections.abc import Callable, Sequence
from itertools import groupby

from rules.model import Model

Reroll = Callable[[int], int]


class Tie(Model):
    """One reroll among entrants who were level."""

    scores: dict[int, int]


class Bout(Model):
    winner: int
    loser: int
    level: bool = False
    """A tie that went to the one acting."""


class Decision(Model):
    order: tuple[int, ...] = ()
    """A race's ranking, winner first."""
    bouts: tuple[Bout, ...] = ()
    """How each pair came out, where one side was set against another."""
    ties: tuple[Tie, ...] = ()

    def won(self, entrant: int) -> bool | None:
        """Whether an entrant won outright or lost outright. `None` is a bit of each."""
        if self.order:
            return self.order[0] == entrant
        results = {b.winner == entrant for b in self.bouts if entrant in (b.winner, b.loser)}
        return results.pop() if len(results) == 1 else None


def race(scores: dict[int, int], reroll: Reroll) -> Decision:
    """A full ranking. A reroll only orders the tied among themselves."""
    order: list[int] = []
    ties: list[Tie] = []
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    for _, level in groupby(ranked, key=scores.__getitem__):
        tied = list(level)
        if len(tied) == 1:
            order += tied
            continue
        tie = Tie(scores={entrant: reroll(entrant) for entrant in tied})
        among_them = race(tie.scores, reroll)
        order += among_them.order
        ties += [tie, *among_them.ties]
    return Decision(order=tuple(order), ties=tuple(ties))


def pair_off(
    scores: dict[int, int], actors: Sequence[int], reroll: Reroll, *, actor_wins_ties: bool
) -> Decision:
    """Each of `actors` against each of the others. A reroll counts for its own pair alone."""
    bouts: list[Bout] = []
    ties: list[Tie] = []
    for actor in actors:
        for other in (entrant for entrant in scores if entrant not in actors):
            if actor_wins_ties and scores[actor] == scores[other]:
                bouts.append(Bout(winner=actor, loser=other, level=True))
                continue
            pair = race({actor: scores[actor], other: scores[other]}, reroll)
            bouts.append(Bout(winner=pair.order[0], loser=pair.order[1]))
            ties += pair.ties
    return Decision(bouts=tuple(bouts), ties=tuple(ties))
