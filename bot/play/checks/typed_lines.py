"""What a line of `/r` means at a table: its game, whose it is, and its dice or its options.

`rules.reading.lines` reads its words, against the names that are gathered here.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.play.characters import actors, roster, seats, which_game
from bot.play.checks import counter_lines
from bot.play.core import questions
from bot.play.core.context import Context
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
from rules.reading.lines.rule_words import (
    CHARACTER_WORDS,
    MODIFIER_WORDS,
    MOST_WORDS_IN_A_NAME,
    Finder,
    Known,
)
from rules.reading.saved_rolls import saved_roll_in
from rules.reading.words import ARTICLES, Kind, Line, Word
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
    """Without the names of its game and its roller, and with any saved roll written out."""
    saved_as: str | None = None
    text: str = ""
    """As it was typed, with its game in front."""
    roller: str | None = None
    """The name that it gives for whoever rolls, if it gives one."""

    def respelt(self, line: str) -> str:
        """Return the whole text of `/r` for another line, with the same game and roller."""
        whole = f"{line}, as {self.roller}" if self.roller else line
        return f"{self.game.key} {whole}" if self.game else whole


def as_typed(text: str) -> str:
    """Return a line without any reading that came back with it."""
    return tidy(_READING.sub(" ", text))


def typed_in(ctx: Context, text: str) -> Typed:
    """Find a text's game and whom it rolls for, and write out any saved roll in it."""
    game_key, line = game_and_line(ctx, text)
    if game_key is None:
        return Typed(None, None, line)
    game, text = GAMES[game_key], f"{game_key} {line}"
    roller, line = (
        _name_after_as(ctx, game, line) or _name_in_front(ctx, game, line) or (None, line)
    )
    has_number = any(word.text in MODIFIER_WORDS for word in Line(line).words)
    actor = roster.roller(ctx, game_key, roller, has_number=has_number)
    saved_as, whole = saved_roll_in(line, actors.sheet_of(ctx, actor), game) or (None, line)
    return Typed(game, actor, whole, saved_as, text, roller)


def _name_after_as(ctx: Context, game: Game, line: str) -> tuple[str, str] | None:
    """Return the name in `as Kael` or `character: Guard`, and the line without those words."""
    split = Line(line)
    for index, word in enumerate(split.words):
        if word.text not in CHARACTER_WORDS:
            continue
        after = split.words[index + 1 :]
        length = _length_of_name(ctx, game, split, after)
        if not length and word.is_named:  # a name that means nobody is a made-up NPC's
            length = Finder(split, Known(game, ())).plain_run(index + 1)
        if length:
            rest = split.respelt([word, *after[:length]], "")
            return _name_in(split, after[:length]), tidy(rest.replace(", ,", ",")).strip(" ,")
    return None


def _name_in_front(ctx: Context, game: Game, line: str) -> tuple[str, str] | None:
    """Return the name that starts `ninja 1 claws Rina`, and the rest of the line.

    A skill or a saved roll of the same name comes first. To a player, a foe in front is a target.
    """
    split = Line(line)
    length = _length_of_name(ctx, game, split, split.words[:-1])
    if not length:
        return None
    name, rest = _name_in(split, split.words[:length]), split.span(split.words[length:])
    sheet = actors.sheet_of(ctx, roster.played_by(ctx, ctx.person, game.key))
    is_a_skill = Finder(split, Known(game, (), skills=sheet.values)).exact_skill_at(0) >= length
    is_a_foe = roster.find(ctx, game.key, name).matches[0].actor.npc
    if is_a_skill or sheet.saved_roll_called(name) or (is_a_foe and not ctx.may_referee):
        return None
    return name, rest


def _length_of_name(ctx: Context, game: Game, line: Line, words: Sequence[Word]) -> int:
    """Return how many of these words, from the first, name someone at the table."""
    offered = [
        match
        for match in roster.names_here(ctx, game.key)
        if match.is_offered or match.actor.user_id == ctx.user
    ]
    for length in range(min(len(words), MOST_WORDS_IN_A_NAME), 0, -1):
        name = _name_in(line, words[:length])
        is_words = all(word.kind not in (Kind.SIGNED, Kind.QUOTED) for word in words[:length])
        is_known = roster.MENTION.fullmatch(name) or roster.find_among(name, offered).is_sure
        if is_words and is_known and name.lower() not in ARTICLES:
            return length
    return 0


