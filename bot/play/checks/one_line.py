"""`/r`: any roll from one line of text, and the reading shown while it is typed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from bot.play.characters import actors, fighters, names, seats, sheets, which_game
from bot.play.checks import attacking, counter_lines, free_rolls, line_commands
from bot.play.core import prompts
from bot.play.core.context import Context
from bot.play.core.replies import Code, Notice, Piece, Reply
from bot.play.core.suggestions import Suggestion
from bot.play.fights import attacks
from bot.play.groups import lookup
from bot.store.people import Actor
from bot.store.prompts import Pending, PendingCommand, PendingLine
from rules.base.fighting import ATTACK
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.lines import attack_words, dice
from rules.reading.lines.checks import MAX_LINE, NEW_SKILL, UnknownSkill, read_check
from rules.reading.lines.rule_words import CHARACTER_WORDS, Known
from rules.reading.saved_rolls import saved_roll_in, with_roll_saved
from rules.reading.words import Kind, Line
from rules.text import key, listed, parse_name, quoted, tidy, within

# Discord may send a suggestion's label in place of its value, so the reading must come off again.
# Its end may have been deleted.
_READING = re.compile(r" ?➜(?: ?\[[^\]]*\]?)?")
_COMMAND_ITSELF = re.compile(r"^(?:[/!]r(?:oll)? )?(?:text: )?", re.IGNORECASE)


@dataclass(frozen=True)
class Typed:
    """A line, once it is known which game and character it is for."""

    game: Game | None
    actor: Actor | None
    line: str
    """Without the game's name, and with any saved roll written out."""
    saved_as: str | None = None
    text: str = ""
    """As it was typed, with its game in front."""


def roll(ctx: Context, text: str, save: str | None = None) -> Reply | None:
    """Roll what a line says, or save it. If nothing tells which game it is for, ask."""
    typed = _typed(ctx, text)
    if typed.game is None and (save or not _as_dice(ctx, typed)):
        return _ask_which_game(ctx, typed.line, save)
    with _answers_as_whole_lines(typed):
        return _save(ctx, typed, save) if save else _roll(ctx, typed)


def roll_in_game(ctx: Context, pending: PendingLine) -> Reply | None:
    """Roll a line that an earlier version asked about."""
    return roll(ctx, f"{pending.game} {pending.line}")


def roll_saved(ctx: Context, game: Game, actor: Actor, name: str) -> Reply | None:
    """Roll one of a character's saved rolls."""
    return _roll(ctx, Typed(game, actor, actors.sheet_of(ctx, actor).saved_rolls[name], name, name))


def _roll(ctx: Context, typed: Typed) -> Reply | None:
    if as_dice := _as_dice(ctx, typed):
        request = free_rolls.FreeRollRequest.typed(dice=as_dice, purpose=typed.saved_as)
        return free_rolls.roll(ctx, request, _sheet_of(ctx, typed), typed.game)
    assert typed.game and typed.actor
    _ask_if_an_attack_is_meant(ctx, typed)
    game, options = typed.game, _options(ctx, typed, finds_any_npc=True)
    if line_commands.is_an_attack(ctx, game, typed.actor, options):
        attacker = line_commands.roller(ctx, game, typed.actor, options)
        attacking.ask_what_is_left_out(ctx, game, attacker, typed.text, options)
        armed = (
            None
            if typed.saved_as
            else attacking.weapon_meant(ctx, game, attacker, typed.text, options)
        )
        if armed and (retyped := _typed(ctx, armed)).saved_as:
            return _roll(ctx, retyped)
    return line_commands.run(ctx, game, typed.actor, options, typed.saved_as)


def _ask_which_game(ctx: Context, line: str, save: str | None) -> Notice:
    answers: dict[str, Pending] = {}
    for game in ctx.games.values():
        options = {"text": f"{game.key} {line}", "save": save}
        answers[game.title] = PendingCommand(kind="command", command="r", options={**options})
    return prompts.ask(ctx, "Which game is that for? I will keep to it from here on.", answers)


# Finding what the line is for


