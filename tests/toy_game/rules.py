"""A fourth game: 2d6 and a stat, in three bands. A real one would be a folder in `rules/`."""

from dataclasses import dataclass, replace

from rules.base.dice import Throw
from rules.base.game import Game
from rules.base.request import CheckRequest
from rules.base.result import Odds, Outcome, Tone, Verdict
from rules.base.skills import SkillList
from rules.base.sum_check import SumCheck
from rules.errors import Refusal
from rules.reading.lines.clauses import Dialect
from rules.reading.numbers import signed

PARTIAL_FROM = 7
FULL_FROM = 10

MISS = Verdict("Miss", Tone.BAD, Outcome.FAILURE, "missed")
PARTIAL = Verdict("Partial hit", Tone.MIXED, Outcome.SUCCESS, "hit, at a cost")
FULL = Verdict("Full hit", Tone.GOOD, Outcome.CRITICAL_SUCCESS, "hit in full")

HELP = """\
**Moves.** Roll 2d6 and a stat: 6 or less misses, 7 to 9 is a partial hit, and 10 is a full hit.
`/toy move stat: Nerve modifier: +1`"""


@dataclass(frozen=True, kw_only=True)
class Move(SumCheck):
    GAME = "toy"
    STORED_AS = "toy"
    SKILLS = SkillList({"Nerve": (), "Brawn": (), "Guile": ()})
    THROW = Throw(2, 6)

    @property
    def gets_a_verdict(self):
        return True

    def require_allowed(self, situation):
        if self.difficulty is not None:
            raise Refusal("A move has no difficulty.")

    def chance_of(self, total):
        return self.THROW.chance_of_at_least(total - self.total_modifier)

    def judge(self, faces):
        result = super().judge(faces)
        if result.total >= FULL_FROM:
            verdict = FULL
        elif result.total >= PARTIAL_FROM:
            verdict = PARTIAL
        else:
            verdict = MISS
        return replace(result, verdict=verdict, chance=self.chance_of(PARTIAL_FROM))


def move_odds(move):
    any_hit, full_hit = move.chance_of(PARTIAL_FROM), move.chance_of(FULL_FROM)
    bands = {FULL: full_hit, PARTIAL: any_hit - full_hit, MISS: 1 - any_hit}
    return Odds(
        title=f"2d6 {signed(move.total_modifier)}",
        sections={"The move": {"Any hit": any_hit} | {band.word: bands[band] for band in bands}},
        tones={band.word: band.tone for band in bands},
        chance_to="to hit",
    )


class MoveRequest(CheckRequest[Move]):
    def blank_check(self):
        return Move()


TOY = Game(
    key="toy",
    title="Toy",
    full_title="The Toy Game",
    help=HELP,
    checks={Move: MoveRequest},
    dialect=Dialect(
        example="nerve for the ledge", request=lambda typed: MoveRequest.typed(**typed)
    ),
    sheet_example="Nerve +1, Guile 2",
    call_example="stat: Nerve",
    hidden_example="stat: Guile",
)
