"""The `who` option: `everyone`, or a list such as `@Ann, Rina +4, Guard x2 +3`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.play.characters import actors, roster, seats
from bot.play.characters.likeness import Likeness, singulars
from bot.play.core import suggestions
from bot.play.core.context import Context
from bot.play.core.suggestions import Suggestion
from bot.store.people import Actor, Character, Person, Seat
from bot.store.rolls import Entrant
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.who_lists import MAX_ENTRANTS, Item, parse_item, parse_who, too_many
from rules.reading.words import fold
from rules.text import MAX_NAME, key, plain, quoted, signed

# As keys, so without their spaces or an @.
OTHER_WORDS_FOR_EVERYONE = (
    "all",
    "everybody",
    "party",
    "theparty",
    "players",
    "allplayers",
    "here",
)


def entrants(
    ctx: Context,
    game: str,
    typed: str,
    *,
    has_number: bool = False,
    npcs_need_no_number: bool = False,
    gm_fills_in: bool = False,
    fighters_too: bool = False,
) -> list[Entrant]:
    """Return an entrant for everyone whom a typed `who` list names.

    `has_number` says that the command gave one number for them all. With `gm_fills_in`, a name that
    means nobody keeps a slot for an NPC of the GM's. With `fighters_too`, a player may name the
    NPCs who are in the fight.
    """
    open_to_all = roster.fighters(ctx, game) if fighters_too else []
    found: dict[str, Entrant] = {}
    by_name: dict[str, Entrant] = {}
    for item in items_in(ctx, game, typed):
        if gm_fills_in and _is_for_the_gm(ctx, game, item):
            slot = _slot_for_npcs(ctx, game, item)
            _require_no_clash(found.get(slot.actor.key), slot)
            found[slot.actor.key] = slot
            continue
        if item.copies or item.modifier is not None:
            ctx.require_referee("set an NPC's modifier, or how many there are")
        if means_everyone(ctx, game, item):
            found |= _everyone(ctx, game, item.modifier)
            continue
        for entrant in _named_by(ctx, game, item, has_number, npcs_need_no_number, open_to_all):
            _require_no_clash(by_name.get(entrant.actor.key), entrant)
            if entrant.modifier is not None or entrant.actor.key not in found:
                found[entrant.actor.key] = by_name[entrant.actor.key] = entrant
        if len(found) > MAX_ENTRANTS:
            raise too_many()
    # A number for one character outranks a number for everyone, whichever came first.
    found |= {name: one for name, one in by_name.items() if one.modifier is not None}
    if len(found) > MAX_ENTRANTS:
        raise too_many()
    return list(found.values())


def _is_for_the_gm(ctx: Context, game: str, item: Item) -> bool:
    """Say whether a player's item names an NPC, be it a known one or a new one."""
    if means_everyone(ctx, game, item):
        return False
    matches = roster.meant_by(ctx, game, name_in(ctx, game, item), several=True, may_be_new=True)
    return matches[0].actor.npc


def _slot_for_npcs(ctx: Context, game: str, item: Item) -> Entrant:
    if item.modifier is not None:
        raise Refusal(
            "Only the GM can set an NPC's modifier. Enter just the name, and I'll ask the GM for "
            "the modifier."
        )
    npc = actors.passing_npc(ctx, name_in(ctx, game, item), game)
    return Entrant(actor=replace(npc, user_id=None), npcs_to_come=item.copies or 1)


def everyone_in(ctx: Context, game: str, typed: str) -> Item | None:
    """Return the item of a list that means everyone, if it has one. Of several, the last counts."""
    items = [item for item in items_in(ctx, game, typed) if means_everyone(ctx, game, item)]
    return items[-1] if items else None


def is_just_everyone(ctx: Context, game: str, typed: str) -> bool:
    """Say whether a list is `everyone`, with no other name and no number."""
    items = parse_who(typed)
    return all(means_everyone(ctx, game, item) and item.modifier is None for item in items)


def named_one_by_one(ctx: Context, game: str, typed: str) -> set[str]:
    """Return the keys of the known actors that `typed` names other than through `everyone`."""
    found = [roster.find(ctx, game, item.name) for item in items_in(ctx, game, typed)]
    return {match.actor.key for one in found if one.is_sure for match in one.matches}


