"""Doing what one line says, as the full command would, for each kind of line."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.play.characters import actors, roster
from bot.play.checks import attacking, free_rolls, harm_lines, helping, making, unclear_lines
from bot.play.checks.typed_lines import Typed
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.groups import answering, call, contest, lookup
from bot.play.groups.answering import TypedCheck
from bot.play.groups.sides import OpposedRequest
from bot.play.rolls import situations
from bot.store.people import Actor
from rules.base.fighting import ATTACK
from rules.base.game import Game
from rules.base.request import CheckRequest
from rules.errors import Refusal
from rules.reading.lines.clauses import CHECK, DICE, HARM, LineKind
from rules.reading.lines.reader import read
from rules.text import listed, quoted

NOT_OF_THE_CHECK = ("ally", "who", "opponents", "versus", "visibility")


def run(ctx: Context, typed: Typed) -> Reply:
    """Carry out a line that is wholly understood."""
    reading = typed.reading
    if reading.kind is DICE:
        return free_rolls.roll(ctx, [reading])
    if reading.kind is HARM:
        return harm_lines.run(ctx, typed)
    if _is_an_attack(ctx, typed):
        return attacking.run(ctx, typed)
    assert typed.actor
    game, actor = typed.game, typed.actor
    if "bonus" in reading.options and "skill" in reading.options and "who" not in reading.options:
        meant = check_meant(ctx, actor, game, of_the_check(reading.options))
        typed = unclear_lines.with_bonus_settled(ctx, typed, meant.check)
    line = typed.reading.options
    options = of_the_check(line)
    if "ally" in line:
        refuse_any(line, ("who", "opponents", "versus", "visibility"), "help")
        return _help(ctx, game, actor, options, line["ally"])
    if "versus" in line:
        refuse_any(line, ("difficulty", "visibility"), "a contest")
        return _contest(ctx, game, game.dialect.request(options), actor, line)
    if "who" in line:
        return _call(ctx, game, actor, line)
    refuse_any(line, ("visibility",), "a check of your own")
    return making.roll_typed(ctx, check_meant(ctx, actor, game, options))


def of_the_check(line: Mapping[str, str]) -> dict[str, str]:
    """Return a line's options, less those that say who else has a part in the check."""
    return {name: text for name, text in line.items() if name not in NOT_OF_THE_CHECK}


def _is_an_attack(ctx: Context, typed: Typed) -> bool:
    """Say whether a line makes an attack, and not a check of a skill called Attack.

    `attack 14` is a check if it answers an open roll. It is also a check if the sheet has an Attack
    stat and the game's attacks roll another skill. `attack 14 everyone` calls for a check.
    """
    game, options = typed.game, typed.reading.options
    if typed.reading.kind is not LineKind.ATTACK:
        return False
    assert typed.actor
    if not read(typed.reading.line.text, typed.known, CHECK).is_whole:
        return True
    if "who" in options:
        return "difficulty" not in options
    has_the_stat = typed.known.sheet.value_of(ATTACK) is not None
    if has_the_stat and game.fight_rules.attack({}).skill not in ("", ATTACK):
        return False
    with suppress(Refusal):
        request = game.dialect.request(options)
        as_a_check = TypedCheck(typed.actor, request.to_check(), given=request.model_fields_set)
        return answering.group_answered(ctx, as_a_check) is None
    return True


def refuse_any(line: Mapping[str, str], options: tuple[str, ...], what: str) -> None:
    """Refuse a line that has any of these options. `what` names the thing that can't use them."""
    given = [f"{name} {quoted(line[name])}" for name in options if name in line]
    if given:
        raise Refusal(f"I can't use the {listed(given)} in {what}. Leave that out.")


def check_meant(ctx: Context, actor: Actor, game: Game, options: Mapping[str, str]) -> TypedCheck:
    """Return the check that a line's options describe.

    If they fit several kinds of check, prefer a kind that an open roll waits for.
    """
    for request in game.dialect.answers(options):
        typed = TypedCheck(actor, request.to_check(), given=request.model_fields_set)
        if answering.group_answered(ctx, typed):
            return typed
    request = game.dialect.request(options)
    return TypedCheck(actor, request.to_check(), given=request.model_fields_set)


