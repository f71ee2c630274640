"""Making an attack: finding its target, asking for any number that nobody has given, and rolling.

What is asked for goes on the sheet, so it is asked once. The attack waits meanwhile, as a prompt.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.play.characters import actors, campaigns, fighters, health, names, sheets
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Expired, Form, Mention, Notice, Reply
from bot.play.fights import blows, turns
from bot.play.rolls import cards, pipeline, situations
from bot.play.rolls.origins import Origin
from bot.store.people import Actor
from bot.store.prompts import PendingAttack, Prompt
from bot.store.rolls import Aim, Visibility
from rules.base.fighting import DAMAGE, Attack
from rules.base.request import Box
from rules.errors import Meaning, Refusal, Unsure, spellings
from rules.frozen import replace
from rules.reading.lines.attack_words import shortens_a_copy
from rules.reading.near_names import is_a_typo_of
from rules.text import key, listed, parse_name, quoted

HARMS_NOBODY = "It is against the number that was typed, so nobody is harmed."
NO_TARGET = "It has no target that I know, so nobody is harmed."


@dataclass(frozen=True)
class GiveNumbers(Button):
    """Open the form for the numbers that an attack waits for."""

    ID = "numbers"
    STYLE = "primary"
    IS_FOR_THE_GM = True

    prompt_id: str


class Unknown(NamedTuple):
    """The numbers that an attack lacks of one side."""

    actor: Actor
    boxes: list[Box]


# Whom it is at


def known_targets(ctx: Context, game: str) -> list[Actor]:
    """Return those whom the table knows of: the fighters and the party."""
    found = [*fighters.in_the_fight(ctx, game), *actors.the_party(ctx, game)]
    return list({actor.key: actor for actor in found if actor.name}.values())


def gms_npcs(ctx: Context, game: str) -> list[Actor]:
    """Return the NPC sheets that can be attacked here with no fight: those of the table's GMs."""
    owners = ctx.gms or (ctx.user,)
    owned = [character for owner in owners for character in actors.owned_by(ctx, owner, game)]
    return [character.actor for character in owned if character.npc]


def target_meant(ctx: Context, game: str, name: str) -> Actor:
    """Return whom an attack's line names, or ask. No NPC outside the fight is ever offered."""
    foes = fighters.foes_called(ctx, game, name)
    standing = [foe for foe in foes if not health.is_down(ctx, foe, game)] or foes
    if len(standing) > 1:
        raise names.which_of(standing, name)
    if standing:
        return standing[0]
    known = known_targets(ctx, game)
    for actor in (*known, *gms_npcs(ctx, game)):
        if key(str(actor)) == key(name):
            return actor
    if match := names.find(ctx, game, name):
        return match.actor
    likely = [one for one in known if _may_be_meant(name, str(one))]
    question = f"Nobody here is called {quoted(name)}. Whom do you attack?"
    raise Unsure(question, spellings([str(actor) for actor in likely or known]), name)


def _may_be_meant(typed: str, name: str) -> bool:
    stem = typed.rstrip("0123456789 ")
    return is_a_typo_of(typed, name) or shortens_a_copy(typed, name) or names.resembles(stem, name)


def likely_targets(ctx: Context, attacker: Actor, game: str) -> list[Actor]:
    """Return those on the other side who are not down, or if there are none, anyone else."""
    others = [one for one in fighters.in_the_fight(ctx, game) if one.key != attacker.key]
    standing = [one for one in others if not health.is_down(ctx, one, game)]
    return [one for one in standing if one.npc != attacker.npc] or standing


# Making it


def make(
    ctx: Context, game: str, actor: Actor, target: Actor | None, options: Mapping[str, str]
) -> Reply:
    """Make an attack, or first ask about it. One with a number to meet has no target."""
    if target:
        _require_a_fair_target(ctx, game, actor, target)
    _ask_if_down(ctx, game, actor, target)
    campaigns.bring(ctx, actor)
    pending = PendingAttack(
        kind="attack",
        game=game,
        made_by=ctx.person,
        actor=actor,
        target=target,
        options={**options},
    )
    return _roll_or_ask(ctx, pending, may_open_a_form=True)


