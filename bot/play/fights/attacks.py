"""Making an attack: finding its target, asking for any number that nobody has given, and rolling.

A number that is asked for goes on the sheet, so it is asked for once.
"""

from collections.abc import Mapping, Sequence

from bot.play.characters import actors, health, homes, roster, sheets
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.fights import blows, turns
from bot.play.rolls import cards, pipeline, situations
from bot.play.rolls.origins import Origin
from bot.store.people import Actor
from bot.store.rolls import Aim, Record, Visibility
from rules.base.fighting import DAMAGE, Attack
from rules.boxes import Box
from rules.errors import Meaning, Refusal
from rules.frozen import replace
from rules.text import listed, quoted

HARMS_NOBODY = "It is against the number that was typed, so nobody is harmed."
NO_TARGET = "It has no target that I know, so nobody is harmed."


# Whom it is at


def target_meant(ctx: Context, game: str, name: str) -> Actor:
    """Return whom an attack's line names, or ask. Of several, those who are down are left out."""
    found = roster.find(ctx, game, name)
    named = [match.actor for match in found.matches if not match.actor.made_up]
    if len(named) > 1:
        named = [actor for actor in named if not health.is_down(ctx, actor, game)] or named
    if not (found.is_sure and named):
        named = named or [*roster.fighters(ctx, game), *roster.party(ctx, game)]
        question = f"Nobody here is called {quoted(name)}. Whom do you attack?"
        return roster.which(ctx, question, named)
    if len(named) > 1:
        return roster.which(
            ctx, f"{quoted(name)} could be {listed(map(str, named), 'or')}. Which one?", named
        )
    return named[0]


def likely_targets(ctx: Context, attacker: Actor, game: str) -> list[Actor]:
    """Return those on the other side who are not down, or if there are none, anyone else."""
    others = [one for one in health.fighters(ctx, game) if one.key != attacker.key]
    standing = [one for one in others if not health.is_down(ctx, one, game)]
    return [one for one in standing if one.npc != attacker.npc] or standing


# Making it


def make(
    ctx: Context, game: str, actor: Actor, target: Actor | None, options: Mapping[str, str]
) -> cards.Card:
    """Make an attack, after any questions about it. One with a number to meet has no target."""
    homes.bring(ctx, actor)
    _ask_if_down(ctx, game, actor, target)
    if target is None:
        attack = attack_in(game, options)
        origin = Origin(notes=(HARMS_NOBODY if attack.goal else NO_TARGET,))
        return cards.card(ctx, pipeline.roll(ctx, pipeline.prepare(ctx, actor, attack, origin)))

    _require_a_fair_target(ctx, actor, target)
    attack = _with_attackers_numbers(ctx, game, actor, target, options)
    _ask_a_heros_player(ctx, actor, target, attack)
    _ask_for(
        ctx,
        game,
        target,
        attack.unknown_of_target(health.body_of(ctx, target, game)),
        actor,
        target,
    )

    fight = roster.fight(ctx)
    attack = attack.aimed_at(
        health.body_of(ctx, target, game), set(fight.switches if fight else ())
    )
    origin = Origin(visibility=_visibility_of(attack, target))
    aim = Aim(target=target, fight_id=fight.id if fight else None)

    def aimed(record: Record) -> Record:
        return replace(blows.trusting_only_keepers(ctx, record, aim.target), aim=aim)

    record = blows.settle(
        ctx, pipeline.roll(ctx, pipeline.prepare(ctx, actor, attack, origin), aimed)
    )
    turns.note_attack(ctx, record)
    return cards.card(ctx, record)


def attack_in(game: str, options: Mapping[str, str]) -> Attack:
    """Return the attack that a line's options ask for."""
    own = {name: text for name, text in options.items() if name != "target"}
    return health.rules_of(game).attack(own)


