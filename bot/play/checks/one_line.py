"""`/r` and `/roll`: rolls from one line of text, and the reading shown while it is typed."""

from collections.abc import Sequence
from contextlib import suppress

from bot.play.characters import actors, roster, sheets, skills, which_game
from bot.play.checks import free_rolls, line_commands, several_rolls, typed_lines, unclear_lines
from bot.play.checks.free_rolls import FreeRollRequest
from bot.play.checks.typed_lines import Typed
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import Code, Notice, Piece, Reply
from bot.store.people import Actor
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.games import NO_GAME
from rules.reading.lines import dice
from rules.reading.lines.clauses import DICE
from rules.reading.lines.matching import Known
from rules.reading.lines.reader import rolls_in
from rules.reading.saved_rolls import with_roll_saved
from rules.text import key, parse_name


def roll(ctx: Context, text: str, save: str | None = None) -> Reply | None:
    """Roll what a line says, or save it."""
    game, line = typed_lines.game_and_line(ctx, text)
    if save and not typed_lines.needs_a_game(line):
        game = game or NO_GAME
    rolls = rolls_understood(ctx, game, line)
    return _save(ctx, rolls, save) if save else _roll_each(ctx, rolls)


def rolls_understood(
    ctx: Context, game: Game | None, line: str, played: Actor | None = None
) -> list[Typed]:
    """Read each roll of a line, and ask about its game or any words that are in doubt."""
    if game is None and typed_lines.needs_a_game(line):
        raise typed_lines.which_game_for(ctx, "text", line)
    rolls = typed_lines.each_roll_in(ctx, game, line, played)
    _ask_about_any_unclear(ctx, rolls)
    _ask_if_meant_to_be_under(ctx, rolls)
    return rolls


def roll_dice(ctx: Context, request: FreeRollRequest) -> Reply:
    """Roll the dice of `/roll`. They may add numbers from the caller's sheet."""
    game = ctx.games.get(which_game.game_in_play(ctx) or "")
    sheet = actors.sheet_of(ctx, roster.played_by(ctx, ctx.person, game.key)) if game else Sheet()
    spelt_out = [dice.with_sheet_numbers(one, sheet, game) for one in rolls_in(request.dice)]
    rolls = typed_lines.each_roll_in(ctx, None, "; ".join(spelt_out))
    _ask_about_any_unclear(ctx, rolls, "dice")
    _ask_if_meant_to_be_under(ctx, [replace(one, known=Known(game)) for one in rolls])
    readings = [typed.reading for typed in rolls]
    return free_rolls.roll(ctx, readings, request.purpose, is_private=request.private)


def roll_as(ctx: Context, game: Game, actor: Actor, line: str) -> Reply | None:
    """Roll a line for a character, such as the name of one of their saved rolls."""
    typed = replace(typed_lines.typed_for(ctx, game, actor, line), roller=str(actor))
    rolls = typed_lines.parts_of(typed)
    _ask_about_any_unclear(ctx, rolls)
    return _roll_each(ctx, rolls)


def _ask_about_any_unclear(ctx: Context, rolls: Sequence[Typed], option: str = "text") -> None:
    """Ask about the first of a line's rolls that is not wholly understood."""
    unclear = next((typed for typed in rolls if not typed.reading.is_whole), None)
    if unclear is None:
        return

    def whole_text(line: str) -> str:
        return "; ".join(
            line if one is unclear else one.as_it_would_be_typed(one.line) for one in rolls
        )

    understood = ""
    if unclear.reading.says_what_to_roll:
        with suppress(Refusal):
            understood = _described(ctx, unclear)
    raise unclear_lines.question_about(ctx, unclear, understood, option, whole_text)


def _ask_if_meant_to_be_under(ctx: Context, rolls: Sequence[Typed]) -> None:
    """Ask about `d100 vs 60` in a game of rolling under, since plain dice aim high."""
    for typed in rolls:
        game = typed.known.game
        if typed.reading.kind is DICE and game and game.manner == "under":
            target = dice.expression_of(typed.reading.options).target
            if target is not None:
                as_a_check = {"text": f'{game.key} skill: "Check" mod {target}'}
                command = None if "text" in ctx.caller.action.options else "r"
                under = Meaning(f"A check, under {target}", command=command, options=as_a_check)
                question = (
                    f"In {game.title}, checks succeed by rolling under the target, but plain dice "
                    "rolls succeed by rolling over it. Which do you want?"
                )
                others = [under] if len(rolls) == 1 else []
                questions.confirm(ctx, question, question, f"Plain dice, {target} or more", *others)


def _roll_each(ctx: Context, rolls: Sequence[Typed]) -> Reply | None:
    """Make a line's rolls in turn. Dice alone share one card."""
    if all(typed.reading.kind is DICE for typed in rolls):
        return free_rolls.roll(ctx, [typed.reading for typed in rolls])
    if len(rolls) == 1:
        return line_commands.run(ctx, rolls[0])
    first, *others = several_rolls.make([(ctx, typed) for typed in rolls])
    for made in others:
        ctx.outbox.add(made.reply)
    return first.reply


