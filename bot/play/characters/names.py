"""Finding whom a typed name or mention means, as in the `character` option."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from bot.play.characters import actors, fighters, seats
from bot.play.core import secrecy, suggestions
from bot.play.core.context import Context
from bot.play.core.suggestions import RECENT, Suggestion
from bot.store.people import Actor, Character, Person, name_key
from bot.store.rolls import GroupRoll
from bot.store.tables import CharacterState
from rules.base.check import Check
from rules.errors import Meaning, Refusal, Unsure, spellings
from rules.games import GAMES
from rules.text import key, listed, quoted, some_listed

MENTION = re.compile(r"<@!?([0-9]{1,19})>")
NUMBERED = re.compile(r".+ [0-9]+")
NAMES_IN_A_REFUSAL = 8
SHORTEST_MISSPELLING = 4


class Match(NamedTuple):
    """Whom a name means."""

    actor: Actor
    by_user: bool = False
    """The name was a user's and not a character's."""


def roller_of(ctx: Context, check: Check, name: str | None) -> Actor:
    """Read the `character` option: one of the caller's own, or for a GM anyone."""
    if name is None:
        return actors.played_by(ctx, ctx.person, check.GAME)
    has_number = check.modifier is not None and ctx.may_referee
    return character_meant(ctx, check.GAME, name, has_number=has_number)


def character_meant(ctx: Context, game: str, name: str, *, has_number: bool = False) -> Actor:
    """Return whom a name means, if the caller may roll for them. Their own come first."""
    copies = fighters.foes_called(ctx, game, name)
    if len(copies) > 1:
        require_may_roll_for(ctx, copies[0])
        raise which_of(copies, name)
    actor = copies[0] if copies else own_character(ctx, game, name)
    if actor is None:
        match = find(ctx, game, name, has_number=has_number)
        actor = match.actor if match else None
    if actor is None:
        return made_up_npc(ctx, game, name, "character: Guard modifier: +3", has_number=has_number)
    require_may_roll_for(ctx, actor)
    return actor


def which_of(candidates: Sequence[Actor], typed: str) -> Unsure:
    """Return the question of which of several a name means."""
    whole_names = [str(actor) for actor in candidates]
    question = f"{quoted(typed)} could be {some_listed(whole_names, NAMES_IN_A_REFUSAL, 'or')}."
    return Unsure(f"{question} Which one?", spellings(whole_names), typed)


def require_may_roll_for(ctx: Context, actor: Actor) -> None:
    """Refuse anyone but a referee or the character's own player."""
    if not (actors.is_caller(ctx, actor) or ctx.may_referee):
        raise Refusal(f"Only the GM can roll for {actor}, who is not your own player character.")


def own_character(ctx: Context, game: str, name: str) -> Actor | None:
    """Return the caller's character or NPC of that name, if they have one."""
    for character in actors.owned_by(ctx, ctx.user, game):
        if key(character.name) == key(name):
            return character.actor
    return None


def find(ctx: Context, game: str, name: str, *, has_number: bool = False) -> Match | None:
    """Find the actor that a mention or a name means. Its accents may be left off.

    A first name will do, unless it `has_number` and so could be an NPC: `Captain +6` must not send
    Captain Hook a secret.
    """
    exact = find_exactly(ctx, game, name)
    if exact:
        return exact
    known = _at_the_table(ctx, game)
    fits = is_same if has_number else is_short_for
    fitting = {known[one].actor.key: one for one in known if fits(name, one)}
    if len(fitting) > 1:
        candidates = list(fitting.values())
        question = f"{quoted(name)} could be {listed(candidates, 'or')}. Which one?"
        raise Unsure(question, spellings(candidates), name)
    for full_name in fitting.values():
        return known[full_name]
    return None


