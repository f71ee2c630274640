"""The roster: who is at a table, whom a name means there, and whom a roll is for.

`load` reads everyone in a few queries, and the transaction keeps what it has read. `find` is the
one place where a typed name is compared with theirs.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot.play.characters import actors, seats
from bot.play.characters.likeness import Likeness, likeness, singulars
from bot.play.core import questions, secrecy, suggestions
from bot.play.core.context import Context
from bot.play.core.suggestions import RECENT, Suggestion
from bot.store.fights import Fight
from bot.store.people import Actor, Character, Person, Seat, Setting, name_key
from bot.store.rolls import GroupRoll
from bot.store.tables import CharacterState, Table
from rules.base.check import Check
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.near_names import stem_of
from rules.reading.who_lists import MAX_ENTRANTS
from rules.text import MAX_NAME, key, listed, quoted, some_listed

MENTION = re.compile(r"<@!?([0-9]{1,19})>")
NAMES_SHOWN = 8
LONGEST_PLAYERS_NAME = 20
_READ_FROM = (Seat, Character, Fight, Table)


# Who is at the table


def load(ctx: Context, tables: Sequence[Table], games: Collection[str]) -> None:
    """Read the seats, characters and fights of some tables, in a fixed number of queries.

    For each of `games`, it also reads the actor key that each player has while they have no sheet.
    """
    store, server = ctx.store, [ctx.server_id]
    table_ids = [table.table_id for table in tables]
    store.preload(Seat, table_id=[ctx.root_id, *table_ids])
    store.preload(Fight, table_id=table_ids)
    stored = [seat for one in (ctx.root_id, *table_ids) for seat in store.find(Seat, table_id=one)]
    users = {ctx.user, *(seat.user_id for seat in stored if seat.seated)}
    store.preload(Character, user_id=users, server_id=server, npc=[False])
    fights = filter(None, (store.get(Fight, table_id) for table_id in table_ids))
    keys = [one.actor.copy_of or one.actor.key for fight in fights for one in fight.fighters]
    pairs = list(product(users, games))
    store.preload(Setting, owner_id=server, name=[actors.first_key_setting(*one) for one in pairs])
    keys += [actors.first_key(ctx, *pair) for pair in pairs]
    store.preload(Character, server_id=server, key=keys)


def _load_this_table(ctx: Context, *games: str) -> None:
    def read() -> None:
        load(ctx, [ctx.own_table], games)

    ctx.store.derived(("roster", ctx.table_id, ctx.user, games), [Seat], read)


def played_by(ctx: Context, person: Person, game: str) -> Actor:
    """Return whom a user plays here: their chosen character, else their first, else themselves."""
    if character := _character_played(ctx, person.user_id, game):
        return _as_named_here(ctx, character)
    _load_this_table(ctx, game)
    sheetless_key = actors.first_key(ctx, person.user_id, game)
    return Actor(user_id=person.user_id, name=person.name, key=sheetless_key)


def party(ctx: Context, game: str) -> list[Actor]:
    """Return the actor that each seated player is playing."""
    return [played_by(ctx, player, game) for player in seats.players(ctx)]


def owned_by(ctx: Context, user: int | None, game: str, *, npc: bool = False) -> list[Character]:
    """Return a user's player characters for one game in this server, or with `npc`, their NPCs."""
    _load_this_table(ctx)
    owned = ctx.store.find(Character, user_id=user, server_id=ctx.server_id, npc=npc)
    return [character for character in owned if character.game == game]


def _character_played(ctx: Context, user: int | None, game: str) -> Character | None:
    def choose() -> Character | None:
        owned = owned_by(ctx, user, game)
        chosen_key = seats.seat_of(ctx, user or 0).active.get(game)
        return next((one for one in owned if one.key == chosen_key), owned[0] if owned else None)

    return ctx.store.derived(("played", ctx.table_id, user, game), (Seat, Character), choose)


def _as_named_here(ctx: Context, character: Character) -> Actor:
    """Return a character's actor, named like `Kael (Bo)` if two characters here share the name."""

    def count_names() -> Counter[str]:
        played = [_character_played(ctx, one.user_id, character.game) for one in seats.seated(ctx)]
        return Counter(key(one.name) for one in played if one)

    names = ctx.store.derived(("names", ctx.table_id, character.game), _READ_FROM, count_names)
    if character.npc or names[key(character.name)] < 2:
        return character.actor
    player = f" ({str(person_with_id(ctx, character.user_id))[:LONGEST_PLAYERS_NAME]})"
    return replace(character.actor, name=character.name[: MAX_NAME - len(player)] + player)


