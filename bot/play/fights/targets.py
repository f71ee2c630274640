"""A blow's targets: finding them by name, getting their consent, and asking for their numbers.

A number that is asked for goes on the sheet, so it is asked for once.
"""

from collections.abc import Sequence

from bot.play.characters import actors, health, roster, sheets
from bot.play.characters.likeness import Likeness
from bot.play.core import questions
from bot.play.core.context import Context
from bot.store.people import Actor
from rules.boxes import Box
from rules.errors import Meaning, Refusal
from rules.text import listed, quoted, some_listed

MAX_TARGETS = 25
NAMES_SHOWN = 8
SEVERAL, NOBODY = "Several", "nobody"


def named(ctx: Context, game: str, names: str, *, even_if_down: bool = False) -> list[Actor]:
    """Return the actors that a comma-separated list of names means, each once.

    A name that fits several leaves out those who are down, unless all are or `even_if_down` is set.
    """
    found = [one for name in names.split(", ") for one in _called(ctx, game, name, even_if_down)]
    return within_limit(list({one.key: one for one in found}.values()))


def within_limit(targets: list[Actor]) -> list[Actor]:
    """Return the targets unchanged, or refuse if there are more than one message can show."""
    if len(targets) > MAX_TARGETS:
        raise Refusal(
            f"One attack can have at most {MAX_TARGETS} targets. You chose {len(targets)}."
        )
    return targets


def _called(ctx: Context, game: str, name: str, even_if_down: bool) -> list[Actor]:
    found = roster.find(ctx, game, name)
    meant = [match.actor for match in found.matches if not match.actor.made_up]
    if len(meant) > 1 and not even_if_down:
        meant = [actor for actor in meant if not health.is_down(ctx, actor, game)] or meant
    if not (found.is_sure and meant):
        question = f"Nobody here is called {quoted(name)}. Whom do you mean?"
        return [roster.which(ctx, question, meant or everyone_here(ctx, game))]
    if len(meant) == 1 or found.likeness is Likeness.PLURAL:
        return _with_allies_if_meant(ctx, name, meant)
    names = some_listed([str(actor) for actor in meant], NAMES_SHOWN, "or")
    return chosen_from(ctx, game, f"{quoted(name)} could be {names}. Which one?", meant)


def _with_allies_if_meant(ctx: Context, name: str, meant: list[Actor]) -> list[Actor]:
    """Return the actors that a plural name means. If only some are allies, ask which side."""
    sides = {"foes": [one for one in meant if not is_an_ally(ctx, one)], "all": meant}
    sides["allies"] = [one for one in meant if is_an_ally(ctx, one)]
    if not (sides["foes"] and sides["allies"]):
        return meant
    question = f"Some of the {quoted(name)} are on the heroes' side. Whom do you mean?"
    labels = {"foes": "Only the foes", "allies": "Only the allies", "all": "All of them"}
    return sides[questions.choose(ctx, question, question, labels)]


def is_an_ally(ctx: Context, actor: Actor) -> bool:
    """Say whether an actor is an NPC who fights on the heroes' side."""
    fight = roster.fight(ctx)
    fighter = fight.fighter_for(actor) if fight else None
    return fighter is not None and fighter.is_ally


def everyone_here(ctx: Context, game: str) -> list[Actor]:
    """Return the fighters, and then the rest of the party."""
    return list(
        {one.key: one for one in (*health.fighters(ctx, game), *roster.party(ctx, game))}.values()
    )


def likely_for(ctx: Context, attacker: Actor, game: str) -> list[Actor]:
    """Return an attacker's likely targets: the fighters on the other side who are not down.

    If there are none, return every other fighter who is not down.
    """
    fight = roster.fight(ctx)
    foes = {one.actor.key for one in fight.fighters if one.is_a_foe} if fight else set()
    is_a_foe = attacker.key in foes if fight and fight.fighter_for(attacker) else attacker.npc
    others = [one for one in health.fighters(ctx, game) if one.key != attacker.key]
    standing = [one for one in others if not health.is_down(ctx, one, game)]
    return [one for one in standing if (one.key in foes) != is_a_foe] or standing


def chosen_from(
    ctx: Context,
    game: str,
    question: str,
    among: Sequence[Actor],
    *others: Meaning,
    may_be_nobody: bool = False,
) -> list[Actor]:
    """Ask which of some actors a blow is at. `Several` lets the caller tap each in turn."""
    by_key = {actor.key: actor for actor in among}
    labels = {}
    for actor in among:
        is_hurt = health.standing_of(ctx, actor, game).state == "hurt"
        labels[actor.key] = f"{actor} (hurt)" if is_hurt else str(actor)
    answers = labels | ({SEVERAL: SEVERAL} if len(among) > 1 else {})
    if may_be_nobody:
        answers[NOBODY] = "Nobody: just roll"
    if not answers:
        raise Refusal("Nobody is left standing to attack.")
    chosen = [questions.choose(ctx, question, question, answers, *others)]
    if chosen == [SEVERAL]:
        chosen = questions.choose_several(ctx, question, "Tap each target, then Done.", labels)
    return within_limit([by_key[one] for one in chosen if one != NOBODY])


def ask_consent(ctx: Context, target: Actor, what_happens: str) -> None:
    """Hold a blow until its target's player, or a GM, accepts it."""
    who = "the GM" if target.npc else f"{target}'s player or the GM"
    question = f"{what_happens}. This won't be applied until {who} confirms."
    asked_of = dict.fromkeys((target.user_id or 0, *ctx.gms))
    questions.confirm(ctx, question, question, "Accept", asked_of=list(asked_of))


def ask_for_numbers(
    ctx: Context, game: str, whose: Actor, boxes: Sequence[Box], what_happens: str
) -> dict[str, str]:
    """Ask an actor's keepers for the numbers that a blow needs, and return the answers.

    The numbers are saved to the actor's sheet, if they have one.
    """
    if not boxes:
        return {}
    wanted = f"{whose}'s {listed(box.label for box in boxes)}"
    question = f"{what_happens}. Enter {wanted}, and I'll remember it for next time."
    given = questions.fill_in(ctx, wanted, boxes, question, asked_of=actors.keepers(ctx, whose))
    if character := sheets.behind(ctx, whose, game):
        sheets.put_sheet(ctx, character, ctx.game(game).fight_rules.keeping(character.sheet, given))
    return given
