"""A party that its GM imports once, and whose characters the players claim.

Claiming a party sheet gives the player an ordinary character. Deleting that character frees the
party sheet for someone else. A player who leaves the table keeps their character, and a copy of it
joins the party.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.characters import (
    actors,
    counters,
    homes,
    roster,
    sheet_doubts,
    sheet_transfer,
    sheets,
    state,
    which_game,
)
from bot.play.characters.files.entries import Imported
from bot.play.core.buttons import Button, Menu, Row
from bot.play.core.context import Context
from bot.play.core.replies import Download, Expired, Line, Mention, Notice, by_name, joined
from bot.store.ids import digest
from bot.store.people import Character, Person
from bot.store.prep import PartySheet
from bot.store.tables import Posted, Table
from rules.base.effects import in_force
from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import counted, key, some_listed

MAX_PARTY = 100
MOST_BUTTONS = 10


@dataclass(frozen=True)
class Claim(Button):
    """Take one of the characters that are on offer."""

    ID = "claim"
    STYLE = "primary"

    sheet_id: str


def import_party(ctx: Context, imported: Sequence[Imported], notes: Sequence[str]) -> Notice:
    """Store a file's characters as this table's party. Those already claimed keep their owners.

    Characters that the file marks as NPCs become the GM's own, in private. Unclaimed characters
    that are not in the file are withdrawn, which is how a misspelt name is mended.
    """
    ctx.require_gm("import a party")
    heroes = [one for one in imported if not one.npc]
    if not heroes:
        raise Refusal(
            "Those characters are all NPCs, so players can't claim them. Turn off either the "
            "“party” or the “npc” option."
        )
    table_id = _table_of_party(ctx, heroes)
    withdrawn = _withdraw_the_rest(ctx, table_id, heroes)
    replaced, kept, elsewhere = [], [], []
    for one in heroes:
        earlier = ctx.store.get(PartySheet, _id_of(table_id, one))
        claimed = _claimed_as(ctx, earlier) if earlier else None
        current = claimed or earlier
        if current and sheet_transfer.would_empty(current.sheet, one.sheet):
            kept.append(one.name)
            continue
        before = current.sheet if current else Sheet()
        one = one._replace(sheet=sheet_doubts.with_scores_settled(ctx, one.game, before, one.sheet))
        party_sheet = _store(ctx, table_id, one, earlier, claimed)
        if claimed and not _is_played_at(ctx, table_id, claimed):
            elsewhere.append(one.name)
        elif claimed:
            replaced.append(sheet_transfer.json_entry(ctx, claimed))
            sheet_transfer.store_numbers(ctx, claimed, one.sheet, party_sheet.counters)
    if ctx.store.count(PartySheet, table_id=table_id) > MAX_PARTY:
        raise Refusal(f"A table's party has at most {MAX_PARTY} characters. Nothing was imported.")

    private_notes = [*notes, *([sheet_transfer.describe_kept(kept)] if kept else [])]
    if elsewhere:
        names = some_listed(elsewhere, sheet_transfer.NAMES_SHOWN)
        private_notes.append(
            f"I didn't update {names}, because their players are no longer using them at this "
            "table."
        )
    if withdrawn:
        names = some_listed(withdrawn, sheet_transfer.NAMES_SHOWN)
        private_notes.append(
            f"Players can no longer claim {names}, because they aren't in this file."
        )
    npcs = [one for one in imported if one.npc]
    if npcs:
        ctx.outbox.add(sheet_transfer.import_sheets(ctx, npcs, private_notes))
    elif private_notes:
        ctx.outbox.add(Notice(*joined([note] for note in private_notes), private=True))
    if replaced:
        text = (
            f"The attached file is a backup of the {counted(len(replaced), 'claimed sheet')} that "
            "I updated."
        )
        ctx.outbox.add(sheet_transfer.copy_of_replaced(ctx, text, replaced))
    ctx.register_table()  # so that erasing its server finds the party
    offer = _offer(ctx, table_id)
    offer.hides_options = True  # the file may hold more than the party
    return offer


def _table_of_party(ctx: Context, heroes: Sequence[Imported]) -> int:
    """Return the id of the table whose party an import updates.

    That is this table, unless it is a thread with no GM or party of its own, and its channel's
    party already has one of `heroes`. Then it is the channel.
    """
    if ctx.own_table.gms or ctx.store.count(PartySheet, table_id=ctx.table_id):
        return ctx.table_id
    is_the_channels = any(ctx.store.get(PartySheet, _id_of(ctx.root_id, one)) for one in heroes)
    return ctx.root_id if is_the_channels else ctx.table_id


def _is_played_at(ctx: Context, table_id: int, character: Character) -> bool:
    """Say whether a character's home is the campaign of a party's table."""
    with ctx.visiting(ctx.store.get(Table, table_id) or ctx.own_table) as there:
        return actors.is_at_home(there, character.actor)


def _withdraw_the_rest(ctx: Context, table_id: int, heroes: Sequence[Imported]) -> list[str]:
    """Delete a party's unclaimed characters that are not in `heroes`, and return their names."""
    in_the_file = {_id_of(table_id, one) for one in heroes}
    withdrawn = []
    for party_sheet in ctx.store.find(PartySheet, table_id=table_id):
        if party_sheet.id not in in_the_file and not _claimed_as(ctx, party_sheet):
            ctx.store.discard(party_sheet)
            withdrawn.append(f"{party_sheet.name} ({ctx.game(party_sheet.game).title})")
    return withdrawn