def _contest(
    ctx: Context, game: Game, asked: CheckRequest[Any], actor: Actor, line: Mapping[str, str]
) -> Reply:
    """Start a contest. Where both sides roll one skill, it is a race."""
    skills = game.skills
    is_a_race = skills.find(line["versus"]).name == skills.find(asked.skill).name
    who = ", ".join(line[name] for name in ("opponents", "who") if name in line) or None
    request = OpposedRequest.typed(versus=None if is_a_race else line["versus"], who=who)
    return contest.start(ctx, asked, request, actor)


def _call(ctx: Context, game: Game, actor: Actor, line: Mapping[str, str]) -> Reply:
    if not ctx.is_gm:
        raise Refusal(
            f"Only a GM can use /r to ask {quoted(line['who'])} to roll. If the table has no GM, "
            "anyone can use /call."
        )
    if not actors.is_caller(ctx, actor):
        raise Refusal(f"You are asking others to roll, so “as {actor}” doesn't apply. Remove it.")
    request = call.CallRequest.typed(who=line["who"], visibility=line.get("visibility"))
    return call.start(ctx, request_for_others(game, line, "a call", "visibility"), request)


def request_for_others(
    game: Game, line: Mapping[str, str], what: str, *also: str
) -> CheckRequest[Any]:
    """Return the check that a GM's line sets for others. Refuse what only its roller may choose."""
    asked = game.dialect.request(of_the_check(line))
    allowed = (
        "skill",
        "bonus",
        "purpose",
        "who",
        *asked.blank_check().TERMS,
        *game.dialect.in_calls,
    )
    refuse_any(line, tuple(name for name in line if name not in (*allowed, *also)), what)
    return asked


def _help(ctx: Context, game: Game, helper: Actor, options: Mapping[str, str], name: str) -> Reply:
    """Roll help for an ally. The default skill is that of their latest failed or called check."""
    if game.helping is None:
        advice = (
            "Press Boost on a call that they have not answered yet."
            if game.has_symbols
            else "/effect add gives a bonus."
        )
        raise Refusal(f"{game.title} has no rule for helping. {advice}")
    ally = roster.meant_by(ctx, game.key, name)[0].actor
    for_skill = None if "skill" in options else helping.skill_needed_by(ctx, game.key, ally)
    if not (for_skill or "skill" in options):
        raise Refusal(
            f"I can't tell which check of {ally}'s you want to help with. Add the skill.",
            f"/r help {ally} {next(iter(game.skills.names), 'stealth').lower()}",
        )
    request = game.dialect.request({"skill": for_skill or "", **options})
    return helping.give(ctx, request, helper, ally, for_skill)


def describe(ctx: Context, typed: Typed) -> str:
    """Describe in a few words what a line would do, without doing it."""
    if typed.reading.kind is DICE:
        return free_rolls.describe(typed.reading)
    if typed.reading.kind is HARM:
        return harm_lines.describe(typed)
    if _is_an_attack(ctx, typed):
        return attacking.describe(ctx, typed)
    assert typed.actor
    return _describe_check(ctx, typed.game, typed.actor, typed.reading.options)


def _describe_check(ctx: Context, game: Game, actor: Actor, line: Mapping[str, str]) -> str:
    options = of_the_check(line)
    if "ally" in line and "skill" not in line:
        return f"Help {line['ally']}"
    answer = check_meant(ctx, actor, game, options)
    typed = answer.check
    if "who" in line and "versus" not in line:
        return f"Call {line['who']} for {typed.skill} {typed.goal}".strip()
    check, _ = situations.fill_in(ctx, actor, typed)
    parts = [check.describe_briefly()]
    words = {"ally": "helping", "opponents": "against", "who": "against", "versus": "who rolls"}
    parts += [f"{word} {line[name]}" for name, word in words.items() if name in line]
    group = None if line.keys() & {"ally", "versus"} else answering.group_answered(ctx, answer)
    if group and not answering.is_in_doubt(ctx, group, answer):
        parts.append(f"in the {lookup.title(group)}")
    elif check.purpose:
        parts.append(f"for “{check.purpose}”")
    return ", ".join(parts)