def named_now(ctx: Context, actor: Actor) -> Actor:
    """Return an actor from a stored roll under the name that they have now."""
    character = actors.character_of(ctx, actor)
    if character and actor.copy_of is None:
        return _as_named_here(ctx, character)
    if actors.is_caller(ctx, actor) and not actor.name:
        return replace(actor, name=ctx.caller.name)
    return actor


def fight(ctx: Context) -> Fight | None:
    """Return the fight that is on at this table, if any.

    Deleted fighters are left out, and the others have their current names.
    """
    stored = ctx.store.get(Fight, ctx.table_id)
    if stored is None or stored.is_over:
        return None

    def as_it_stands() -> Fight:
        _load_this_table(ctx)
        here = [
            one for one in stored.fighters if not actors.is_deleted(ctx, one.actor, stored.game)
        ]
        named = [replace(one, actor=named_now(ctx, one.actor)) for one in here]
        return replace(stored, fighters=tuple(named))

    return ctx.store.derived(("fight", ctx.table_id), _READ_FROM, as_it_stands)


def fighters(ctx: Context, game: str) -> list[Actor]:
    """Return everyone in this table's fight, if one of that game is on."""
    current = fight(ctx)
    return [one.actor for one in current.fighters] if current and current.game == game else []


def person_with_id(ctx: Context, user: int) -> Person:
    """Return a user under the name that this table knows them by, if it knows one."""
    if user == ctx.user:
        return ctx.person
    return Person(user_id=user, name=seats.seat_of(ctx, user).name)


# Finding a name


class Match(NamedTuple):
    """A name that the caller can use at this table, and whom it means."""

    name: str
    actor: Actor
    rank: int = 0
    """The match's priority. If two matches have the very same name, the lower rank is meant."""
    by_user: bool = False
    """Whether the name is a user's and not a character's."""
    is_shared: bool = False
    """Whether the name stands for several numbered NPCs, as `ninja` does for ninja 1 and 2."""
    is_offered: bool = True
    """Whether the name may be suggested. If not, a near miss does not find it."""


class Found(NamedTuple):
    """The matches that are most like a typed name, and how close they are."""

    likeness: Likeness
    matches: list[Match]

    @property
    def is_sure(self) -> bool:
        """Whether the typed name surely means these matches, and is not merely near their names."""
        return self.likeness < Likeness.NEAR


def find(ctx: Context, game: str, typed: str, *, own_first: bool = False) -> Found:
    """Find whom a mention or a name means: exactly, by a first name, as a plural, or nearly."""
    if person := mentioned_in(ctx, typed):
        return Found(Likeness.EXACT, [Match(typed, played_by(ctx, person, game), by_user=True)])
    found = find_among(typed, names_here(ctx, game))
    if not found.is_sure:
        further = find_among(typed, _names_further_off(ctx, game, typed))
        found = further if further.is_sure else found
    matches = found.matches
    own = [one for one in matches if one.actor.user_id == ctx.user and not one.by_user]
    if own_first and found.is_sure:
        matches = own or matches
    if found.likeness is Likeness.EXACT:
        matches = [one for one in matches if one.rank == matches[0].rank]
    each_once: dict[str, Match] = {}
    for match in matches:
        each_once.setdefault(match.actor.key, match)
    return Found(found.likeness, list(each_once.values()))


def find_among(typed: str, known: Iterable[Match]) -> Found:
    """Return the matches in `known` whose names are most like the typed name."""
    by_likeness: dict[Likeness, list[Match]] = {Likeness.UNKNOWN: []}
    for match in known:
        alike = likeness(typed, match.name)
        is_only_near = {
            Likeness.FIRST_NAME: match.actor.npc,  # `Guard` may be another than `Guard captain`
            Likeness.PLURAL: not match.is_shared,
        }
        if is_only_near.get(alike):
            alike = Likeness.NEAR
        if alike is not Likeness.UNKNOWN and (match.is_offered or alike < Likeness.NEAR):
            by_likeness.setdefault(alike, []).append(match)
    best = min(by_likeness)
    return Found(best, by_likeness[best])