# Whom it is for


def game_of(ctx: Context, text: str) -> str | None:
    """Return the key of the game that a line would be read in, or `None` if that is not known."""
    game, _ = typed_lines.game_and_line(ctx, text)
    return game.key if game and game is not NO_GAME else None


def people_in(ctx: Context, text: str) -> dict[str, str]:
    """Return the options that show a line is for another roller or involves others.

    They are `character`, `who`, `versus` and `target`, as far as the line can be read.
    """
    people: dict[str, str] = {}
    with suppress(Refusal):
        game, line = typed_lines.game_and_line(ctx, text)
        for typed in typed_lines.each_roll_in(ctx, game, line):
            people |= typed.reading.options
            people |= {"character": str(typed.actor)} if typed.roller else {}
    naming = ("character", "who", "ally", "opponents", "versus", "target")
    return {name: people[name] for name in naming if name in people}


# Saving a line


def _save(ctx: Context, rolls: Sequence[Typed], name: str) -> Notice:
    """Store a line on the character, once it has been seen to be readable. Nothing is rolled."""
    typed, line = rolls[0], "; ".join(one.line for one in rolls)
    if any(one.actor != typed.actor for one in rolls):
        raise Refusal("A saved roll is for one character, and that line rolls for several.")
    assert typed.actor
    game, name = typed.game, parse_name(name)
    its_reading = "; ".join(line_commands.describe(ctx, one) for one in rolls)
    character = sheets.behind(ctx, typed.actor, game.key)
    if character is None or character.user_id != ctx.user:
        raise Refusal(
            f"Only {typed.actor}'s player can save a roll shortcut for them, and the character "
            "needs a sheet first."
        )
    replaced = [old for one, old in character.sheet.saved_rolls.items() if key(one) == key(name)]
    sheet = with_roll_saved(replace(typed.known, sheet=character.sheet), name, line)
    ctx.store.put(replace(character, sheet=sheet))
    is_the_usual = game.key in (NO_GAME.key, which_game.game_in_play(ctx))
    words = [name] if is_the_usual else [game.key, name]
    words += [f"as {typed.roller}"] if typed.roller else []
    to_type = Code(f"/r {' '.join(words)}")
    notice: list[Piece] = [
        "Saved for ",
        character.actor,
        f": {its_reading}. ",
        to_type,
        " rolls it.",
    ]
    if replaced:
        notice += [" It was ", Code(replaced[0]), "."]
    return Notice(*notice, private=True)


# While it is being typed


def reading(ctx: Context, text: str) -> str:
    """Say how a line would be read, or why it would not be rolled at once."""
    try:
        game, line = typed_lines.game_and_line(ctx, text)
        if game is None and typed_lines.needs_a_game(line):
            return "I will ask which game this is for"
        rolls = typed_lines.each_roll_in(ctx, game, line)
        for typed in rolls:
            if not typed.reading.is_whole:
                return f"I will ask: {unclear_lines.not_understood(typed)}"
        return "; ".join(_described(ctx, typed) for typed in rolls)
    except Unsure as doubt:
        return f"I will ask: {doubt.reason}"
    except Refusal as refusal:
        return f"⚠️ {refusal.reason}"


def _described(ctx: Context, typed: Typed) -> str:
    described = line_commands.describe(ctx, typed)
    return (
        f"{described}, as {typed.roller if typed.fellows else typed.actor}"
        if typed.roller
        else described
    )


def with_reading(line: str, its_reading: str) -> str:
    """Return a suggestion's label: the line, and then how it is read.

    `typed_lines.as_typed` gets the line back from the label.
    """
    return f"{line} ➜ [{its_reading.replace('[', '(').replace(']', ')')}]"


def completions(ctx: Context, text: str) -> list[str]:
    """Return the lines that finish a text's last words as a saved roll, skill, name or clause."""
    game, line = typed_lines.game_and_line(ctx, text)
    if game is None:
        return []
    saved = actors.sheet_of(ctx, roster.played_by(ctx, ctx.person, game.key)).saved_rolls
    starts = (*saved, *(skill.value for skill in skills.suggest(ctx, game.key)))
    game_word = typed_lines.as_typed(text).removesuffix(line)
    lines = [game_word + one for one in starts if _finishes(one, line)]
    with suppress(Refusal):
        reading = typed_lines.typed_in(ctx, game, line).reading
        if reading.says_what_to_roll:
            own = [one.example for one in game.dialect.clauses if one.kinds & reading.kind]
            *before, last = line.split()
            endings = [*roster.known_names(ctx, game.key), *own]
            fitting = [one for one in endings if before and len(last) > 1 and _finishes(one, last)]
            lines += [game_word + " ".join([*before, one]) for one in fitting]
    return lines


def _finishes(whole: str, start: str) -> bool:
    return key(whole).startswith(key(start)) and key(whole) != key(start)