def _typed(ctx: Context, text: str) -> Typed:
    game_key, line = _game_and_line(ctx, text)
    if game_key is None:
        return Typed(None, None, line)
    actor, _ = _roller(ctx, game_key, line)
    text = f"{game_key} {line}"
    game = GAMES[game_key]
    actor, line = _fighter_in_front(ctx, game, line) or (actor, line)
    name, whole = saved_roll_in(line, actors.sheet_of(ctx, actor), game) or (None, line)
    return Typed(game, actor, whole, name, text)


def _fighter_in_front(ctx: Context, game: Game, line: str) -> tuple[Actor, str] | None:
    """Read a referee's `ninja 1 claws Rina` as `claws Rina, as ninja 1`.

    A hero's name is read so only before an attack or a saved roll, which need their sheet.
    """
    if not ctx.may_referee:
        return None
    split = Line(line)
    heroes = [one for one in attacks.known_targets(ctx, game.key) if not one.npc]
    for length in (4, 3, 2, 1):
        name, rest = split.span(split.words[:length]), split.span(split.words[length:])
        if not rest:
            continue
        named = fighters.foes_called(ctx, game.key, name) or [
            hero
            for hero in heroes
            if names.is_short_for(name, str(hero)) and _needs_their_sheet(ctx, game, hero, rest)
        ]
        if len(named) == 1:
            return named[0], f"{rest}, as {named[0]}"
    return None


def _needs_their_sheet(ctx: Context, game: Game, actor: Actor, line: str) -> bool:
    is_saved = saved_roll_in(line, actors.sheet_of(ctx, actor), game) is not None
    return is_saved or attack_words.is_an_attack(line, game)


def _game_and_line(ctx: Context, text: str) -> tuple[str | None, str]:
    line = _COMMAND_ITSELF.sub("", within(as_typed(text), MAX_LINE, "A line"))
    first, _, rest = line.partition(" ")
    for game in GAMES.values():
        if key(first) in (game.key, key(game.title)):
            _require_on_offer(ctx, game)
            return game.key, rest
    return which_game.game_in_play(ctx), line


def _require_on_offer(ctx: Context, game: Game) -> None:
    if game.key not in ctx.games:
        titles = listed(one.title for one in ctx.games.values())
        raise Refusal(f"That game is not on offer here. I referee only {titles}.")


def _roller(ctx: Context, game: str, line: str) -> tuple[Actor, str]:
    """Return whose sheet a line is read against, and the line without the `as` that names them."""
    split = Line(line)
    for index, word in enumerate(split.words):
        for length in (3, 2, 1) if word.text in CHARACTER_WORDS else ():
            words = split.words[index : index + 1 + length]
            with suppress(Refusal):
                if name := split.span(words[1:]):
                    match = names.find(ctx, game, name)
                    named = names.own_character(ctx, game, name) or (match and match.actor)
                    if named:
                        names.require_may_roll_for(ctx, named)
                        return named, split.respelt(words, "").strip(" ,")
    return actors.played_by(ctx, ctx.person, game), line


def _sheet_of(ctx: Context, typed: Typed) -> Sheet:
    return actors.sheet_of(ctx, typed.actor) if typed.actor else Sheet()


def _as_dice(ctx: Context, typed: Typed) -> str | None:
    """Return the line with its dice first, if it is dice and no check, as `fireball 8d6` is."""
    if dice.starts_with_dice(typed.line):
        return typed.line
    line = Line(typed.line)
    for index, word in enumerate(line.words):
        if word.kind is Kind.DICE and word.text[0] not in "+-":
            leading = [one for one in line.words[:index] if one.text != "roll"]
            return ", ".join(filter(None, [typed.line[word.start :], line.span(leading)]))
        is_a_skill = typed.game and counter_lines.names_a_skill(
            word.text, typed.game, _sheet_of(ctx, typed)
        )
        if word.kind is not Kind.PLAIN or is_a_skill or _starts_an_attack(word.text, typed):
            break
    return None


def _starts_an_attack(word: str, typed: Typed) -> bool:
    """`attack 1d6+2` is one, with its damage. `attack d20+5` is another bot's way to roll dice."""
    has_fights = typed.game is not None and typed.game.fighting is not None
    is_its_own_die = re.fullmatch(r"\w+ 1?d[12]0\b.*", typed.line, re.IGNORECASE)
    return has_fights and word in attack_words.ATTACK_WORDS and not is_its_own_die


