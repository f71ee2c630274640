"""Making and changing characters."""

from collections.abc import Sequence

from bot.play.characters import (
    actors,
    counters,
    health,
    homes,
    roster,
    seats,
    sheet_changes,
    sheet_doubts,
    sheet_pages,
    sheet_text,
    sheet_training,
    which_game,
)
from bot.play.characters.likeness import Likeness, likeness
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.replies import Line, Listing, Mention, Notice
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor, Character, name_key
from rules.base.check import Check
from rules.base.request import Request
from rules.base.sheet import Sheet
from rules.base.symbols import Symbols, in_words
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.reading.notes import Note, in_full, summed_up
from rules.reading.sheet_values import MAX_VALUES, parse_values, read_values
from rules.reading.stat_blocks import after_trained_label, split_entries
from rules.text import Name, key, listed, parse_name, quoted

MAX_CHARACTERS = 200
NAMES_IN_A_REFUSAL = 8


class SheetRequest(Request):
    """The options of `/sheet set`."""

    game: str
    name: Name
    values: str = ""
    start: Symbols | None = None
    npc: bool | None = None


def set_sheet(ctx: Context, request: SheetRequest) -> Listing:
    """Create or update one of the caller's characters, and play them here.

    If a GM has no character of that name, update the player's character that has it at their table.
    """
    game = ctx.game(request.game)
    if request.start and not game.has_symbols:
        raise Refusal(f"{game.title} has no starting symbols. Leave that option out.")
    given = parse_values(request.values, game.skills)
    character = changeable(ctx, request.name, game.key, npc=bool(request.npc))
    character = character or named_or_new(ctx, game.key, request.name, npc=bool(request.npc))
    before = character.sheet
    is_new = ctx.store.get(Character, ctx.server_id, character.key) is None
    if is_new:
        sheet_doubts.confirm_new_character(ctx, character)
    sheet_doubts.confirm_own_skills(ctx, character, given.values)
    for name in given.values:
        if before.saved_roll_called(name):
            raise Refusal(
                f"You already have a saved roll called {quoted(name)}, so a skill can't use that "
                "name. Remove the roll with /sheet unset first."
            )
    sheet = before.with_values(given.values).with_trained(given.trained)
    sheet = sheet_doubts.with_scores_settled(ctx, character.game, character.sheet, sheet)
    sheet, roll_notes = sheet_text.with_rolls_given(sheet, game, given)
    if request.start is not None:
        sheet = sheet.with_start(request.start)
    if request.npc is not None:
        character = replace(character, npc=request.npc)
    character = put_sheet_and_tell_owner(ctx, character, sheet)
    said = [sheet_changes.NEW] if is_new else sheet_changes.changes(game, before, sheet)
    said += [*summed_up([*given.notes, *roll_notes]), *start_playing(ctx, character)]
    return sheet_pages.one_sheet(ctx, character, notes=said)


def changeable(ctx: Context, name: str, game: str | None, *, npc: bool = False) -> Character | None:
    """Return the character of that name whose numbers the caller may change. Their own come first.

    With `npc`, an NPC is meant, so a player's character is not.
    """
    found = callers_characters(ctx, name, game) if key(name) else []
    if not (found or npc):
        found = [
            one for one in _player_characters(ctx, name, game) if homes.may_change_sheet(ctx, one)
        ]
    if not found:
        return None
    character = _the_only(ctx, found, name)
    if len(found) > 1 and character.user_id != ctx.user:
        raise Refusal(
            f"More than one player here has a character called {character.name}. "
            "Ask one of them to use /sheet rename."
        )
    return character


def _player_characters(ctx: Context, name: str, game: str | None) -> list[Character]:
    """Return this server's characters of that name, without any NPC."""
    named = ctx.store.find(Character, server_id=ctx.server_id, name_key=name_key(name))
    return [one for one in named if not one.npc and game in (None, one.game)]


def put_sheet_and_tell_owner(ctx: Context, character: Character, sheet: Sheet) -> Character:
    """Store a character's changed sheet. If it is not the caller's, tell its owner in public."""
    changes = sheet_changes.changes(ctx.game(character.game), character.sheet, sheet)
    if changes and character.user_id != ctx.user:
        player = Mention(character.user_id, ping=True)
        heading: Line = [
            player,
            " ",
            ctx.person,
            " has changed the sheet of ",
            character.actor,
            ".",
        ]
        ctx.outbox.add(Notice(*heading, *(f"\n{change}" for change in changes)))
    return put_sheet(ctx, character, sheet)


def put_sheet(ctx: Context, character: Character, sheet: Sheet) -> Character:
    """Store a character's changed sheet, and update their counters and any fight's board."""
    with health.keeping_the_board_true(ctx, character.actor, character.game):
        changed = ctx.store.put(replace(character, sheet=sheet))
        counters.follow_sheet(ctx, changed, character.sheet)
    return changed


