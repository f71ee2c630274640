"""`/r`: any roll from one line of text, and the reading shown while it is typed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.play.characters import actors, roster, sheets, skills, state
from bot.play.checks import (
    attacking,
    counter_lines,
    counting,
    free_rolls,
    line_commands,
    typed_lines,
)
from bot.play.checks.typed_lines import Typed
from bot.play.core.context import Context
from bot.play.core.replies import Code, Notice, Piece, Reply
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor
from rules.base.game import Game
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.reading.lines import dice
from rules.reading.saved_rolls import with_roll_saved
from rules.text import key, parse_name, quoted


def roll(ctx: Context, text: str, save: str | None = None) -> Reply | None:
    """Roll what a line says, or save it. If nothing tells which game it is for, ask."""
    typed = typed_lines.typed_in(ctx, text)
    if typed.game is None and (save or not typed_lines.dice_in(ctx, typed)):
        games = [
            Meaning(game.title, options={"text": f"{game.key} {typed.line}"})
            for game in ctx.games.values()
        ]
        raise Unsure("Which game is that for? I will keep to it from here on.", games)
    with _answers_as_whole_lines(typed):
        return _save(ctx, typed, save) if save else _roll(ctx, typed)


def roll_saved(ctx: Context, game: Game, actor: Actor, name: str) -> Reply | None:
    """Roll one of a character's saved rolls."""
    line = actors.sheet_of(ctx, actor).saved_rolls[name]
    return _roll(ctx, Typed(game, actor, line, saved_as=name, text=name, roller=str(actor)))


def _roll(ctx: Context, typed: Typed) -> Reply | None:
    if change := counter_lines.harm_or_healing(ctx, typed.game, typed.actor, typed.line):
        assert typed.game and typed.actor
        return counting.change(ctx, [typed.actor], typed.game.key, change, is_damage=True)
    if as_dice := typed_lines.dice_in(ctx, typed):
        request = free_rolls.FreeRollRequest.typed(dice=as_dice, purpose=typed.saved_as)
        return free_rolls.roll(ctx, request, typed_lines.sheet_of(ctx, typed), typed.game)
    assert typed.game and typed.actor
    game, actor = typed.game, typed.actor
    typed_lines.ask_if_an_attack_is_meant(ctx, typed)
    options = typed_lines.options_in(ctx, typed)
    if line_commands.is_an_attack(ctx, game, actor, options):
        state.load(ctx, {ctx.table_id: [actor, *roster.fighters(ctx, game.key)]})
        if typed.roller is None:
            attacking.ask_a_gm_who_attacks(ctx, game, actor, typed.text, options)
        armed = not typed.saved_as and attacking.weapon_meant(ctx, game, actor, typed.text, options)
        if armed and (retyped := typed_lines.typed_in(ctx, armed)).saved_as:
            return _roll(ctx, retyped)
    return line_commands.run(ctx, game, actor, options, typed.saved_as)


@contextmanager
def _answers_as_whole_lines(typed: Typed) -> Iterator[None]:
    """Have each answer to a question about the line spell all of it, with its game."""
    try:
        yield
    except Unsure as doubt:
        is_about_the_line = doubt.typed == typed.line or dice.starts_with_dice(doubt.typed or "x")
        doubt.meanings = [
            replace(one, spelling=None, options={"text": typed.respelt(one.spelling)})
            if is_about_the_line and one.spelling is not None
            else one
            for one in doubt.meanings
        ]
        raise


# Whom it is for


def game_of(ctx: Context, text: str) -> str | None:
    """Return the game that a line would be read in, if anything tells."""
    game, _ = typed_lines.game_and_line(ctx, text)
    return game


def people_in(ctx: Context, text: str) -> dict[str, str]:
    """Return a line's `character`, `who` and `versus`, as far as it can be read."""
    people: dict[str, str] = {}
    with suppress(Refusal):
        typed = typed_lines.typed_in(ctx, text)
        if typed.roller:
            people["character"] = str(typed.actor)
        if typed.game and not typed_lines.dice_in(ctx, typed):
            people = typed_lines.options_in(ctx, typed) | people
    return {name: people[name] for name in ("character", "who", "versus") if name in people}


# Saving a line


def _save(ctx: Context, typed: Typed, name: str) -> Notice:
    """Store a line on the character, once it has been seen to be readable. Nothing is rolled."""
    assert typed.game and typed.actor
    if typed.saved_as:
        raise Refusal(f"{quoted(typed.saved_as)} is a saved roll, and one can't call another.")
    its_reading = _reading(ctx, replace(typed, roller=None))  # the sheet says whose it is
    character = sheets.behind(ctx, typed.actor, typed.game.key)
    if character is None or character.user_id != ctx.user:
        raise Refusal(f"Only {typed.actor}'s player can save a roll, and only on a sheet.")
    name = parse_name(name)
    replaced = [old for one, old in character.sheet.saved_rolls.items() if key(one) == key(name)]
    sheet = with_roll_saved(character.sheet, typed.game, name, typed.line)
    ctx.store.put(replace(character, sheet=sheet))
    notice: list[Piece] = [
        "Saved for ",
        character.actor,
        f": {its_reading}. ",
        Code(f"/r {name}"),
        " rolls it.",
    ]
    if replaced:
        notice += [" It was ", Code(replaced[0]), "."]
    return Notice(*notice, private=True)


# While it is being typed


def reading(ctx: Context, text: str) -> str:
    """Say how a line would be read, or why it would not be rolled at once."""
    try:
        typed = typed_lines.typed_in(ctx, text)
        if typed.game is None and not typed_lines.dice_in(ctx, typed):
            return "I will ask which game this is for"
        return _reading(ctx, typed)
    except Unsure as doubt:
        return f"I will ask: {doubt.reason}"
    except Refusal as refusal:
        return f"⚠️ {refusal.reason}"


def _reading(ctx: Context, typed: Typed) -> str:
    if change := counter_lines.harm_or_healing(ctx, typed.game, typed.actor, typed.line):
        return f"{typed.actor}: {change.name} {change.value}"
    if as_dice := typed_lines.dice_in(ctx, typed):
        return free_rolls.describe(as_dice, typed_lines.sheet_of(ctx, typed), typed.game)
    assert typed.game and typed.actor
    options = typed_lines.options_in(ctx, typed)
    described = line_commands.describe(ctx, typed.game, typed.actor, options)
    return f"{described}, as {typed.actor}" if typed.roller else described


def with_reading(line: str, its_reading: str) -> str:
    """Return the label of a suggestion, from which `as_typed` gets the line back."""
    return f"{line} ➜ [{its_reading.replace('[', '(').replace(']', ')')}]"


def completions(ctx: Context, text: str) -> list[Suggestion]:
    """Suggest each saved roll and skill that the line so far could be the start of."""
    game, line = typed_lines.game_and_line(ctx, text)
    if game is None:
        return []
    saved = actors.sheet_of(ctx, roster.played_by(ctx, ctx.person, game)).saved_rolls
    game_word = typed_lines.as_typed(text).removesuffix(line).strip()
    lines = []
    for name in (*saved, *(skill.value for skill in skills.suggest(ctx, game))):
        if key(name).startswith(key(line)) and key(name) != key(line):
            lines.append(f"{game_word} {name}".strip())
    return [Suggestion(line, line) for line in lines]