def _options(ctx: Context, typed: Typed, *, finds_any_npc: bool = False) -> dict[str, str]:
    """Read a check's line, or ask what it means.

    Only a line that is rolled `finds_any_npc`, so that nobody can try names unseen.
    """
    assert typed.game and typed.actor
    game = typed.game
    if not attack_words.is_an_attack(typed.line, game):
        _, line = _roller(ctx, game.key, typed.line)
        counter_lines.ask_if_about_a_counter(ctx, game, typed.actor, line)
    try:
        return read_check(typed.line, _known(ctx, typed, finds_any_npc=finds_any_npc))
    except UnknownSkill as doubt:
        likeliest, *others = doubt.meanings
        meanings = [*_in_other_games(ctx, typed.line, game), likeliest, *others]
        if doubt.has_a_synonym:
            meanings.sort(key=lambda meaning: meaning is not likeliest)
        if attack := _read_as_an_attack(ctx, typed):
            meanings.insert(0, _attacking(typed, attack))
        raise Unsure(doubt.reason, meanings, doubt.typed) from None


def _known(ctx: Context, typed: Typed, *, finds_any_npc: bool = False) -> Known:
    """Return what a line is read against: the sheet, the open rolls and the names at the table."""
    assert typed.game
    game, sheet = typed.game, _sheet_of(ctx, typed)
    open_rolls = (*lookup.known_open(ctx), *lookup.known_open_in_channel(ctx))
    asked_for = [one.check.skill for one in open_rolls if game.key == one.check.GAME]
    players = [str(player) for player in seats.players(ctx) if player.name]
    known = Known(
        game,
        GAMES.values(),
        skills=list(
            dict.fromkeys(filter(None, [*sheet.values, *sheet.trained, *sheet.stats, *asked_for]))
        ),
        characters=list(
            dict.fromkeys([*names.known_names(ctx, game.key, with_party=True), *players])
        ),
        takes_a_new_skill=bool(typed.saved_as) or NEW_SKILL in ctx.caller.confirmed,
        is_a_saved_roll=bool(typed.saved_as),
    )
    if game.fighting and any(word in typed.line.lower() for word in attack_words.ATTACK_WORDS):
        npcs = attacks.gms_npcs(ctx, game.key) if finds_any_npc or ctx.is_gm else []
        known = replace(
            known,
            skills=list(dict.fromkeys([*known.skills, ATTACK])),
            targets=[str(actor) for actor in attacks.known_targets(ctx, game.key)],
            secret_targets=[str(npc) for npc in npcs],
        )
    return known


def _read_as_an_attack(ctx: Context, typed: Typed) -> dict[str, str] | None:
    """Read a line such as `hit the goblin` with `attack` before it, if that aims it at a foe.

    For a GM, who plays the foes, any target will do.
    """
    assert typed.game
    if typed.saved_as or not fighters.in_the_fight(ctx, typed.game.key):
        return None
    if attack_words.is_an_attack(typed.line, typed.game):
        return None
    line = f"attack {typed.line}"
    with suppress(Refusal):
        options = read_check(line, _known(ctx, replace(typed, line=line)))
        target = options.get("target")
        if target and (ctx.is_gm or fighters.foes_called(ctx, typed.game.key, target)):
            return options
    return None


def _attacking(typed: Typed, options: Mapping[str, str]) -> Meaning:
    assert typed.game
    text = f"{typed.game.key} attack {typed.line}"
    return Meaning(f"Attack {options['target']}", options={"text": text})


def _ask_if_an_attack_is_meant(ctx: Context, typed: Typed) -> None:
    """Ask about a check that names a foe and a stat that attacks roll, as `fight wolf` does."""
    attack = _read_as_an_attack(ctx, typed)
    if attack and "stat" in attack:
        meaning = _attacking(typed, attack)
        ctx.confirm("no attack", "Is that an attack?", "No, a check", meaning)


def _in_other_games(ctx: Context, line: str, game: Game) -> Iterator[Meaning]:
    """Yield each other game that reads a line with no doubt, as RPGmello does `wits moon`."""
    for other in ctx.games.values():
        with suppress(Refusal):
            options = read_check(line, Known(other, GAMES.values()))
            if other is not game and other.skills.exactly(options.get("skill", "")):
                yield Meaning(f"In {other.title}", options={"text": f"{other.key} {line}"})


