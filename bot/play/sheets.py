"""Making, changing and showing characters."""

from collections.abc import Sequence

from bot.play import actors, seats
from bot.play.turn import Turn
from bot.play.views import Action, Listing, Notice, Offer, Piece
from bot.store.ids import digest
from bot.store.people import Actor, Character
from rules.check import Check
from rules.errors import Refusal
from rules.games import GAMES
from rules.model import Model
from rules.numbers import signed
from rules.sheet import Sheet, parse_values, read_values, split_entries
from rules.symbols import Symbols, in_words
from rules.text import Name, key, listed, parse_name, quoted

MAX_CHARACTERS = 200


class SheetRequest(Model):
    game: str
    name: Name
    values: str = ""
    start: Symbols | None = None
    npc: bool | None = None


def set_sheet(turn: Turn, request: SheetRequest) -> Listing:
    game = GAMES[request.game]
    if request.start and not game.has_symbols:
        raise Refusal(f"{game.title} has no starting symbols. Leave that option out.")
    values, notes = parse_values(request.values, game.skills)
    character = named_or_new(turn, game.key, request.name, npc=bool(request.npc))
    sheet = character.sheet.with_values(values).retyped(start=request.start)
    npc = character.npc if request.npc is None else request.npc
    character = turn.store.put(character.but(sheet=sheet, npc=npc))
    if not npc:
        seats.sit(turn, {game.key: character.key})
        notes.append("You now play this character at this table.")
    if turn.caller.place.direct:
        notes.append("A sheet made in a DM stays in the DM. Make it in a server to play it there.")
    return _sheet_listing(character, notes=notes)


def named_or_new(turn: Turn, game: str, name: str, *, npc: bool) -> Character:
    """The caller's character of that name, or a new one that is not stored yet."""
    for character in turn.store.find(
        Character, server_id=turn.server_id, name_key=digest(key(name))
    ):
        if character.user_id == turn.user and character.game == game:
            return character
    if turn.store.count(Character, user_id=turn.user, server_id=turn.server_id) >= MAX_CHARACTERS:
        raise Refusal(f"You can have {MAX_CHARACTERS} characters in a server. Delete some first.")
    first = actors.first_key(turn.user, game)
    taken = npc or turn.store.get(Character, turn.server_id, first)
    character_key = turn.new_id() if taken else first
    return Character(
        server_id=turn.server_id,
        key=character_key,
        user_id=turn.user,
        game=game,
        name=name,
        npc=npc,
    )


def remember(turn: Turn, actor: Actor, check: Check) -> None:
    """Save the number that a player was asked for, on a first sheet if they have none."""
    character = actors.character_of(turn, actor)
    if character is None and actor.key == actors.first_key(turn.user, check.GAME):
        character = named_or_new(turn, check.GAME, parse_name(str(actor)), npc=False)
    if character and character.key in (actor.key, actor.copy_of):
        values, _ = read_values([(check.skill, check.modifier or 0)], check.SKILLS)
        turn.store.put(character.but(sheet=character.sheet.with_values(values)))


def mine(turn: Turn, name: str | None = None, game: str | None = None) -> list[Character]:
    owned = turn.store.find(Character, user_id=turn.user, server_id=turn.server_id)
    return [c for c in owned if game in (None, c.game) and (not name or key(c.name) == key(name))]


def own(turn: Turn, name: str, game: str | None) -> Character:
    return _only(turn, mine(turn, name, game) if key(name) else [], name)


def _only(turn: Turn, found: Sequence[Character], name: str) -> Character:
    if not found:
        names = listed(character.name for character in mine(turn)[:8])
        hint = f"You have {names}." if names else "Make one with /sheet set."
        raise Refusal(f"You have no character called {quoted(name)} here. {hint}")
    if len({character.game for character in found}) > 1:
        raise Refusal(
            f"{found[0].name} is in more than one game. Say which.", f"game: {found[0].game}"
        )
    return found[0]