def attack_in(game: str, options: Mapping[str, str]) -> Attack:
    """Return the attack that a line's options ask for."""
    own = {name: text for name, text in options.items() if name not in ("attack", "target")}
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


def _require_a_fair_target(ctx: Context, game: str, actor: Actor, target: Actor) -> None:
    if target.key == actor.key:
        raise Refusal(f"{actor} can't attack themselves. Name someone else.")
    for side in (actor, target):
        campaigns.require_within_reach(ctx, side)
    if not (target.npc or actor.npc) and actors.is_caller(ctx, actor):
        question = f"{target} is another player's character, and {actor} would harm them."
        ctx.confirm("an ally", question, f"Attack {target}")


def _ask_if_down(ctx: Context, game: str, actor: Actor, target: Actor | None) -> None:
    fight = fighters.current_fight(ctx)
    if fight and fighters.fighter_for(fight, actor) and not turns.can_act(ctx, fight, actor):
        ctx.confirm("attacker is down", f"{actor} is down.", "Attack anyway")
    if target and fighters.fighter_for(fight, target) and health.is_down(ctx, target, game):
        others = [Meaning(str(one), spelling=str(one)) for one in likely_targets(ctx, actor, game)]
        question = f"{target} is down already."
        ctx.confirm("target is down", question, "Attack anyway", *others, typed=str(target))


def _roll_or_ask(ctx: Context, pending: PendingAttack, *, may_open_a_form: bool) -> Reply:
    unknown = _first_unknown(ctx, pending)
    if unknown is None:
        return _roll(ctx.acting_for(pending.made_by), pending)
    prompt = Prompt(id=ctx.new_id(), table_id=ctx.table_id, user_id=ctx.user, answers=(pending,))
    ctx.register_table()
    ctx.store.put(prompt)
    wanted = listed(box.label for box in unknown.boxes)
    button = GiveNumbers(prompt.id, label=f"Give {wanted}")
    if _knows(ctx, unknown.actor) and may_open_a_form:
        return _form(button, unknown)
    assert pending.target is not None
    asking = (pending.actor, " attacks ", pending.target, ", and I need ", unknown.actor)
    if _knows(ctx, unknown.actor):
        return Notice(*asking, f"'s {wanted}.", private=True, buttons=[button])
    owner = Mention(unknown.actor.user_id or 0, ping=True)
    return Notice(owner, " ", *asking, f"'s {wanted}. I ask only once.", buttons=[button])


def _roll(ctx: Context, pending: PendingAttack) -> Reply:
    attack, target = attack_in(pending.game, pending.options), pending.target
    fight = fighters.current_fight(ctx)
    visibility = Visibility.OPEN
    notes: tuple[str, ...] = ()
    if target:
        switches = set(fight.switches) if fight else set()
        attack = attack.aimed_at(health.body_of(ctx, target, pending.game), switches)
        visibility = _visibility_of(attack, target)
    else:
        notes = (HARMS_NOBODY if attack.goal else NO_TARGET,)
    origin = Origin(visibility=visibility, notes=notes)
    record = pipeline.roll(ctx, pipeline.prepare(ctx, pending.actor, attack, origin))
    ctx.outbox.options_are_secret = False  # a covered attack's options don't give its dice away
    if target:
        aim = Aim(target=target, fight_id=fight.id if fight else None)
        record = blows.settle(ctx, ctx.store.put(replace(record, aim=aim)))
    if target and fight:
        turns.note_attack(ctx, fight, pending.actor)
    return cards.card(ctx, record)


def _visibility_of(attack: Attack, target: Actor) -> Visibility:
    """An NPC's defence is secret. A hero who rolls against it must not see the dice first."""
    if target.npc:
        return Visibility.SECRET_DIFFICULTY if attack.goal else Visibility.OPEN
    return Visibility.COVERED if attack.IS_COVERED else Visibility.OPEN