@contextmanager
def _answers_as_whole_lines(typed: Typed) -> Iterator[None]:
    """Have each answer to a question about the line spell all of it, with its game."""
    try:
        yield
    except Unsure as doubt:
        start = f"{typed.game.key} " if typed.game else ""
        is_about_the_line = doubt.typed == typed.line or dice.starts_with_dice(doubt.typed or "x")
        meanings = [
            replace(one, spelling=None, options={"text": start + one.spelling})
            if is_about_the_line and one.spelling is not None
            else one
            for one in doubt.meanings
        ]
        raise Unsure(doubt.reason, meanings, doubt.typed, doubt.example) from None


# Whom it is for


def game_of(ctx: Context, text: str) -> str | None:
    """Return the game that a line would be read in, if anything tells."""
    game, _ = _game_and_line(ctx, text)
    return game


def people_in(ctx: Context, text: str) -> dict[str, str]:
    """Return a line's `character`, `who` and `versus`, as far as it can be read."""
    people: dict[str, str] = {}
    with suppress(Refusal):
        typed = _typed(ctx, text)
        if typed.actor and not actors.is_caller(ctx, typed.actor):
            people["character"] = str(typed.actor)
        if typed.game and not _as_dice(ctx, typed):
            people = _options(ctx, typed) | people
    return {name: people[name] for name in ("character", "who", "versus") if name in people}


# Saving a line


def _save(ctx: Context, typed: Typed, name: str) -> Notice:
    """Store a line on the character, once it has been seen to be readable. Nothing is rolled."""
    assert typed.game and typed.actor
    if typed.saved_as:
        raise Refusal(f"{quoted(typed.saved_as)} is a saved roll, and one can't call another.")
    _, line = _roller(ctx, typed.game.key, typed.line)  # the sheet itself says whose it is
    its_reading = _reading(ctx, replace(typed, line=line))
    character = actors.character_of(ctx, typed.actor)
    if character is None:
        character = sheets.named_or_new(
            ctx, typed.game.key, parse_name(str(typed.actor)), npc=False
        )
    if character.user_id != ctx.user:
        raise Refusal(f"Only {character.name}'s player can save a roll on their sheet.")
    name = parse_name(name)
    replaced = [old for one, old in character.sheet.saved_rolls.items() if key(one) == key(name)]
    sheet = with_roll_saved(character.sheet, typed.game, name, line)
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
        typed = _typed(ctx, text)
        if typed.game is None and not _as_dice(ctx, typed):
            return "I will ask which game this is for"
        return _reading(ctx, typed)
    except Unsure as doubt:
        return f"I will ask: {doubt.reason}"
    except Refusal as refusal:
        return f"⚠️ {refusal.reason}"


def _reading(ctx: Context, typed: Typed) -> str:
    if as_dice := _as_dice(ctx, typed):
        return free_rolls.describe(as_dice, _sheet_of(ctx, typed), typed.game)
    assert typed.game and typed.actor
    return line_commands.describe(ctx, typed.game, typed.actor, _options(ctx, typed))


def with_reading(line: str, its_reading: str) -> str:
    """Return the label of a suggestion, from which `as_typed` gets the line back."""
    return f"{line} ➜ [{its_reading.replace('[', '(').replace(']', ')')}]"


def as_typed(text: str) -> str:
    """Return a line without any reading that came back with it."""
    return tidy(_READING.sub(" ", text))


def completions(ctx: Context, text: str) -> list[Suggestion]:
    """Suggest each saved roll and skill that the line so far could be the start of."""
    game, line = _game_and_line(ctx, text)
    if game is None:
        return []
    saved = actors.sheet_of(ctx, actors.played_by(ctx, ctx.person, game)).saved_rolls
    game_word = as_typed(text).removesuffix(line).strip()
    lines = []
    for name in (*saved, *(skill.value for skill in sheets.suggest_skills(ctx, game))):
        if key(name).startswith(key(line)) and key(name) != key(line):
            lines.append(f"{game_word} {name}".strip())
    return [Suggestion(line, line) for line in lines]