def show(turn: Turn, name: str | None, game: str | None) -> Listing:
    """One of the caller's sheets, or another player's character. Never another's NPC."""
    if name is not None:
        named = turn.store.find(Character, server_id=turn.server_id, name_key=digest(key(name)))
        public = [c for c in named if not c.npc and game in (None, c.game)]
        return _sheet_listing(_only(turn, mine(turn, name, game) or public, name))
    playing = [c for c in mine(turn, game=game) if _is_active(turn, c)]
    if not playing:
        raise Refusal(
            "You have no character here yet.", "/sheet set game: Rise name: Rina values: Climb +4"
        )
    return _sheet_listing(playing[0]) if len(playing) == 1 else list_sheets(turn)


def show_page(turn: Turn, character_key: str, page: str) -> Listing:
    character = turn.store.get(Character, turn.server_id, character_key)
    if character is None or (character.npc and character.user_id != turn.user):
        raise Refusal("That sheet has been deleted.")
    return _sheet_listing(character, int(page))


def list_sheets(turn: Turn, page: str = "0", notes: Sequence[str] = ()) -> Listing:
    characters = sorted(mine(turn), key=lambda character: key(character.name))
    playing = {actors.active(turn, turn.person, game).key for game in GAMES}
    sections: dict[str, list[list[Piece]]] = {"": [[note] for note in notes]}
    for character in characters:
        state = " · NPC" if character.npc else " · played here" * (character.key in playing)
        values = _values(character.sheet)
        summary = ", ".join(values[:6]) + (", …" if values[6:] else "") or "no values"
        line: list[Piece] = [character.actor, f"{state} · {summary}"]
        sections.setdefault(GAMES[character.game].title, []).append(line)
    if not characters:
        sections[""].append(["You have none in this server. Make one with /sheet set."])
    return Listing("Your characters", sections, Offer(Action.SHEETS_PAGE), int(page))


def use(turn: Turn, name: str, game: str | None) -> Notice:
    character = own(turn, name, game)
    if character.npc:
        raise Refusal(f"{character.name} is an NPC. Roll for them with the character option.")
    seats.sit(turn, {character.game: character.key})
    return Notice("You now play ", character.actor, " at this table.", private=True)


def rename(turn: Turn, name: str, new_name: str, game: str | None) -> Notice:
    character, new_name = own(turn, name, game), parse_name(new_name)
    if any(other.key != character.key for other in mine(turn, new_name, character.game)):
        raise Refusal(f"You already have a character called {new_name}. Choose another name.")
    renamed = turn.store.put(character.but(name=new_name))
    return Notice(character.actor, " is now ", renamed.actor, ".", private=True)


def unset(turn: Turn, name: str, typed: str, game: str | None) -> Listing:
    character = own(turn, name, game)
    values, start = dict(character.sheet.values), character.sheet.start
    removed = []
    for entry in split_entries(typed) or [typed]:
        if key(entry) == "start":
            removed.append(f"starting symbols ({in_words(start)})")
            start = ()
        elif (skill := GAMES[character.game].skills.find(entry, values).name) in values:
            removed.append(f"{skill} {signed(values.pop(skill))}")
        else:
            raise Refusal(f"{character.name}'s sheet has no {skill}, so nothing was removed.")
    character = turn.store.put(character.but(sheet=Sheet(values=values, start=start)))
    return _sheet_listing(character, notes=[f"Removed {one}." for one in removed])


def _is_active(turn: Turn, character: Character) -> bool:
    return (
        not character.npc and actors.active(turn, turn.person, character.game).key == character.key
    )


def _values(sheet: Sheet) -> list[str]:
    return [f"{name} {signed(value)}" for name, value in sheet.values.items()]


def _sheet_listing(character: Character, page: int = 0, notes: Sequence[str] = ()) -> Listing:
    sheet, game = character.sheet, GAMES[character.game]
    heading: list[Piece] = [character.actor, f" · {game.title}", " · NPC" * character.npc]
    sections: dict[str, Sequence[Sequence[Piece]]] = {
        "": [heading, *([note] for note in notes)],
        "Values": [[value] for value in sorted(_values(sheet))] or [["None yet."]],
        "Starting symbols": [[in_words(sheet.start)]] if sheet.start else [],
    }
    return Listing("Character sheet", sections, Offer(Action.SHEET_PAGE, (character.key,)), page)
