"""A check's odds, with the character's numbers filled in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.play import actors
from bot.play.turn import Turn
from bot.play.views import View
from rules.check import UNKNOWN, Check, Situation
from rules.numbers import signed
from rules.result import Odds

C = TypeVar("C", bound=Check)


@dataclass(frozen=True)
class Forecast(View):
    odds: Odds
    notes: tuple[str, ...]


def forecast(turn: Turn, check: C, character: str | None, odds_of: Callable[[C], Odds]) -> Forecast:
    actor = actors.choose(turn, check.GAME, character, has_number=check.modifier is not None)
    sheet = actors.sheet_of(turn, actor)
    skill, note = check.SKILLS.find(check.skill, sheet.values) if check.skill else ("", None)
    check = check.but(skill=skill).at_table(Situation(sheet=sheet))
    basis = f"{actor} at {signed(check.modifier or 0)} ({check.source})."
    if check.source == UNKNOWN:
        basis = "No modifier was given or found on a sheet, so this is at +0."
    return Forecast(odds_of(check), tuple(filter(None, (note, basis))))