def start_playing(ctx: Context, character: Character) -> list[str]:
    """Have the caller play their own player character here. Return notes that say so."""
    notes = []
    if actors.is_caller(ctx, character.actor):
        seats.sit(ctx, playing={character.game: character.key})
        notes.append("You now play this character at this table.")
        notes += which_game.why_not_in_play(ctx, character)
    if ctx.caller.table.direct:
        notes.append(
            "A sheet made in this DM only works here. To use a character in a server, create it "
            "there. GMs can create server sheets from this DM after /table use."
        )
    return notes


def named_or_new(
    ctx: Context, game: str, name: str, *, npc: bool, owner: int | None = None
) -> Character:
    """Return the caller's, or an `owner`'s, character of that name, or else one not yet stored."""
    user = owner or ctx.user
    for character in ctx.store.find(Character, server_id=ctx.server_id, name_key=name_key(name)):
        if character.user_id == user and character.game == game:
            return character
    if ctx.store.count(Character, user_id=user, server_id=ctx.server_id) >= MAX_CHARACTERS:
        raise Refusal(f"You can have {MAX_CHARACTERS} characters in a server. Delete some first.")
    character_key = actors.first_key(ctx, user, game)
    if npc or ctx.store.get(Character, ctx.server_id, character_key):
        character_key = ctx.new_id()
    return Character(
        server_id=ctx.server_id, key=character_key, user_id=user, game=game, name=name, npc=npc
    )


def behind(ctx: Context, actor: Actor, game: str) -> Character | None:
    """Return the character whose sheet an actor uses, if there is one.

    For a player who has no sheet, return a new first character, which is not yet stored.
    """
    character = actors.character_of(ctx, actor)
    if character is None and actor.key == actors.first_key(ctx, actor.user_id, game):
        return named_or_new(ctx, game, parse_name(str(actor)), npc=False, owner=actor.user_id)
    return character


def save_number(ctx: Context, actor: Actor, check: Check, number: int) -> None:
    """Save a number given for a check on the actor's sheet, if the caller may change that sheet."""
    character = behind(ctx, actor, check.game)
    if character and homes.may_change_sheet(ctx, character):
        skills, name = ctx.game(check.game).skills, check.name_on_sheet
        values = read_values([(name, skills.number_to_keep(name, number))], skills).values
        put_sheet(ctx, character, character.sheet.with_values(values))


def save_stat(ctx: Context, actor: Actor, skill: str, attribute: str) -> None:
    """Save which attribute a skill uses on an actor's sheet, if the caller may change it."""
    character = actors.character_of(ctx, actor)
    if (
        character
        and homes.may_change_sheet(ctx, character)
        and len(character.sheet.stats) < MAX_VALUES
    ):
        sheet = replace(character.sheet, stats=character.sheet.stats | {skill: attribute})
        ctx.store.put(replace(character, sheet=sheet))


def callers_characters(
    ctx: Context, name: str | None = None, game: str | None = None
) -> list[Character]:
    """Return the caller's characters in this server, or only those with a name or of a game."""
    found = ctx.store.find(Character, user_id=ctx.user, server_id=ctx.server_id)
    if game:
        found = [character for character in found if character.game == game]
    if name:
        found = [character for character in found if key(character.name) == key(name)]
    return found


def callers_character(ctx: Context, name: str, game: str | None) -> Character:
    """Return the caller's one character of that name, or refuse."""
    found = callers_characters(ctx, name, game) if key(name) else []
    return _the_only(ctx, found, name)


def _no_such_character(ctx: Context, name: str) -> Refusal:
    names = [character.name for character in callers_characters(ctx)]
    reason = f"You have no character called {quoted(name)} here."
    if near := [one for one in names if Likeness.EXACT < likeness(name, one) < Likeness.UNKNOWN]:
        question = f"{reason} Did you mean {listed(near[:NAMES_IN_A_REFUSAL], 'or')}?"
        return Unsure(question, [Meaning(one, options={"name": one}) for one in near])
    hint = (
        f"You have {listed(names[:NAMES_IN_A_REFUSAL])}." if names else "Make one with /sheet set."
    )
    return Refusal(f"{reason} {hint}")


def _the_only(ctx: Context, found: Sequence[Character], name: str) -> Character:
    if not found:
        raise _no_such_character(ctx, name)
    found = [character for character in found if character.game in ctx.games] or found
    first = found[0]
    if any(character.game != first.game for character in found):
        raise Refusal(f"{first.name} is in more than one game. Say which.", f"game: {first.game}")
    return first


def show(ctx: Context, name: str | None, game: str | None) -> Listing:
    """Show one of the caller's sheets, or another player's character. Never another's NPC."""
    if name is None:
        return _show_played(ctx, game)
    found = callers_characters(ctx, name, game) or _behind_foes_called(ctx, name)
    if not found:
        named = _player_characters(ctx, name, game)
        found = [one for one in named if homes.is_in_play(ctx, one.actor)]
        found = found or named
    return sheet_pages.one_sheet(ctx, _the_only(ctx, found, name))