def names_here(ctx: Context, game: str) -> list[Match]:
    """Return every name that means someone to the caller at this table, by rank.

    Another user's NPC is among them only if this is its home, or it is in the fight.
    """

    def gather() -> list[Match]:
        seated = seats.seated(ctx)
        others = [person for person in seated if person.user_id != ctx.user]
        playing = {person: played_by(ctx, person, game) for person in (*others, ctx.person)}
        with_sheets = [playing[one] for one in others if _character_played(ctx, one.user_id, game)]
        own_npcs = owned_by(ctx, ctx.user, game, npc=True) if ctx.may_referee else []
        unplayed = [one for person in others for one in owned_by(ctx, person.user_id, game)]
        at_home = ctx.store.find(Character, campaign_id=ctx.campaign_id, npc=True, game=game)
        return [
            *_ranked(0, with_sheets),
            *_ranked(1, [_as_named_here(ctx, one) for one in owned_by(ctx, ctx.user, game)]),
            *_ranked(2, [one for one in fighters(ctx, game) if one.npc]),
            *_ranked(4, [one.actor for one in own_npcs]),
            *_ranked(6, [one.actor for one in unplayed], is_offered=False),
            *_ranked(8, [one.actor for one in at_home], is_offered=ctx.is_gm),
            *(Match(str(person), playing[person], 10, by_user=True) for person in playing),
        ]

    return ctx.store.derived(("known", ctx.table_id, ctx.user, game), _READ_FROM, gather)


def _ranked(rank: int, named: Sequence[Actor], *, is_offered: bool = True) -> Iterator[Match]:
    """Yield each actor's name, and then at the next rank the names that numbered NPCs share."""
    for actor in named:
        yield Match(str(actor), actor, rank, is_offered=is_offered)
    for actor in named:
        if actor.npc and (stem := stem_of(str(actor))):
            yield Match(stem, actor, rank + 1, is_shared=True, is_offered=is_offered)


def _names_further_off(ctx: Context, game: str, typed: str) -> Iterator[Match]:
    """Yield matches for a typed name from beyond this table's roster.

    These are the server's player characters and the caller's NPCs of exactly that name, and
    numbered NPCs that were here before.
    """
    named = ctx.store.find(Character, server_id=ctx.server_id, name_key=name_key(typed))
    for character in named:
        if character.game == game and (not character.npc or character.user_id == ctx.user):
            yield Match(character.name, character.actor)
    numbered = [typed] if stem_of(typed) else []
    numbered += [f"{stem} {n + 1}" for stem in singulars(key(typed)) for n in range(MAX_ENTRANTS)]
    if numbered:
        yield from _ranked(1, _named_before(ctx, game, numbered))


def _named_before(ctx: Context, game: str, names: Sequence[str]) -> list[Actor]:
    """Return the NPCs of these names that have no sheet, and that the caller knows were here."""
    keys = [actors.passing_key(name, game) for name in names]
    ctx.store.preload(CharacterState, table_id=[ctx.table_id], actor_key=keys)
    states = filter(None, (ctx.store.get(CharacterState, ctx.table_id, one) for one in keys))
    found = [one.actor for one in states if one.latest_by_skill or one.user_id == ctx.user]
    if found or not ctx.is_gm:
        return found
    # A hidden check leaves no state.
    for group in ctx.store.find(GroupRoll, home_id=ctx.table_id, status="complete", newest=RECENT):
        if secrecy.knows_of(group, ctx.viewer()):
            found += [one.actor for one in group.entrants if one.actor.key in keys]
    return found


def mentioned_in(ctx: Context, text: str) -> Person | None:
    """Return the user, if the text is a mention of one."""
    mention = MENTION.fullmatch(text.strip())
    if mention is None:
        return None
    user = int(mention[1])
    if user.bit_length() > 63:
        raise Refusal("That mention is not a user. Type @ and pick someone from the list.")
    return person_with_id(ctx, user)


# Acting on a name


