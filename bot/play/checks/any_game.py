"""`/call`, `/hidden` and `/odds`, which take a check of any game as a line that `/r` would read."""

from contextlib import suppress
from typing import Any

from bot.play.characters import actors, roster
from bot.play.checks import line_commands, typed_lines, unclear_lines
from bot.play.checks.typed_lines import Typed
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.rolls import odds
from rules.base.game import Game
from rules.base.request import CheckRequest
from rules.errors import Refusal, Unsure
from rules.frozen import replace
from rules.reading.lines.clauses import CHECK
from rules.reading.lines.reader import Reading, read, roller_in

OPTION = "check"
Options = dict[str, Any]


def read_call(ctx: Context, text: str, given: Options) -> tuple[CheckRequest[Any], Options]:
    """Return a call's check, and the command's `given` options with any that its line adds."""
    return _read_check(ctx, text, given, "a call", "visibility")


def read_hidden(ctx: Context, text: str, given: Options) -> tuple[CheckRequest[Any], Options]:
    """Return a hidden check, and the command's `given` options with any that its line adds."""
    return _read_check(ctx, text, given, "a hidden check", "modifier")


def _read_check(
    ctx: Context, text: str, given: Options, what: str, also_allowed: str
) -> tuple[CheckRequest[Any], Options]:
    typed = _read_for_others(ctx, text)
    _require_whole(ctx, typed, "who", also_allowed)
    line = typed.reading.options
    request = line_commands.request_for_others(typed.game, line, what, also_allowed)
    if in_the_line := line.get("visibility"):
        if given["visibility"]:
            raise Refusal(
                "You gave the visibility twice: in the check, and as an option. Remove one of them."
            )
        given = given | {"visibility": in_the_line}
    who = dict.fromkeys(filter(None, [typed.roller, line.get("who"), given["who"]]))
    return request, given | {"who": ", ".join(who) or None}


def _read_for_others(ctx: Context, text: str) -> Typed:
    """Read a line against the skills on the party's sheets. A name in it is someone who rolls."""
    game, line = _game_and_line(ctx, text)
    played = roster.played_by(ctx, ctx.person, game.key)
    known = typed_lines.known_at_table(ctx, game, actors.sheet_of(ctx, played))
    skills = [*known.called_skills, *typed_lines.skills_of_the_party(ctx, game)]
    known = replace(known, called_skills=skills).with_no_saved_rolls()
    roller, line = roller_in(line, known)
    return Typed(read(line, known, CHECK), known, line, played, roller)


def _game_and_line(ctx: Context, text: str) -> tuple[Game, str]:
    game, line = typed_lines.game_and_line(ctx, text)
    if game is None:
        raise typed_lines.which_game_for(ctx, OPTION, line)
    return game, line


def _require_whole(ctx: Context, typed: Typed, *allowed: str) -> None:
    """Raise a question if a line is not wholly understood.

    Each correction that is offered is a check. Of the options in `NOT_OF_THE_CHECK`, it holds only
    those in `allowed`.
    """
    if typed.reading.is_whole:
        return
    barred = set(line_commands.NOT_OF_THE_CHECK) - set(allowed)

    def is_of_use(reading: Reading) -> bool:
        return reading.kind is CHECK and barred.isdisjoint(reading.options)

    understood = ""
    with suppress(Refusal):
        understood = _described(typed) if typed.reading.says_what_to_roll else ""
    raise unclear_lines.question_about(ctx, typed, understood, OPTION, lambda line: line, is_of_use)


def _described(typed: Typed) -> str:
    options = line_commands.of_the_check(typed.reading.options)
    check = typed.game.dialect.request(options).to_check()
    return f"{check.skill} {check.AGAINST} {check.goal}" if check.goal else check.skill


def forecast(ctx: Context, text: str) -> Reply:
    """Work out the odds of a line's check.

    A line that gives a modifier, a bonus or dice need not name a skill.
    """
    game, line = _game_and_line(ctx, text)
    typed = typed_lines.typed_in(ctx, game, line, CHECK)
    options = typed.reading.options
    if typed.reading.unknown or not options.keys() & {"modifier", "bonus", "dice"}:
        _require_whole(ctx, typed)
    line_commands.refuse_any(options, line_commands.NOT_OF_THE_CHECK, "the odds of one check")
    check = game.dialect.request(options).to_check()
    if not check.gets_a_verdict or check.role == "free":
        raise Refusal("Add the difficulty or target number.", f"/odds check: {game.call_example}")
    assert typed.actor
    return odds.forecast_for(ctx, typed.actor, check, game.odds)


def reading(ctx: Context, text: str) -> str:
    """Say how a line would be read, while it is being typed."""
    try:
        typed = _read_for_others(ctx, text)
        if typed.reading.unknown:
            return f"I will ask: {unclear_lines.not_understood(typed)}"
        return _described(typed) or typed.game.title
    except Unsure as doubt:
        return f"I will ask: {doubt.reason}"
    except Refusal as refusal:
        return f"⚠️ {refusal.reason}"