def claim(ctx: Context, button: Claim) -> Notice:
    """Make a character the presser's own, and the one that they play here."""
    party_sheet = ctx.store.get(PartySheet, button.sheet_id)
    if party_sheet is None:
        raise Expired(
            "That character can no longer be claimed. Use the latest list, or ask the GM."
        )
    if _claimed_as(ctx, party_sheet):
        raise Expired(f"{party_sheet.name} has been claimed already.")
    original = _callers_original(ctx, party_sheet)
    character = original or sheets.named_or_new(ctx, party_sheet.game, party_sheet.name, npc=False)
    if character.npc:
        raise Refusal(f"You have an NPC called {character.name}. Rename it first.", "/sheet rename")
    has_own_sheet = ctx.store.get(Character, ctx.server_id, character.key) is not None
    character = ctx.store.put(replace(character, party_sheet_id=party_sheet.id))
    if not (original or sheet_transfer.would_empty(character.sheet, party_sheet.sheet)):
        if has_own_sheet:
            text = (
                f"This replaced your existing {character.name}. To restore the old sheet, upload "
                "the attached file with /sheet import."
            )
            entry = sheet_transfer.json_entry(ctx, character)
            ctx.outbox.add(sheet_transfer.copy_of_replaced(ctx, text, [entry]))
        sheet_transfer.store_numbers(ctx, character, party_sheet.sheet, party_sheet.counters)
    ctx.store.put(replace(party_sheet, character_key=character.key))
    moved = homes.choose(ctx, ctx.store.get(Character, ctx.server_id, character.key) or character)
    _take_over_effects(ctx, party_sheet, character)
    # There may be several lists of the party. The one that was last used is kept up to date.
    offer_id = _offer_id(party_sheet.table_id, ctx.table_id)
    pressed_id = ctx.caller.pressed_message_id or 0
    ctx.store.put(Posted.at(ctx.table_id, ctx.caller.place, offer_id, pressed_id))
    ctx.outbox.redraw(offer_id)
    [next_step] = which_game.why_not_in_play(ctx, character) or ["/me opens their panel."]
    advice = " ".join(
        [
            ".",
            *moved,
            next_step,
            "Picked the wrong one? /sheet delete returns the character to the party list.",
        ]
    )
    return Notice("You now play ", character.actor, advice, private=True)


def _take_over_effects(ctx: Context, party_sheet: PartySheet, copy: Character) -> None:
    """Move a character's effects in this campaign to the copy claimed after its player left."""
    original = ctx.store.get(Character, ctx.server_id, party_sheet.original_key)
    if original is None or original.npc or homes.is_in_play(ctx, original.actor):
        return
    for table in ctx.campaign_tables:
        with ctx.visiting(table) as there:
            left = state.state_of(there, original.actor)
            if effects := in_force(left.effects):
                carried = replace(state.state_of(there, copy.actor), game=copy.game)
                state.put_effects(there, carried, [*carried.effects, *effects])
                state.put_effects(there, left, [])


def delete_and_offer(ctx: Context, name: str, game: str | None) -> Download:
    """Delete one of the caller's characters, and return a file that holds a copy of it.

    If it was claimed from this table's party, offer it to the players again.
    """
    character = sheets.callers_character(ctx, name, game)
    party_sheet = ctx.store.get(PartySheet, character.party_sheet_id)
    copy = sheet_transfer.delete(ctx, character)
    which_game.note_deleted(ctx, character)
    if party_sheet and party_sheet.table_id in (ctx.table_id, ctx.root_id):
        ctx.outbox.add(_offer(ctx, party_sheet.table_id))
    return copy


def played_here_by(ctx: Context, person: Person) -> list[Character]:
    """Return the characters that a player has in play here. A GM, or anyone in a DM, has none.

    Copies of these are offered to the party if the player leaves.
    """
    if person.user_id in ctx.gms or ctx.caller.table.direct:
        return []
    played = [roster.played_by(ctx, person, game) for game in ctx.every_game]
    in_play = [actor for actor in played if homes.is_in_play(ctx, actor)]
    return list(filter(None, (actors.character_of(ctx, actor) for actor in in_play)))


def offer_copies(ctx: Context, characters: Sequence[Character]) -> Line:
    """Add copies of a departing player's characters to the party. Return a line about that."""
    if not characters:
        return []
    copies = [_copy_of(ctx, character) for character in characters]
    table_id = copies[0].table_id
    ids = ctx.store.ids(PartySheet, "id", table_id=table_id) | {copy.id for copy in copies}
    names = by_name([character.actor for character in characters])
    if len(ids) > MAX_PARTY:
        return [
            " The party list is full, so I can't add ",
            *names,
            " back for another player to claim.",
        ]
    for copy in copies:
        ctx.store.put(copy)
    for party_table_id in dict.fromkeys(copy.table_id for copy in copies):
        ctx.outbox.add(_offer(ctx, party_table_id))
    return [" That player keeps ", *names, ". Another player can claim a copy."]