def _behind_foes_called(ctx: Context, name: str) -> list[Character]:
    """Return the sheet behind a name on the fight's board, if it is the caller's."""
    fight = roster.fight(ctx)
    found = roster.find(ctx, fight.game, name) if fight else None
    foes = [one.actor for one in found.matches] if found and found.is_sure else []
    own = [foe for foe in foes if foe.npc and foe.user_id == ctx.user]
    return list(filter(None, (actors.character_of(ctx, foe) for foe in own)))


def _show_played(ctx: Context, game: str | None) -> Listing:
    played_keys = sheet_pages.played_keys(ctx)
    played = [one for one in callers_characters(ctx, game=game) if one.key in played_keys]
    played = [one for one in played if not one.npc]
    if not played:
        likely = ctx.game(game) if game else which_game.games_at_table(ctx)[0]
        example = f"/sheet set game: {likely.title} name: Rina values: {likely.sheet_example}"
        raise Refusal("You have no character here yet.", example)
    if len(played) > 1:
        return sheet_pages.all_sheets(ctx)
    return sheet_pages.one_sheet(ctx, played[0])


def use(ctx: Context, name: str, game: str | None) -> Notice:
    """Choose the character that the caller plays at this table."""
    character = callers_character(ctx, name, game)
    if character.npc:
        raise Refusal(f"{character.name} is an NPC. Roll for them with the character option.")
    moved = homes.choose(ctx, character)
    advice = " ".join([" at this table.", *moved, *which_game.why_not_in_play(ctx, character)])
    return Notice("You now play ", character.actor, advice, private=True)


def rename(ctx: Context, name: str, new_name: str, game: str | None) -> Notice:
    """Rename one of the caller's characters. They keep their locks and their log."""
    character = callers_character(ctx, name, game)
    new_name = parse_name(new_name)
    namesakes = callers_characters(ctx, new_name, character.game)
    if any(other.key != character.key for other in namesakes):
        raise Refusal(f"You already have a character called {new_name}. Choose another name.")
    with health.keeping_the_board_true(ctx, character.actor, character.game):
        renamed = ctx.store.put(replace(character, name=new_name))
    return Notice(character.actor, " is now ", renamed.actor, ".", private=True)


def unset(ctx: Context, name: str, typed: str, game: str | None) -> Listing:
    """Take the listed values, training or saved rolls, or the starting symbols, off a sheet."""
    character = changeable(ctx, name, game)
    if character is None:
        raise _no_such_character(ctx, name)
    sheet = character.sheet
    rules = ctx.game(character.game)
    is_one_name = sheet.saved_roll_called(typed) is not None
    notes = []
    is_after_label = False
    for entry in [typed] if is_one_name else split_entries(typed) or [typed]:
        is_a_name = sheet.saved_roll_called(entry) or sheet.value_called(entry)
        skill = None if is_a_name else after_trained_label(entry)
        if skill is None and is_after_label and rules.skills.find(entry).name in sheet.trained:
            skill = entry
        if skill is None:
            sheet, removed = _without(ctx, sheet, character, entry)
        else:
            sheet, removed = sheet_training.without(rules, sheet, skill)
            is_after_label = True
        notes.append(Note("Removed {}.", removed))
    character = put_sheet_and_tell_owner(ctx, character, sheet)
    return sheet_pages.one_sheet(ctx, character, notes=in_full(notes))


def _without(ctx: Context, sheet: Sheet, character: Character, entry: str) -> tuple[Sheet, str]:
    """Return a sheet without what `entry` names, and a phrase for what was removed."""
    game = ctx.game(character.game)
    values, stats, rolls = dict(sheet.values), dict(sheet.stats), dict(sheet.saved_rolls)
    name = sheet.saved_roll_called(entry) or sheet.value_called(entry)
    if name is None and key(entry) == "start":
        return replace(sheet, start=()), f"starting symbols ({in_words(sheet.start)})"
    name = name or game.skills.find(entry, [*values, *stats, *rolls, *sheet.trained]).name
    if name in rolls:
        line = rolls.pop(name)
        return replace(sheet, saved_rolls=rolls), f"the saved roll {name} ({quoted(line)})"
    if name in values:
        number = sheet_changes.written(game, name, values.pop(name))
        return replace(sheet, values=values), f"{name} {number}"
    if name in sheet.trained:
        return sheet_training.without(game, sheet, name)
    if name in stats:
        attribute = stats.pop(name)
        return replace(sheet, stats=stats), f"{name} ({attribute})"
    raise Refusal(f"{character.name}'s sheet has no {name}, so nothing was removed.")


def suggest_names(ctx: Context) -> list[Suggestion]:
    """Suggest the caller's characters."""
    return suggestions.of_names(character.name for character in callers_characters(ctx))


def suggest_changeable(ctx: Context) -> list[Suggestion]:
    """Suggest the caller's characters. For a GM, add the characters that their players play."""
    found = callers_characters(ctx)
    if ctx.is_gm:
        party = [actor for game in ctx.games for actor in roster.party(ctx, game)]
        found += filter(None, (actors.character_of(ctx, actor) for actor in party))
    return suggestions.of_names(dict.fromkeys(character.name for character in found))
