"""What a line of `/r` means at a table: its game, whose it is, and its dice or its options.

`rules.reading.lines` reads its words, against the names that are gathered here.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from bot.play.characters import actors, fighters, names, seats, which_game
from bot.play.checks import counter_lines
from bot.play.core.context import Context
from bot.play.fights import attacks
from bot.play.groups import lookup
from bot.store.people import Actor
from rules.base.fighting import ATTACK
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.lines import attack_words, dice
from rules.reading.lines.checks import MAX_LINE, NEW_SKILL, UnknownSkill, read_check
from rules.reading.lines.rule_words import CHARACTER_WORDS, Known
from rules.reading.saved_rolls import saved_roll_in
from rules.reading.words import Kind, Line
from rules.text import key, listed, tidy, within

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


def as_typed(text: str) -> str:
    """Return a line without any reading that came back with it."""
    return tidy(_READING.sub(" ", text))


def typed_in(ctx: Context, text: str) -> Typed:
    """Find a text's game and character, and write out any saved roll in it."""
    game_key, line = game_and_line(ctx, text)
    if game_key is None:
        return Typed(None, None, line)
    actor, _ = roller_in(ctx, game_key, line)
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


def game_and_line(ctx: Context, text: str) -> tuple[str | None, str]:
    """Return the key of a text's game, if anything tells, and the line without its name."""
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


def roller_in(ctx: Context, game: str, line: str) -> tuple[Actor, str]:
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


def sheet_of(ctx: Context, typed: Typed) -> Sheet:
    """Return the sheet that a line is read against."""
    return actors.sheet_of(ctx, typed.actor) if typed.actor else Sheet()


def dice_in(ctx: Context, typed: Typed) -> str | None:
    """Return the line with its dice first, if it is dice and no check, as `fireball 8d6` is."""
    if dice.starts_with_dice(typed.line):
        return typed.line
    line = Line(typed.line)
    for index, word in enumerate(line.words):
        if word.kind is Kind.DICE and word.text[0] not in "+-":
            leading = [one for one in line.words[:index] if one.text != "roll"]
            return ", ".join(filter(None, [typed.line[word.start :], line.span(leading)]))
        is_a_skill = typed.game and counter_lines.names_a_skill(
            word.text, typed.game, sheet_of(ctx, typed)
        )
        if word.kind is not Kind.PLAIN or is_a_skill or _starts_an_attack(word.text, typed):
            break
    return None


def _starts_an_attack(word: str, typed: Typed) -> bool:
    """`attack 1d6+2` is one, with its damage. `attack d20+5` is another bot's way to roll dice."""
    has_fights = typed.game is not None and typed.game.fighting is not None
    is_its_own_die = re.fullmatch(r"\w+ 1?d[12]0\b.*", typed.line, re.IGNORECASE)
    return has_fights and word in attack_words.ATTACK_WORDS and not is_its_own_die


def options_in(ctx: Context, typed: Typed, *, finds_any_npc: bool = False) -> dict[str, str]:
    """Read a check's line, or ask what it means.

    Only a line that is rolled `finds_any_npc`, so that nobody can try names unseen.
    """
    assert typed.game and typed.actor
    game = typed.game
    if not attack_words.is_an_attack(typed.line, game):
        _, line = roller_in(ctx, game.key, typed.line)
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
    game, sheet = typed.game, sheet_of(ctx, typed)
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


def ask_if_an_attack_is_meant(ctx: Context, typed: Typed) -> None:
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