def _copy_of(ctx: Context, character: Character) -> PartySheet:
    """Return a party sheet that copies a character as it now stands.

    If the character was claimed from a party sheet here, the copy takes that sheet's id.
    """
    sheet_id, table_id = _id_of(ctx.table_id, character), ctx.table_id
    source = ctx.store.get(PartySheet, character.party_sheet_id)
    is_from_here = source and source.table_id in (ctx.table_id, ctx.campaign_id)
    if source and is_from_here and source.character_key == character.key:
        sheet_id, table_id = source.id, source.table_id
    elif ctx.store.get(PartySheet, sheet_id):
        sheet_id = ctx.new_id()  # a namesake is in the party
    return PartySheet(
        id=sheet_id,
        table_id=table_id,
        game=character.game,
        name=character.name,
        sheet=character.sheet,
        counters=counters.changed(ctx, character.actor),
        left_by=character.user_id,
        original_key=character.key,
    )


def take_back_offers(ctx: Context) -> None:
    """Stop offering unclaimed copies of the caller's characters, now that the caller is back."""
    for table_id in dict.fromkeys((ctx.table_id, ctx.campaign_id)):
        for copy in ctx.store.find(PartySheet, table_id=table_id):
            if copy.left_by != ctx.user or _claimed_as(ctx, copy):
                continue
            original = _callers_original(ctx, copy)
            if original and original.party_sheet_id == copy.id:
                ctx.store.put(replace(copy, character_key=original.key))
            elif original:
                ctx.store.discard(copy)
            ctx.outbox.redraw(_offer_id(table_id, ctx.table_id))


def _callers_original(ctx: Context, party_sheet: PartySheet) -> Character | None:
    """Return the character that a party sheet copies, if it is the caller's and still exists."""
    if party_sheet.left_by != ctx.user:
        return None
    return ctx.store.get(Character, ctx.server_id, party_sheet.original_key)


def _id_of(table_id: int, character: Imported | Character) -> str:
    return digest(table_id, character.game, key(character.name))


def _store(
    ctx: Context,
    table_id: int,
    imported: Imported,
    earlier: PartySheet | None,
    claimed: Character | None,
) -> PartySheet:
    sheet = imported.sheet
    if earlier:
        sheet = sheet_transfer.keeping_saved_rolls(earlier.sheet, sheet)
    party_sheet = PartySheet(
        id=_id_of(table_id, imported),
        table_id=table_id,
        game=imported.game,
        name=imported.name,
        sheet=sheet,
        counters=None if imported.counters is None else tuple(imported.counters),
        character_key=claimed.key if claimed else None,
    )
    return ctx.store.put(party_sheet)


def _claimed_as(ctx: Context, party_sheet: PartySheet) -> Character | None:
    """Return the player character that was claimed from a party sheet, if it is still one.

    A key can come back as another character's, so the character must name this sheet too.
    """
    character = ctx.store.get(Character, ctx.server_id, party_sheet.character_key)
    if character and not character.npc and character.party_sheet_id == party_sheet.id:
        return character
    return None


def _offer_id(party_table_id: int, shown_at: int) -> str:
    return f"party-{party_table_id}-{shown_at}"


def offer_ids(ctx: Context) -> dict[str, int]:
    """Map the subject id of each party list that this table may show to that party's table id."""
    return {_offer_id(one, ctx.table_id): one for one in (ctx.table_id, ctx.root_id)}


def offer_with_id(ctx: Context, subject_id: str) -> Notice | None:
    """Return the party list with this subject id, or `None` if it is not one of this table's."""
    table_id = offer_ids(ctx).get(subject_id)
    return _offer(ctx, table_id) if table_id else None


def _offer(ctx: Context, table_id: int) -> Notice:
    """Return a notice of who plays whom in a party, with a button for each unclaimed character."""
    taken: list[Line] = []
    buttons = []
    party = ctx.store.find(PartySheet, table_id=table_id)
    has_several_games = len({one.game for one in party}) > 1
    for party_sheet in sorted(party, key=lambda one: key(one.name)):
        character = _claimed_as(ctx, party_sheet)
        if character:
            taken.append([character.actor, " · ", Mention(character.user_id)])
        else:
            game = f"{ctx.game(party_sheet.game).title}: " if has_several_games else ""
            buttons.append(Claim(party_sheet.id, label=f"{game}{party_sheet.name}"))
    heading = "Every character in the party has a player."
    if buttons:
        heading = "The party is here. Players, pick your character."
    rows: Sequence[Row] = [buttons]
    if len(buttons) > MOST_BUTTONS:
        rows = Menu.for_all("Pick your character", buttons)
    return Notice(
        *joined([[heading], *taken]), rows=rows, subject_id=_offer_id(table_id, ctx.table_id)
    )