def describe(ctx: Context, game: str, actor: Actor, options: Mapping[str, str]) -> str:
    """Say in a few words how an attack is read. It says nothing of its target but the name."""
    attack = attack_in(game, options)
    if not attack.unknown_of_attacker(health.body_of(ctx, actor, game)):
        attack, _ = situations.fill_in(ctx, actor, attack)
    else:
        attack = attack.in_situation(situations.situation_of(ctx, actor, game))
    words = [attack.describe_briefly()]
    if "target" in options:
        words.append(f"at {options['target']}")
    if attack.purpose:
        words.append(f"for “{attack.purpose}”")
    return ", ".join(words)


def _require_a_fair_target(ctx: Context, actor: Actor, target: Actor) -> None:
    if target.key == actor.key:
        raise Refusal(f"{actor} can't attack themselves. Name someone else.")
    if target.npc:
        homes.bring(ctx, target)
    for side in (actor, target):
        homes.require_in_play(ctx, side)


def _ask_if_down(ctx: Context, game: str, actor: Actor, target: Actor | None) -> None:
    fight = roster.fight(ctx)
    if fight is None:
        return
    if fight.fighter_for(actor) and not turns.can_act(ctx, fight, actor):
        questions.confirm(ctx, "attacker is down", f"{actor} is down.", "Attack anyway")
    if target and fight.fighter_for(target) and health.is_down(ctx, target, game):
        others = [Meaning(str(one), spelling=str(one)) for one in likely_targets(ctx, actor, game)]
        question = f"{target} is down already."
        questions.confirm(ctx, question, question, "Attack anyway", *others, typed=str(target))


def _ask_a_heros_player(ctx: Context, actor: Actor, target: Actor, attack: Attack) -> None:
    """Hold an attack by one hero on another until the target's player, or a GM, accepts it."""
    if target.npc or not actors.is_caller(ctx, actor):
        return
    attack = attack.in_situation(situations.situation_of(ctx, actor, attack.GAME))
    how = "" if attack.IS_COVERED else f": {attack.describe_briefly()}"
    question = f"{actor} attacks {target}{how}. It waits until their player or the GM accepts it."
    asked_of = dict.fromkeys((target.user_id or 0, *ctx.gms))
    questions.confirm(ctx, question, question, "Accept", asked_of=list(asked_of))


def _visibility_of(attack: Attack, target: Actor) -> Visibility:
    """An NPC's defence is secret. A hero who rolls against it must not see the dice first."""
    if target.npc:
        return Visibility.SECRET_DIFFICULTY if attack.goal else Visibility.OPEN
    return Visibility.COVERED if attack.IS_COVERED else Visibility.OPEN


# Asking for a number


def _with_attackers_numbers(
    ctx: Context, game: str, actor: Actor, target: Actor, options: Mapping[str, str]
) -> Attack:
    """Return the attack, once any of the attacker's numbers that it lacks have been given."""
    boxes = attack_in(game, options).unknown_of_attacker(health.body_of(ctx, actor, game))
    if actor.made_up:  # which has no sheet to keep them
        boxes = [box for box in boxes if box.name == DAMAGE]
    given = _ask_for(ctx, game, actor, boxes, actor, target)
    return attack_in(game, {**options, "damage": given[DAMAGE]} if DAMAGE in given else options)


def _ask_for(
    ctx: Context, game: str, whose: Actor, boxes: Sequence[Box], actor: Actor, target: Actor
) -> dict[str, str]:
    """Ask one side's keepers for the numbers that an attack lacks, and put them on the sheet."""
    if not boxes:
        return {}
    wanted = f"{whose}'s {listed(box.label for box in boxes)}"
    question = f"{actor} attacks {target}, and I need {wanted}. I ask only once."
    given = questions.fill_in(ctx, wanted, boxes, question, asked_of=actors.keepers(ctx, whose))
    if character := sheets.behind(ctx, whose, game):
        sheets.put_sheet(ctx, character, health.rules_of(game).keeping(character.sheet, given))
    return given
