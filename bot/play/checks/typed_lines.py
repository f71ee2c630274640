"""What the text of `/r` means at a table: its game, its rolls, and whose each of them is.

`rules.reading.lines` reads the words, against the names and the sheet that are gathered here.
"""

import re
from dataclasses import dataclass
from functools import cache

from bot.play.characters import actors, roster, which_game
from bot.play.characters.likeness import Likeness
from bot.play.core.context import Context
from bot.play.fights import turns
from bot.play.groups import lookup
from bot.store.people import Actor
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Meaning, Refusal, Unsure
from rules.from_file.game import FileGame
from rules.frozen import replace
from rules.games import GAMES, NO_GAME, game_called
from rules.reading.lines import dice
from rules.reading.lines.clauses import ATTACK, DICE, HARM, LineKind
from rules.reading.lines.matching import Known
from rules.reading.lines.reader import MAX_LINE, MAX_ROLLS, Reading, read, roller_in, rolls_in
from rules.reading.words import Kind, Line
from rules.text import key, listed, tidy, within

# Discord may send a suggestion's label in place of its value, so the reading must come off again.
# Its end may have been deleted.
_READING = re.compile(r" ?➜(?: ?\[[^\]]*\]?)?")
_COMMAND_ITSELF = re.compile(r"^(?:[/!]r(?:oll)? )?(?:text: )?", re.IGNORECASE)


@dataclass(frozen=True)
class Typed:
    """One roll of a text, as it is read for the character whose roll it is."""

    reading: Reading
    known: Known
    line: str
    """The roll's text as it was typed, without the names of its game and its roller."""
    actor: Actor | None = None
    roller: str | None = None
    """The name that the line gives for whoever rolls, if it gives one."""
    fellows: tuple[Actor, ...] = ()
    """The other actors who make the same roll, if `roller` is a plural such as `goblins`."""

    @property
    def game(self) -> Game:
        """The game that the roll is in. Don't use this for plain dice, which may have no game."""
        assert self.known.game
        return self.known.game

    def as_it_would_be_typed(self, line: str) -> str:
        """Return an edited version of this roll's line in the form that a user would type.

        A saved roll that was written out goes back to its name, and any roller's name is added.
        """
        name = self.reading.saved_as
        if name and line.startswith(saved := self.known.sheet.saved_rolls[name]):
            line = name + line.removeprefix(saved)
        if self.roller is None:
            return line
        is_known = self.known.is_a_name(self.roller)
        return f"{line}, {'as' if is_known else 'character:'} {self.roller}"


def as_typed(text: str) -> str:
    """Return a line without the `➜ [reading]` that a suggestion's label adds to it."""
    return tidy(_READING.sub(" ", text))


def game_and_line(ctx: Context, text: str) -> tuple[Game | None, str]:
    """Return a text's game, or `None` if it is not known, and the text without the game's name."""
    line = _COMMAND_ITSELF.sub("", within(as_typed(text), MAX_LINE, "A line"))
    first, _, rest = line.partition(" ")
    in_play = ctx.games.get(which_game.game_in_play(ctx) or "")
    named = game_called(first, {**GAMES, **ctx.games}) if key(first) else None
    if named and not _is_a_name_in(ctx, in_play, named, first):
        _require_on_offer(ctx, named)
        return named, rest
    if _starts_with_a_saved_roll(ctx, NO_GAME, line) and not (
        in_play and _starts_with_a_saved_roll(ctx, in_play, line)
    ):
        return NO_GAME, line
    return in_play, line


def _is_a_name_in(ctx: Context, in_play: Game | None, named: Game, word: str) -> bool:
    """Say whether a word that names a game file also starts a name in the game being played.

    That name may be a skill's, a saved roll's or a character's. Any GM in the server can add a
    file, and its key must not take over another table's lines.
    """
    if in_play is None or in_play is named or not isinstance(named, FileGame):
        return False
    sheet = _callers_sheet(ctx, in_play)
    names = (
        *in_play.skills.names,
        *sheet.values,
        *sheet.saved_rolls,
        *skills_of_the_party(ctx, in_play),
        *roster.known_names(ctx, in_play.key),
    )
    return any(key(name.split()[0]) == key(word) for name in names)


def _starts_with_a_saved_roll(ctx: Context, game: Game, line: str) -> bool:
    owned = roster.owned_by(ctx, ctx.user, game.key)
    saved = [name for character in owned for name in character.sheet.saved_rolls]
    return any(re.match(rf"{re.escape(name)}\b", line, re.IGNORECASE) for name in saved)


def _callers_sheet(ctx: Context, game: Game) -> Sheet:
    return actors.sheet_of(ctx, roster.played_by(ctx, ctx.person, game.key))


def which_game_for(ctx: Context, option: str, line: str) -> Unsure:
    """Return the question that asks which game a line is for."""
    games = [
        Meaning(one.title, options={option: f"{one.key} {line}"}) for one in ctx.games.values()
    ]
    return Unsure("Which game is that for? I will keep to it from here on.", games)