# Asking for a number


def _first_unknown(ctx: Context, pending: PendingAttack) -> Unknown | None:
    """Return what is still to be asked, of the attacker and then of the target."""
    if pending.target is None:
        return None
    game, attack = pending.game, attack_in(pending.game, pending.options)
    boxes = attack.unknown_of_attacker(health.body_of(ctx, pending.actor, game))
    if pending.actor.made_up:  # which has no sheet to keep them
        boxes = [box for box in boxes if box.name == DAMAGE]
    if boxes:
        return Unknown(pending.actor, boxes)
    boxes = attack.unknown_of_target(health.body_of(ctx, pending.target, game))
    return Unknown(pending.target, boxes) if boxes else None


def _knows(ctx: Context, actor: Actor) -> bool:
    """Say whether the caller is the one to ask about someone's numbers."""
    return actor.user_id == ctx.user or (actor.npc and ctx.is_gm)


def _form(button: GiveNumbers, unknown: Unknown) -> Form:
    return Form(f"{unknown.actor}, kept for next time", button, tuple(unknown.boxes))


def press_give(ctx: Context, button: GiveNumbers) -> Reply:
    """Open the form, or roll the attack if the numbers have been given since."""
    prompt, pending = _waiting_attack(ctx, button)
    if unknown := _first_unknown(ctx, pending):
        _require_may_answer(ctx, unknown.actor)
        return _form(button, unknown)
    if ctx.user != pending.made_by.user_id:
        ctx.require_referee("roll someone else's attack")
    return _go_on(ctx, prompt, pending)


def submit_numbers(ctx: Context, button: GiveNumbers, boxes: Mapping[str, str]) -> Reply:
    """Keep the numbers on the sheet, and go on with the attack."""
    prompt, pending = _waiting_attack(ctx, button)
    unknown = _first_unknown(ctx, pending)
    if unknown:
        _require_may_answer(ctx, unknown.actor)
        given = {box.name: boxes[box.name] for box in unknown.boxes if box.name in boxes}
        if DAMAGE in given:
            pending = replace(pending, options=pending.options | {"damage": given[DAMAGE]})
        _keep(ctx, unknown.actor, pending.game, given)
    return _go_on(ctx, prompt, pending)


def _go_on(ctx: Context, prompt: Prompt, pending: PendingAttack) -> Reply:
    ctx.store.discard(prompt)
    ctx.outbox.dead = "every button"
    return _roll_or_ask(ctx, pending, may_open_a_form=False)


def _waiting_attack(ctx: Context, button: GiveNumbers) -> tuple[Prompt, PendingAttack]:
    prompt = ctx.store.get(Prompt, button.prompt_id)
    if prompt is None:
        raise Expired("That attack has been rolled, or its fight is over.", "every button")
    (pending,) = prompt.answers
    assert isinstance(pending, PendingAttack)
    for side in filter(None, (pending.actor, pending.target)):
        actors.require_not_deleted(ctx, side, pending.game)
        campaigns.require_within_reach(ctx, side)
    return prompt, pending


def _require_may_answer(ctx: Context, actor: Actor) -> None:
    if not (_knows(ctx, actor) or ctx.is_gm):
        whose = "the GM" if actor.npc else "their player or the GM"
        raise Refusal(f"Only {whose} can give {actor}'s numbers.")


def _keep(ctx: Context, actor: Actor, game: str, given: Mapping[str, str]) -> None:
    """Put numbers on someone's sheet. A player who has none gets their first."""
    character = actors.character_of(ctx, actor)
    if character is None and not actor.npc:
        character = sheets.named_or_new(
            ctx.acting_for(actor), game, parse_name(str(actor)), npc=False
        )
    if character:
        with health.keeping_the_board_true(ctx, actor, game):
            sheet = health.rules_of(game).keeping(character.sheet, given)
            ctx.store.put(replace(character, sheet=sheet))