def find_exactly(ctx: Context, game: str, name: str) -> Match | None:
    """Find the actor that a mention or a whole name means."""
    person = mentioned_in(ctx, name)
    if person:
        return Match(actors.played_by(ctx, person, game), by_user=True)
    for matches in _candidates(ctx, game, name):
        if len(matches) > 1:
            raise Refusal(
                f"More than one player here goes by {quoted(name)}. Mention the one you mean."
            )
        if matches:
            return matches[0]
    return None


def _at_the_table(ctx: Context, game: str) -> dict[str, Match]:
    """Return the players, whom they play, and the caller's other player characters, by name."""
    known = {}
    for player in seats.players(ctx):
        playing = actors.played_by(ctx, player, game)
        known[str(player)] = Match(playing, by_user=True)
        known.setdefault(str(playing), Match(playing))
    for character in actors.owned_by(ctx, ctx.user, game):
        if not character.npc:
            known.setdefault(character.name, Match(character.actor))
    return known


def made_up_npc(ctx: Context, game: str, name: str, example: str, *, has_number: bool) -> Actor:
    """Make up an NPC for a name that means nobody, unless it may be a slip for someone's.

    `npc Rinna` insists on the NPC.
    """
    insisted = re.fullmatch("npc:? (.+)", name, re.IGNORECASE)
    if insisted and has_number:
        return actors.passing_npc(ctx, insisted[1], game)
    for known_name in _at_the_table(ctx, game):
        reason = f"I know nobody called {quoted(name)}. Did you mean {known_name}?"
        if resembles(name, known_name):
            meanings = spellings([known_name])
            if has_number:
                meanings.append(Meaning(f"An NPC called {name}", spelling=f"npc {name}"))
            raise Unsure(reason, meanings, name)
        if is_among(name, known_name):
            reason += " Name each one who rolls, with commas between them."
            if has_number or ctx.may_referee:
                reason += " For an NPC of that name, write npc before it, and give their number."
            raise Refusal(reason)
    if has_number:
        return actors.passing_npc(ctx, name, game)
    reason = f"I know no {GAMES[game].title} character or seated player called {quoted(name)}."
    names = known_names(ctx, game, with_party=True)
    if names:
        reason += f" I know {listed(names[:NAMES_IN_A_REFUSAL])}."
    if ctx.may_referee:
        raise Refusal(f"{reason} For a passing NPC, give their number too.", example)
    raise Refusal(f"{reason} To make a character, use /sheet set.")


def skills_on_sheets(ctx: Context, game: str, taking_part: Iterable[Actor]) -> set[str]:
    """Return every name on the sheets of these actors and of the party."""
    skills: set[str] = set()
    for actor in (*taking_part, *actors.the_party(ctx, game)):
        skills.update(actors.sheet_of(ctx, actor).values)
    return skills


def mentioned_in(ctx: Context, text: str) -> Person | None:
    """Return the user, if the text is a mention of one."""
    mention = MENTION.fullmatch(text.strip())
    if mention is None:
        return None
    user = int(mention[1])
    if user.bit_length() > 63:
        raise Refusal("That mention is not a user. Type @ and pick someone from the list.")
    return person_with_id(ctx, user)


def person_with_id(ctx: Context, user: int) -> Person:
    """Return a user under the name that this table knows them by, if it knows one."""
    if user == ctx.user:
        return ctx.person
    return Person(user_id=user, name=seats.seat_of(ctx, user).name)


def _candidates(ctx: Context, game: str, name: str) -> Iterator[list[Match]]:
    """Yield the sets of actors that a name could mean, the likeliest set first."""
    named = []
    for character in ctx.store.find(Character, server_id=ctx.server_id, name_key=name_key(name)):
        is_secret = character.npc and character.user_id != ctx.user
        if character.game == game and not is_secret:
            named.append(character.actor)
    others = [person for person in seats.seated(ctx) if person.user_id != ctx.user]
    others_ids = {person.user_id for person in others}
    owned_by_others = [actor for actor in named if actor.user_id in others_ids]

    yield [Match(actor) for actor in owned_by_others if _is_being_played(ctx, actor, game)]
    foes = fighters.foes_called(ctx, game, name)
    yield [Match(foe) for foe in foes if key(str(foe)) == key(name)]
    yield [Match(actor) for actor in named if actor.user_id == ctx.user]
    yield [Match(actor) for actor in owned_by_others]
    users = [person for person in (*others, ctx.person) if key(person.name or "") == key(name)]
    yield [Match(actors.played_by(ctx, person, game), by_user=True) for person in users]
    yield [Match(actor) for actor in named]
    numbered = numbered_npc(ctx, game, name)
    if numbered and numbered.user_id == ctx.user:
        yield [Match(numbered)]


