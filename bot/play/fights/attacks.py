"""Making an attack: asking about anything that is in doubt, and then rolling it.

An attack on several targets is one roll, with a record for each. Several attackers each make their
own roll. Either way there is one card.
"""

from collections.abc import Mapping, Sequence

from bot.play.characters import actors, counters, health, history, homes, roster
from bot.play.core import questions, secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.fights import blow_cards, blows, board, rejudging, targets, turns
from bot.play.rolls import cards, pipeline, situations
from bot.play.rolls.origins import Origin
from bot.store.people import Actor
from bot.store.rolls import Aim, Record, Visibility
from rules.base.fighting import DAMAGE, Attack, scale_in
from rules.errors import Meaning, Refusal
from rules.frozen import replace

HARMS_NOBODY = "You attacked a number rather than a character, so no damage was applied."
NO_TARGET = "I didn't recognise a target for this attack, so no damage was applied."


def make(
    ctx: Context,
    game: str,
    attackers: Sequence[Actor],
    at: Sequence[Actor],
    options: Mapping[str, str],
) -> Reply:
    """Make an attack, after asking any questions about it, and return its card.

    `at` holds the targets. It is empty for an attack against a typed number, or with no known
    target, and such an attack harms nobody.
    """
    if len(attackers) > 1 and len(at) != 1:
        raise Refusal("Several attackers need exactly one target.", "/r attack Rina as goblins")
    for actor in attackers:
        homes.bring(ctx, actor)
        _ask_if_unfit(ctx, game, actor, is_aimed=bool(at))
    if not at:
        attack = attack_in(ctx, game, options)
        origin = Origin(notes=(HARMS_NOBODY if attack.goal else NO_TARGET,))
        prepared = pipeline.prepare(ctx, attackers[0], attack, origin)
        return cards.card(ctx, pipeline.roll(ctx, prepared))

    # Help is judged by the first target's defence, so that is a public one if any is.
    at = sorted(at, key=lambda target: target.npc)
    ready = [_after_questions(ctx, game, actor, at, options) for actor in attackers]
    ids = tuple(ctx.new_id() for _ in range(len(attackers) * len(at)))
    for number, (actor, attack) in enumerate(zip(attackers, ready, strict=True)):
        _roll(ctx, actor, attack, dict(zip(ids[number:], at, strict=False)), ids)
    board.show_foes_to_a_gm_who_is_away(ctx)
    return blow_cards.new_card(ctx, ids[0])


def attack_in(ctx: Context, game: str, options: Mapping[str, str]) -> Attack:
    """Return the attack that the options of a typed command ask for."""
    own = {name: text for name, text in options.items() if name not in ("target", "who", "scale")}
    return replace(ctx.game(game).fight_rules.attack(own), scale=scale_in(options))


def describe(ctx: Context, game: str, actor: Actor, options: Mapping[str, str]) -> str:
    """Say in a few words how an attack's typed options are understood.

    The words give nothing away about the target but their name.
    """
    attack = attack_in(ctx, game, options)
    if not attack.unknown_of_attacker(health.body_of(ctx, actor, game)):
        attack, _ = situations.fill_in(ctx, actor, attack)
    else:
        attack = attack.in_situation(situations.situation_of(ctx, actor, game))
    words = [attack.describe_briefly()]
    words += [f"at {options[name]}" for name in ("target", "who") if name in options]
    if attack.purpose:
        words.append(f"for “{attack.purpose}”")
    return ", ".join(words)


# The questions