def _name_in(line: Line, words: Sequence[Word]) -> str:
    """Return the name in some words, less the `'s` of `Kael's climb`."""
    return re.sub(r"['’]s$", "", line.span(words))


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


def options_in(ctx: Context, typed: Typed) -> dict[str, str]:
    """Read a check's line, or ask what it means."""
    assert typed.game and typed.actor
    game = typed.game
    if not attack_words.is_an_attack(typed.line, game):
        counter_lines.ask_if_about_a_counter(ctx, game, typed.actor, typed.line)
    try:
        return read_check(typed.line, _known(ctx, typed))
    except UnknownSkill as doubt:
        likeliest, *others = doubt.meanings
        meanings = [*_in_other_games(ctx, typed.line, game), likeliest, *others]
        if doubt.has_a_synonym:
            meanings.sort(key=lambda meaning: meaning is not likeliest)
        if attack := _read_as_an_attack(ctx, typed):
            meanings.insert(0, _attacking(typed, attack))
        raise Unsure(doubt.reason, meanings, doubt.typed) from None


def _known(ctx: Context, typed: Typed) -> Known:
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
        characters=list(dict.fromkeys([*roster.known_names(ctx, game.key), *players])),
        takes_a_new_skill=bool(typed.saved_as) or NEW_SKILL in ctx.caller.action.answers,
        is_a_saved_roll=bool(typed.saved_as),
    )
    if game.fighting and any(word in typed.line.lower() for word in attack_words.ATTACK_WORDS):
        in_sight = [*roster.fighters(ctx, game.key), *roster.party(ctx, game.key)]
        known = replace(
            known,
            skills=list(dict.fromkeys([*known.skills, ATTACK])),
            targets=list(dict.fromkeys(actor.name for actor in in_sight if actor.name)),
            secret_targets=[one.name for one in roster.names_here(ctx, game.key) if one.actor.npc],
        )
    return known


def _read_as_an_attack(ctx: Context, typed: Typed) -> dict[str, str] | None:
    """Read a line such as `hit the goblin` with `attack` before it, if that aims it at a foe.

    For a GM, who plays the foes, any target will do.
    """
    assert typed.game
    if typed.saved_as or not roster.fighters(ctx, typed.game.key):
        return None
    if attack_words.is_an_attack(typed.line, typed.game):
        return None
    line = f"attack {typed.line}"
    with suppress(Refusal):
        options = read_check(line, _known(ctx, replace(typed, line=line)))
        target = options.get("target")
        found = roster.find(ctx, typed.game.key, target) if target else None
        if found and (ctx.is_gm or (found.is_sure and found.matches[0].actor.npc)):
            return options
    return None


def _attacking(typed: Typed, options: Mapping[str, str]) -> Meaning:
    text = typed.respelt(f"attack {typed.line}")
    return Meaning(f"Attack {options['target']}", options={"text": text})


def ask_if_an_attack_is_meant(ctx: Context, typed: Typed) -> None:
    """Ask about a check that names a foe and a stat that attacks roll, as `fight wolf` does."""
    attack = _read_as_an_attack(ctx, typed)
    if attack and "stat" in attack:
        meaning = _attacking(typed, attack)
        questions.confirm(ctx, "no attack", "Is that an attack?", "No, a check", meaning)


def _in_other_games(ctx: Context, line: str, game: Game) -> Iterator[Meaning]:
    """Yield each other game that reads a line with no doubt, as RPGmello does `wits moon`."""
    for other in ctx.games.values():
        with suppress(Refusal):
            options = read_check(line, Known(other, GAMES.values()))
            if other is not game and other.skills.exactly(options.get("skill", "")):
                yield Meaning(f"In {other.title}", options={"text": f"{other.key} {line}"})