def meant_by(
    ctx: Context,
    game: str,
    typed: str,
    *,
    several: bool = False,
    own_first: bool = False,
    may_be_new: bool = False,
    has_number: bool = False,
) -> list[Match]:
    """Return the matches that a typed name means, and ask if that is in doubt.

    There is only one match, unless `several` is set. With `may_be_new`, a name that means nobody
    makes up an NPC, and `npc Rinna` always does. With `has_number`, a match by first name alone is
    asked about, since `Captain +6` must not tell Captain Hook a secret.
    """
    insisted = re.fullmatch("npc:? (.+)", typed, re.IGNORECASE)
    if may_be_new and insisted:
        return [Match(typed, actors.passing_npc(ctx, insisted[1], game))]
    found = find(ctx, game, typed, own_first=own_first)
    is_sure = found.is_sure and not (has_number and found.likeness is Likeness.FIRST_NAME)
    together = [one for one in found.matches if one.is_shared and several]
    if is_sure and (together or len(found.matches) == 1):
        return together or found.matches
    if several and found.likeness is Likeness.AMONG:
        raise Refusal(
            f"I don't know anyone called {quoted(typed)}. Put commas between names. For a new "
            "NPC, add “npc” and a modifier, such as: npc Guard +3."
        )
    answers = {one.actor.key: (str(one.actor), [one]) for one in found.matches}
    if len(together) > 1:
        answers = {"all": (f"Every {together[0].name}", together)} | answers
    if may_be_new and not is_sure:
        new = [Match(typed, actors.passing_npc(ctx, typed, game))]
        if not answers or _named_before(ctx, game, [typed]):
            return new
        answers["new"] = (f"An NPC called {typed}", new)
    if not answers:
        raise _unknown(ctx, game, typed)
    names = some_listed([str(one.actor) for one in found.matches], NAMES_SHOWN, "or")
    question = f"I know nobody called {quoted(typed)}. Did you mean {names}?"
    if is_sure:
        question = f"{quoted(typed)} could be {names}. Which one?"
    labels = {answer: label for answer, (label, _) in answers.items()}
    return answers[questions.choose(ctx, f"who is {key(typed)}", question, labels)][1]


def which(
    ctx: Context, question: str, among: Sequence[Actor], label: Callable[[Actor], str] = str
) -> Actor:
    """Ask which of some actors is meant."""
    by_key = {actor.key: actor for actor in among}
    labels = {actor.key: label(actor) for actor in among}
    return by_key[questions.choose(ctx, question, question, labels)]


def _unknown(ctx: Context, game: str, typed: str) -> Refusal:
    reason = f"I know no {ctx.game(game).title} character or seated player called {quoted(typed)}."
    if names := known_names(ctx, game):
        reason += f" I know {listed(names[:NAMES_SHOWN])}."
    if ctx.may_referee:
        return Refusal(f"{reason} For an NPC with no sheet, add a modifier.", "Guard +3")
    return Refusal(f"{reason} To make a character, use /sheet set.")


def roller(ctx: Context, game: str, name: str | None, *, has_number: bool = False) -> Actor:
    """Return whom a roll is for: the character that is named, or else the one being played.

    A referee who gives a number with a name that means nobody rolls for a made-up NPC.
    """
    if name is None:
        return played_by(ctx, ctx.person, game)
    has_number = has_number and ctx.may_referee
    (match,) = meant_by(
        ctx, game, name, own_first=True, may_be_new=has_number, has_number=has_number
    )
    require_may_roll_for(ctx, match.actor)
    return match.actor


def roller_of(ctx: Context, check: Check, name: str | None) -> Actor:
    """Return whom a check is for, given its `character` option."""
    return roller(ctx, check.game, name, has_number=check.modifier is not None)


def require_may_roll_for(ctx: Context, actor: Actor) -> None:
    """Refuse anyone but a character's own player, or a referee who may see their numbers."""
    if actors.is_caller(ctx, actor):
        return
    if not ctx.may_referee:
        raise Refusal(f"Only the GM can roll for {actor}, who is not your own player character.")
    if not actors.is_known_to_caller(ctx, actor):
        raise Refusal(f"{actor} is someone else's NPC, and only they can use its numbers.")


# Suggesting names


def known_names(ctx: Context, game: str) -> list[str]:
    """List the names that may be suggested to the caller.

    A player with no sheet is listed under their own name.
    """
    offered = [one for one in names_here(ctx, game) if one.is_offered and not one.by_user]
    named = (*party(ctx, game), *fighters(ctx, game), *(one.actor for one in offered))
    return list(dict.fromkeys(actor.name for actor in named if actor.name))


def suggest_characters(ctx: Context, game: str) -> list[Suggestion]:
    """Suggest those whom the caller may roll for."""
    own = [character.name for character in owned_by(ctx, ctx.user, game)]
    return suggestions.of_names(known_names(ctx, game) if ctx.may_referee else own)
