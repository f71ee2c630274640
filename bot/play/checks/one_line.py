"""`/r`: any roll from one line of text, and the reading that is shown while it is typed."""

import re
from collections.abc import Mapping

from bot.play.characters import actors, sheets, which_game
from bot.play.checks import making
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.suggestions import Suggestion
from bot.play.groups import answering, lookup
from bot.play.rolls import situations
from bot.store.people import Actor
from bot.store.prompts import Pending, PendingLine
from rules.base.check import Check
from rules.base.game import Game
from rules.base.request import CheckRequest
from rules.base.skills import base_skill
from rules.base.sum_check import SumCheck
from rules.errors import Refusal
from rules.games import GAMES
from rules.reading.expression import parse_expression
from rules.reading.lines import words
from rules.reading.lines.reading import MAX_LINE, read_line, read_options
from rules.text import key, tidy, within

# Discord may send a suggestion's label in place of its value, so the reading must come off again.
_READING = re.compile(r" ➜ \[[^\]]*\]")
_COMMAND_ITSELF = re.compile(r"^(?:/r )?(?:text: )?", re.IGNORECASE)


def roll(ctx: Context, text: str) -> Reply | None:
    """Roll what a line says, or first ask which game it is for."""
    game, line = _game_and_line(ctx, text)
    if words.is_free_roll(line):
        return making.free_roll(ctx, making.FreeRollRequest.typed(dice=line))
    if game:
        return roll_in_game(ctx, PendingLine(kind="line", game=game, line=line))
    answers: dict[str, Pending] = {
        one.title: PendingLine(kind="line", game=one.key, line=line) for one in GAMES.values()
    }
    return prompts.ask(ctx, "Which game is that for? I will keep to it from here on.", answers)


def roll_in_game(ctx: Context, pending: PendingLine) -> Reply | None:
    """Roll a line's check, as the game's full command would."""
    return making.typed_check(ctx, _request(ctx, pending.game, pending.line), None)


def _game_and_line(ctx: Context, text: str) -> tuple[str | None, str]:
    line = _COMMAND_ITSELF.sub("", within(as_typed(text), MAX_LINE, "A line"))
    first, _, rest = line.partition(" ")
    for game in GAMES.values():
        if key(first) in (game.key, key(game.title)):
            return game.key, rest
    return which_game.game_in_play(ctx), line


def _request(ctx: Context, game_key: str, line: str) -> CheckRequest[Check]:
    game = GAMES[game_key]
    actor = actors.played_by(ctx, ctx.person, game_key)
    own = actors.sheet_of(ctx, actor).values
    options = read_options(line, game.dialect, game.skills, own)
    skill = game.skills.find(options["skill"], own).name
    if skill not in own and base_skill(skill) not in game.skills.names:
        _refuse_another_games_symbols(game, line)
    return request_meant(ctx, actor, game, options)


def _refuse_another_games_symbols(game: Game, line: str) -> None:
    """Refuse a line such as `wits moon moon`, which here would be taken for a new skill."""
    for other in GAMES.values():
        if other is game:
            continue
        try:
            check = read_line(line, other.dialect, other.skills).to_check()
        except Refusal:
            continue
        if not isinstance(check, SumCheck) and other.skills.exactly(check.skill):
            raise Refusal(
                f"That reads as a {check.log_type}, but the game here is {game.title}. "
                f"Start the line with {other.key}.",
                f"/r {other.key} {other.dialect.EXAMPLE}",
            )


def request_meant(
    ctx: Context, actor: Actor, game: Game, options: Mapping[str, str]
) -> CheckRequest[Check]:
    """Return the request that options make, as the kind of check that an open roll waits for."""
    for request in game.dialect.answers(options):
        typed = answering.TypedCheck(actor, request.to_check(), given=request.model_fields_set)
        if answering.group_answered(ctx, typed):
            return request
    return game.dialect.request(options)


# While it is being typed


def reading(ctx: Context, text: str) -> str:
    """Say how a line would be read, or why it would be refused."""
    try:
        game, line = _game_and_line(ctx, text)
        if words.is_free_roll(line):
            expression = parse_expression(line)
            return _with_purpose(f"Roll {expression.text}", expression.purpose)
        if game is None:
            return "I will ask which game this is for"
        return _describe(ctx, _request(ctx, game, line))
    except Refusal as refusal:
        return f"⚠️ {refusal.reason}"


def _describe(ctx: Context, request: CheckRequest[Check]) -> str:
    typed = request.to_check()
    actor = actors.played_by(ctx, ctx.person, typed.GAME)
    check, _ = situations.fill_in(ctx, actor, typed)
    text = check.describe_briefly()
    answer = answering.TypedCheck(actor, typed, given=request.model_fields_set)
    group = answering.group_answered(ctx, answer)
    if group and not answering.is_in_doubt(group, answer):
        return f"{text}, in the {lookup.title(group)}"
    return _with_purpose(text, check.purpose)


def _with_purpose(text: str, purpose: str | None) -> str:
    return f"{text}, for “{purpose}”" if purpose else text


def with_reading(line: str, its_reading: str) -> str:
    """Return the label of a suggestion, from which `as_typed` gets the line back."""
    return f"{line} ➜ [{its_reading.replace('[', '(').replace(']', ')')}]"


def as_typed(text: str) -> str:
    """Return a line without any reading that came back with it."""
    return tidy(_READING.sub(" ", text))


def completions(ctx: Context, text: str) -> list[Suggestion]:
    """Suggest each skill that the line so far could be the start of."""
    game, line = _game_and_line(ctx, text)
    if game is None:
        return []
    game_word = as_typed(text).removesuffix(line).strip()
    lines = []
    for skill in sheets.suggest_skills(ctx, game):
        if key(skill.value).startswith(key(line)) and key(skill.value) != key(line):
            lines.append(f"{game_word} {skill.value}".strip())
    return [Suggestion(line, line) for line in lines]