def numbered_npc(ctx: Context, game: str, name: str) -> Actor | None:
    """Return the NPC with a name such as `Guard 2`, if the caller knows that it has rolled here."""
    if not NUMBERED.fullmatch(name):
        return None
    for actor in _known_to_have_rolled(ctx, actors.passing_key(name, game)):
        if is_same(name, str(actor)):
            return actor
    return None


def _known_to_have_rolled(ctx: Context, actor_key: str) -> Iterator[Actor]:
    """Yield the actor with this key, from their open rolls or a GM's recent hidden ones."""
    carried = ctx.store.get(CharacterState, ctx.table_id, actor_key)
    if carried and carried.latest_by_skill:
        yield carried.actor
    if not ctx.is_gm:
        return
    for group in ctx.store.find(GroupRoll, home_id=ctx.table_id, status="complete", newest=RECENT):
        if secrecy.knows_of(group, ctx.viewer()):
            yield from (one.actor for one in group.entrants if one.actor.key == actor_key)


def _is_being_played(ctx: Context, actor: Actor, game: str) -> bool:
    return actors.played_by(ctx, actor, game).key == actor.key


def known_names(ctx: Context, game: str, *, with_party: bool) -> list[str]:
    """List the caller's own characters, after the party and the fighters if `with_party`."""
    names = []
    if with_party:
        in_play = (*actors.the_party(ctx, game), *fighters.in_the_fight(ctx, game))
        names += [actor.name for actor in in_play if actor.name]
    for character in actors.owned_by(ctx, ctx.user, game):
        if ctx.may_referee or not character.npc:
            names.append(character.name)
    return list(dict.fromkeys(names))


def suggest_characters(ctx: Context, game: str) -> list[Suggestion]:
    """Suggest those whom the caller may roll for."""
    return suggestions.of_names(known_names(ctx, game, with_party=ctx.may_referee))


# Names that are nearly the same


def is_short_for(typed: str, name: str) -> bool:
    """Say whether `typed` is a name without its accents, or the first words of it."""
    typed_words = _words(typed)
    return bool(typed_words) and typed_words == _words(name)[: len(typed_words)]


def is_same(typed: str, name: str) -> bool:
    """Say whether `typed` is a whole name, but for its accents."""
    return _words(typed) == _words(name)


def is_among(typed: str, name: str) -> bool:
    """Say whether a first name is one of several words typed, as in `Rina/Bo` or `all but Rina`."""
    typed_words = _words(re.sub("[/+|]", " ", typed))
    return len(typed_words) > 1 and _words(name)[0] in typed_words


def resembles(typed: str, name: str) -> bool:
    """Say whether `typed` is a part of a name, or one typo from it or from a word of it."""
    wanted = "".join(_words(typed))
    words = _words(name)
    if is_short_for(typed, name):
        return True
    return any(_is_near(wanted, candidate) for candidate in ("".join(words), *words))


def _is_near(wanted: str, candidate: str) -> bool:
    if len(wanted) < SHORTEST_MISSPELLING:
        return False
    # Another first letter makes another name: Nina is not Rina.
    return wanted[0] == candidate[:1] and OSA.distance(wanted, candidate) <= 1


def _words(text: str) -> Sequence[str]:
    decomposed = unicodedata.normalize("NFKD", text)
    unaccented = re.sub("[\u0300-\u036f]", "", decomposed)
    return [key(word) for word in unaccented.split()]