def players_by_item(ctx: Context, game: str, typed: str) -> tuple[Person, ...]:
    """Return a `Person` for each item of a `who` list.

    Its `name` is the item's text, and its `user_id` is that of any player whom the item means. An
    item that is in doubt means nobody, unless it starts with a mention.
    """
    try:
        items = list(items_in(ctx, game, typed))
    except Refusal:
        items = parse_who(typed)
    return tuple(Person(user_id=_player_meant(ctx, game, one), name=one.text) for one in items)


def may_name(ctx: Context, game: str, item: Person, user: int) -> bool:
    """Say whether a stored item of a `who` list may refer to a user.

    `item` comes from `players_by_item`. It refers to the user if it meant them then, or means them
    now. If it means no player, it may refer to them if it holds their id, or the first word of
    their name or of one of their characters' names.
    """
    meant = {item.user_id}
    with suppress(Refusal):
        meant.add(_player_meant(ctx, game, parse_item(str(item))))
    if meant != {None}:
        return user in meant
    known_as = [str(user), seats.seat_of(ctx, user).name or ""]
    for character in ctx.store.find(Character, user_id=user, server_id=ctx.server_id):
        known_as.append(character.name)
    words = {key(word) for word in re.findall(r"\w+", plain(str(item)))}
    first_names = {key(name.split()[0]) for name in known_as if name}
    return not words.isdisjoint(first_names)


def _player_meant(ctx: Context, game: str, item: Item) -> int | None:
    """Return the id of the user whom an item names, directly or by their character, if any.

    That user may have left the table.
    """
    mention = roster.MENTION.match(item.text)
    with suppress(Refusal):
        found = roster.find(ctx, game, mention[0] if mention else item.name)
        if found.is_sure and len(found.matches) == 1:
            actor = found.matches[0].actor
            return None if actor.npc else actor.user_id
        for seat in ctx.store.find(Seat, table_id=ctx.table_id):
            if key(seat.name or "") == key(item.name):
                return seat.user_id
    return None


def _require_no_clash(earlier: Entrant | None, entrant: Entrant) -> None:
    if earlier is None:
        return
    if entrant.actor.npc:
        raise Refusal(
            f"{entrant.actor} is listed twice. For two of them, write the name once followed by "
            "x2.",
            "Guard x2 +3",
        )
    numbers = {earlier.modifier, entrant.modifier} - {None}
    if len(numbers) > 1:
        raise Refusal(f"{entrant.actor} is listed with two different numbers. Keep one of them.")


def items_in(ctx: Context, game: str, typed: str) -> Iterator[Item]:
    """Yield the items of a typed `who` list, using known names to tell where each item ends."""
    items = parse_who(typed)
    while items:
        item = items.pop(0)
        if items:
            with_comma = f"{item.text}, {items[0].name}"
            if _is_a_name(ctx, game, with_comma):
                item = items.pop(0)._replace(text=with_comma, name=with_comma)
        if item.counted_name and _is_a_name(ctx, game, item.counted_name):
            item = Item(item.text, item.counted_name, modifier=item.modifier)
        if item.text != item.name and not item.has_a_sign and _is_a_name(ctx, game, item.text):
            item = Item(item.text, name=item.text)  # its number is a part of the name
        for part in _split_at_and(ctx, game, item):
            if re.search(r" [+-]\d+ ", fold(part.name)) and not _is_a_name(ctx, game, part.name):
                reason = f"{quoted(part.text)} seems to hold more than one name."
                raise Refusal(f"{reason} Put commas between names.", "who: orc +2, troll +3")
            yield part


def _is_a_name(ctx: Context, game: str, text: str) -> bool:
    return roster.find(ctx, game, text).likeness is Likeness.EXACT


def _split_at_and(ctx: Context, game: str, item: Item) -> list[Item]:
    """Read `Rina and Sable` as two, unless it is one name, or no part of it is known."""
    parts = [parse_item(part) for part in re.split(" (?:and|&) ", item.text, flags=re.IGNORECASE)]
    if len(parts) == 1 or _is_a_name(ctx, game, item.name):
        return [item]
    first, last = parts[0], parts[-1]
    if first.modifier is None and not any(_is_known(ctx, game, part) for part in parts):
        return [item]
    if first.modifier is None and last.modifier is not None:
        number = signed(last.modifier)
        raise Refusal(
            f"In {quoted(item.text)}, I can't tell whether {number} also applies to {first.name}. "
            "Use commas and put a modifier after each name, such as: Guard +3, Wolf +1.",
            f"who: {first.name} {number}, {last.name} {number}",
        )
    return parts


