"""Questions that catch mixed-up options: an opponent typed in `versus`, or a skill in `who`."""

from collections.abc import Sequence

from bot.play.characters import roster
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.groups import entries
from bot.store.rolls import Entrant
from rules.base.check import Check
from rules.base.skills import base_skill
from rules.errors import Meaning
from rules.text import key, quoted


def ask_if_who_is_a_skill(ctx: Context, check: Check, who: str) -> None:
    """Ask what the caller meant, if `who` is the name of a skill and of nobody here.

    Otherwise the skill's name would be taken for an NPC's.
    """
    skill = ctx.game(check.game).skills.exactly(who)
    if skill is None or roster.find(ctx, check.game, who).is_sure:
        return
    as_versus = Meaning(f"Anyone rolls {skill}", options={"versus": skill, "who": None})
    question = (
        f"You put {skill} in “who”, but that is a skill. “who” is for your opponents. Which did "
        "you mean?"
    )
    questions.confirm(ctx, "That name is an NPC", question, f"An NPC called {who}", as_versus)


def ask_if_versus_is_someone(
    ctx: Context, check: Check, versus: str, who: str | None, others: Sequence[Entrant]
) -> None:
    """Ask whether `versus` means an opponent, if it is someone's name or is no known skill.

    If `who` already names the opponents, text that names nobody is taken for a skill of the table's
    own, with no question.
    """
    on_sheets = entries.skills_on_sheets(ctx, check.game, others)
    if ctx.game(check.game).skills.named_within(versus) or key(versus) in map(key, on_sheets):
        return
    found = roster.find(ctx, check.game, versus)
    someone = found.matches[0] if found.is_sure else None
    if someone is None:
        read_as = ctx.game(check.game).skills.find(versus, on_sheets).name
        is_known = read_as in on_sheets or base_skill(read_as) in ctx.game(check.game).skills.names
        if is_known or who:
            return

    opponents = ", ".join(filter(None, [who, versus]))
    usual = ctx.game_of(check).dialect.opposed_by or {}
    meanings = [
        Meaning(skill, options={"versus": skill, "who": opponents})
        for skill in dict.fromkeys(usual.values())
    ]
    meanings.append(
        Meaning("They roll the same skill as me", options={"versus": None, "who": opponents})
    )
    question = (
        f"I don't know a skill called {quoted(str(someone.actor) if someone else versus)}. If "
        "that is your opponent, what do they roll? Opponents go in “who”, and their skill goes "
        "in “versus”."
    )
    questions.confirm(ctx, "That name is a skill", question, "It is a skill", *meanings)
