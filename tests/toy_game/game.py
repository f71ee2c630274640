"""A fourth game, d20 with advantage. This file is all that it takes to add one."""

from dataclasses import dataclass

from discord.ext import commands

from bot.client import Interaction
from bot.cogs import shared
from bot.cogs.options import slash
from bot.play.groups.call import CallRequest
from bot.play.groups.hidden import HiddenRequest
from bot.play.groups.sides import OpposedRequest
from rules.check import Check
from rules.dice import Throw
from rules.game import Game
from rules.lines.dialect import Dialect
from rules.request import CheckRequest
from rules.skills import SkillList


class BestOf(Throw):
    def total(self, faces):
        return max(faces)

    def describe(self, faces):
        return f"best of {' and '.join(map(str, faces))}"


@dataclass(frozen=True, kw_only=True)
class ToyCheck(Check):
    GAME = "toy"
    STORED_AS = "toy"
    SKILLS = SkillList({"Might": ("Lift",), "Grace": ("Sneak", "Spot")})
    THROW = Throw(1, 20)
    TERMS = ("difficulty", "advantage")

    advantage: bool = False

    @property
    def throw(self):
        return BestOf(2, 20) if self.advantage else self.THROW


class ToyRequest(CheckRequest[ToyCheck]):
    advantage: bool = False

    def blank_check(self):
        return ToyCheck()


class ToyDialect(Dialect):
    EXAMPLE = "lift 15 for the gate"

    def request(self, options):
        return ToyRequest.typed(**options)


TOY = Game(
    key="toy",
    title="Toy",
    difficulty_name="DC",
    checks={ToyCheck: ToyRequest},
    dialect=ToyDialect(),
    sheet_example="Lift +3, Grace 2",
)

ADVANTAGE = "Roll two dice, and keep the better"


class Toy(commands.GroupCog, group_name="toy", group_description="Checks in the toy game"):
    @slash("Roll a check", advantage=ADVANTAGE)
    async def check(
        self,
        interaction: Interaction,
        skill: str,
        difficulty: str | None = None,
        modifier: str | None = None,
        advantage: bool | None = None,
    ):
        check = ToyRequest.typed(
            skill=skill, difficulty=difficulty, modifier=modifier, advantage=advantage
        )
        await shared.typed_check(interaction, check, None)

    @slash("Ask for a check", advantage=ADVANTAGE)
    async def call(
        self, interaction: Interaction, skill: str, difficulty: str, who: str, advantage: bool
    ):
        check = ToyRequest.typed(skill=skill, difficulty=difficulty, advantage=advantage)
        await shared.start_call(interaction, check, CallRequest.typed(who=who))

    @slash("Start a contest", advantage=ADVANTAGE)
    async def opposed(
        self, interaction: Interaction, skill: str, versus: str, who: str, advantage: bool
    ):
        check = ToyRequest.typed(skill=skill, advantage=advantage)
        await shared.start_opposed(interaction, check, OpposedRequest.typed(versus=versus, who=who))

    @slash("Roll in secret", advantage=ADVANTAGE)
    async def hidden(
        self, interaction: Interaction, skill: str, difficulty: str, reveal: str, advantage: bool
    ):
        check = ToyRequest.typed(skill=skill, difficulty=difficulty, advantage=advantage)
        await shared.start_hidden(interaction, check, HiddenRequest.typed(reveal=reveal), None)