def _is_known(ctx: Context, game: str, item: Item) -> bool:
    return (
        means_everyone(ctx, game, item) or roster.find(ctx, game, name_in(ctx, game, item)).is_sure
    )


def means_everyone(ctx: Context, game: str, item: Item) -> bool:
    """Say whether an item is a word for the whole party."""
    if item.copies:
        return False
    if key(item.name) in OTHER_WORDS_FOR_EVERYONE:
        return not _is_a_name(ctx, game, item.name)
    return key(item.name) == "everyone"


def _everyone(ctx: Context, game: str, modifier: int | None) -> dict[str, Entrant]:
    party = roster.party(ctx, game)
    if not party:
        raise Refusal(
            "No players are seated here yet. They take a seat by rolling, or with /table join."
        )
    return {one.key: Entrant(actor=one, any_character=True, modifier=modifier) for one in party}


def _named_by(
    ctx: Context,
    game: str,
    item: Item,
    has_number: bool,
    npcs_need_no_number: bool,
    open_to_all: list[Actor],
) -> list[Entrant]:
    has_number = has_number or item.modifier is not None
    may_be_new = has_number or (npcs_need_no_number and ctx.may_referee)
    name = name_in(ctx, game, item)
    matches = roster.meant_by(
        ctx, game, name, several=True, may_be_new=may_be_new, has_number=has_number
    )
    for npc in (
        match.actor for match in matches if match.actor.npc and match.actor not in open_to_all
    ):
        ctx.require_referee(f"do that to {npc}")
        roster.require_may_roll_for(ctx, npc)
    if item.copies is None:
        return [
            Entrant(
                actor=one.actor, any_character=one.by_user, was_named=True, modifier=item.modifier
            )
            for one in matches
        ]
    original = original_of(ctx, game, matches[0], item)
    copies = [original] if item.copies == 1 else numbered_copies(ctx, game, original, item.copies)
    return [Entrant(actor=copy, modifier=item.modifier) for copy in copies]


def original_of(ctx: Context, game: str, match: roster.Match, item: Item) -> Actor:
    """Return the NPC to copy for an item with a count, such as `ninja x3`.

    If `ninja` matched the numbered copy ninja 1, return the NPC that it is a copy of.
    """
    if not match.actor.npc and item.copies != 1:
        raise Refusal(
            f"There is only one {quoted(item.name)}. You can only use x2, x3 and so on with NPCs."
        )
    if not match.is_shared:
        return match.actor
    character = actors.character_of(ctx, match.actor) if match.actor.copy_of else None
    return character.actor if character else actors.passing_npc(ctx, match.name, game)


def name_in(ctx: Context, game: str, item: Item) -> str:
    """Return an item's name. With a count, as in `3 guards`, a plural becomes its singular."""
    name = item.name
    if not item.copies:
        return name
    for candidate in (name, *singulars(name)):
        if _is_a_name(ctx, game, candidate):
            return candidate
    is_a_plain_plural = len(name) > 1 and not name.endswith(("ss", "us", "is", "es"))
    return name.removesuffix("s") if item.counted_name and is_a_plain_plural else name


def numbered_copies(ctx: Context, game: str, npc: Actor, count: int) -> Iterator[Actor]:
    """Yield Guard 1, Guard 2 and so on, who share Guard's sheet."""
    stem = str(npc)[: MAX_NAME - len(f" {MAX_ENTRANTS}")]
    for number in range(1, count + 1):
        yield actors.passing_npc(ctx, f"{stem} {number}", game, copy_of=npc)


def suggest(ctx: Context, game: str, typed: str) -> list[Suggestion]:
    """Suggest each way to finish the last name in a list."""
    earlier = [name.strip() for name in typed.split(",")[:-1]]
    candidates = roster.known_names(ctx, game)
    if not earlier:
        candidates.insert(0, "everyone")
    unused = [name for name in candidates if key(name) not in map(key, earlier)]
    return suggestions.of_names(", ".join([*earlier, name]) for name in unused)