def _require_on_offer(ctx: Context, game: Game) -> None:
    if game.key not in ctx.games:
        titles = listed(one.title for one in ctx.games.values())
        raise Refusal(f"That game isn't available here. Available games: {titles}.")


def needs_a_game(line: str) -> bool:
    """Say whether any roll in a line has no dice of its own."""
    return not all(
        dice.starts_with_dice(roll) or any(word.kind is Kind.DICE for word in Line(roll).words)
        for roll in rolls_in(line)
    )


def each_roll_in(
    ctx: Context, game: Game | None, line: str, played: Actor | None = None
) -> list[Typed]:
    """Read each roll of a line. One that names no roller is for `played`, or else the caller."""
    each_typed = [typed_in(ctx, game, one, played=played) for one in rolls_in(line)]
    rolls = [part for typed in each_typed for part in parts_of(typed)]
    if len(rolls) > MAX_ROLLS:
        raise Refusal(
            f"You can make up to {MAX_ROLLS} rolls at once. To repeat a roll, put how many times "
            "and # in front of it.",
            "6#4d6",
        )
    return rolls


def parts_of(typed: Typed) -> list[Typed]:
    """Split a saved roll that holds several rolls into those rolls. Return any other roll alone."""
    lines = rolls_in(typed.reading.line.text)
    if len(lines) == 1:
        return [typed]
    known = typed.known.with_no_saved_rolls()
    return [
        replace(
            typed, line=line, reading=replace(read(line, known), saved_as=typed.reading.saved_as)
        )
        for line in lines
    ]


def typed_in(
    ctx: Context,
    game: Game | None,
    text: str,
    kind: LineKind | None = None,
    played: Actor | None = None,
) -> Typed:
    """Find whom one roll is for, and read it against their sheet."""
    if game is None:
        return Typed(read(text, Known(), DICE), Known(), text)
    played = played or roster.played_by(ctx, ctx.person, game.key)
    known = known_at_table(ctx, game, actors.sheet_of(ctx, played))
    roller, line = roller_in(text, known)
    if roller is None:
        return Typed(read(line, known, kind), known, line, played)
    if for_several := _for_several(ctx, game, roller, line):
        return for_several
    has_number = "modifier" in read(line, known, kind).options
    actor = roster.roller(ctx, game.key, roller, has_number=has_number)
    return replace(typed_for(ctx, game, actor, line, kind), roller=roller)


def _for_several(ctx: Context, game: Game, roller: str, line: str) -> Typed | None:
    """Read an attack or damage line whose roller is a plural, such as `goblins`.

    The first NPC of that name is the actor, and the others are its `fellows`. An attack leaves out
    those who can't act, unless none can. Return `None` for any other line.
    """
    found = roster.find(ctx, game.key, roller)
    if found.likeness is not Likeness.PLURAL or game.fighting is None:
        return None
    copies = [match.actor for match in found.matches]
    for actor in copies:
        roster.require_may_roll_for(ctx, actor)
    typed = typed_for(ctx, game, copies[0], line)
    if typed.reading.kind is ATTACK:
        copies = [one for one in copies if not turns.why_unable(ctx, one, game.key)] or copies
    elif typed.reading.kind is not HARM:
        return None
    return replace(typed, actor=copies[0], roller=roller, fellows=tuple(copies[1:]))


def typed_for(
    ctx: Context, game: Game, actor: Actor, line: str, kind: LineKind | None = None
) -> Typed:
    """Read a line for one character."""
    known = known_at_table(ctx, game, actors.sheet_of(ctx, actor))
    return Typed(read(line, known, kind), known, line, actor)


def known_at_table(ctx: Context, game: Game, sheet: Sheet) -> Known:
    """Return what a line is read against: a sheet, the open rolls and the names at the table."""
    here = roster.names_here(ctx, game.key)
    open_rolls = (*lookup.known_open(ctx), *lookup.known_open_in_channel(ctx))
    checks = [one.check for one in open_rolls if game.key == one.check.game]
    called = [check.skill for check in checks if check.skill]
    if isinstance(game, FileGame):  # which may list no skills of its own
        called += skills_of_the_party(ctx, game)

    @cache
    def is_a_name(text: str) -> bool:
        return bool(roster.MENTION.fullmatch(text)) or roster.find_among(text, here).is_sure

    def is_an_npc(text: str) -> bool:
        return any(match.actor.npc for match in roster.find_among(text, here).matches)

    names = roster.known_names(ctx, game.key)
    return Known(game, sheet, called, names, is_a_name, is_an_npc, ctx.may_referee)


def skills_of_the_party(ctx: Context, game: Game) -> list[str]:
    """Return each skill that is on the sheet of any seated player's character."""
    sheets = [actors.sheet_of(ctx, hero) for hero in roster.party(ctx, game.key)]
    return [name for sheet in sheets for name in sheet.values if game.is_skill(name)]