def _after_questions(
    ctx: Context, game: str, actor: Actor, at: Sequence[Actor], options: Mapping[str, str]
) -> Attack:
    """Ask about any doubtful target, consent or missing number, and then return the attack."""
    for target in at:
        _ask_if_down_already(ctx, game, actor, target)
        _require_a_fair_target(ctx, actor, target)
    boxes = attack_in(ctx, game, options).unknown_of_attacker(health.body_of(ctx, actor, game))
    if actor.made_up:  # which has no sheet to keep them
        boxes = [box for box in boxes if box.name == DAMAGE]
    given = targets.ask_for_numbers(ctx, game, actor, boxes, f"{actor} attacks {at[0]}")
    attack = attack_in(
        ctx, game, {**options, "damage": given[DAMAGE]} if DAMAGE in given else options
    )
    for target in at:
        if actors.is_caller(ctx, actor) and (not target.npc or targets.is_an_ally(ctx, target)):
            known = attack.in_situation(situations.situation_of(ctx, actor, game))
            how = "" if attack.IS_COVERED else f": {known.describe_briefly()}"
            targets.ask_consent(ctx, target, f"{actor} attacks {target}{how}")
        boxes = attack.unknown_of_target(health.body_of(ctx, target, game))
        targets.ask_for_numbers(ctx, game, target, boxes, f"{actor} attacks {target}")
    return replace(attack, is_shared=len(at) > 1)


def _require_a_fair_target(ctx: Context, actor: Actor, target: Actor) -> None:
    if target.key == actor.key:
        raise Refusal(f"{actor} can't attack themselves. Name someone else.")
    if target.npc:
        homes.bring(ctx, target)
    for side in (actor, target):
        homes.require_in_play(ctx, side)


def _ask_if_unfit(ctx: Context, game: str, actor: Actor, *, is_aimed: bool) -> None:
    """Ask for confirmation if the attacker can't act, or if attacking would harm them."""
    doubts = [turns.why_unable(ctx, actor, game)]
    for condition in health.body_of(ctx, actor, game).conditions:
        if condition.warning and is_aimed:
            doubts.append(f"{actor} is {condition.name}. {condition.warning}")
    if question := " ".join(filter(None, doubts)):
        questions.confirm(ctx, question, question, "Attack anyway")


def _ask_if_down_already(ctx: Context, game: str, actor: Actor, target: Actor) -> None:
    if target in roster.fighters(ctx, game) and health.is_down(ctx, target, game):
        likely = targets.likely_for(ctx, actor, game)
        others = [Meaning(str(one), spelling=str(one)) for one in likely]
        question = f"{target} is down already."
        questions.confirm(ctx, question, question, "Attack anyway", *others, typed=str(target))


# The roll


def _roll(
    ctx: Context, actor: Actor, attack: Attack, at: Mapping[str, Actor], on_card: tuple[str, ...]
) -> None:
    """Roll one attack, and work out what it does. `at` maps each record's id to its target."""
    game, fight = attack.game, roster.fight(ctx)
    is_covered = attack.IS_COVERED and any(not target.npc for target in at.values())

    def aimed(check: Attack, target: Actor) -> tuple[Attack, Visibility]:
        check = check.aimed_at(
            health.body_of(ctx, target, game), set(fight.switches if fight else ())
        )
        if is_covered:  # a hero who rolls against it must not see the dice first
            return check, Visibility.COVERED
        return check, Visibility.SECRET_DIFFICULTY if target.npc and check.goal else Visibility.OPEN

    def at_its_target(record: Record) -> Record:
        target = at[record.id]
        stood = rejudging.as_they_stand(ctx, target, game)
        record = replace(
            record, aim=Aim(target=target, stood=stood, fight_id=fight.id if fight else None)
        )
        record = replace(record, together_ids=on_card if len(on_card) > 1 else ())
        return blows.trusting_only_keepers(ctx, record, target)

    first_id, *other_ids = at
    check, visibility = aimed(attack, at[first_id])
    prepared = pipeline.prepare(ctx, actor, check, Origin(visibility=visibility))
    first = pipeline.roll(ctx, replace(prepared, record_id=first_id), at_its_target)
    for record_id in other_ids:
        check, visibility = aimed(attack, at[record_id])
        check = replace(check, difficulty_known=secrecy.is_public(visibility))
        copy = replace(first, id=record_id, check=check, visibility=visibility)
        copy = replace(copy, trusted_gms=secrecy.gms_to_trust(visibility, ctx.gms))
        ctx.store.put(at_its_target(copy))
    rejudging.share_roll(ctx, first)
    for record in rejudging.standing_records(ctx, first):
        blows.land(ctx, record)
    if counters.stored(ctx, actor).history:  # or else no wound of theirs can be taken back
        history.note_roll(ctx, actor, game, first_id)
    turns.note_attack(ctx, first)
