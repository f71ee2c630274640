"""Choosing who attacks whom, and with what: by the board's `Attack` button, or for a line of `/r`.

`bot.play.fights.attacks` makes the attack.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.play.characters import actors, fighters, health, names
from bot.play.checks import free_rolls
from bot.play.core.buttons import Button, Menu, Row
from bot.play.core.context import Context
from bot.play.core.replies import Notice, Reply, by_name
from bot.play.fights import attacks, board, turns
from bot.play.fights.board import ChooseAttack
from bot.store.fights import Fight
from bot.store.ids import digest
from bot.store.people import Actor
from rules.base.fighting import DAMAGE
from rules.base.game import Game
from rules.errors import Meaning, Refusal, Unsure
from rules.games import GAMES
from rules.reading.lines.checks import read_check
from rules.reading.lines.rule_words import Known
from rules.reading.saved_rolls import saved_attacks
from rules.text import key

MOST_BUTTONS = 25
MOST_MENUS = 5
BARE_HANDED = "-"
"""Stands in a button for an attack that is no saved roll."""
WEAPON_ID_LENGTH = 8
NOBODY = "no target"
GONE = "That has changed since. Press Attack again."


@dataclass(frozen=True)
class ChooseTarget(Button):
    """Offer the targets for one fighter's attack. `weapon` is a digest of a saved roll's name."""

    ID = "aim"

    actor_key: str
    weapon: str


@dataclass(frozen=True)
class Strike(ChooseTarget):
    """Make that attack on this target."""

    ID = "strike"
    STYLE = "danger"

    target_key: str


# By button


def press_attack(ctx: Context, button: ChooseAttack) -> Notice:
    """Offer each attack that the presser can make. If there is only one, offer its targets."""
    fight = board.load(ctx, button)
    choices = _attacks_on_offer(ctx, fight)
    if not choices:
        advice = (
            "Press End, or add foes with /fight." if ctx.is_gm else "Join brings a character in."
        )
        raise Refusal(f"You have nobody in this fight who can act. {advice}")
    if len(choices) == 1:
        return offer_targets(ctx, choices[0])
    has_several = len({choice.actor_key for choice in choices}) > 1
    question = "Who attacks?" if has_several else "Which attack?"
    return Notice(question, private=True, rows=_laid_out(question, choices))


def offer_targets(ctx: Context, button: ChooseTarget) -> Notice:
    """Offer those whom one attack is likely to be at."""
    game, actor, weapon = _attacker_of(ctx, button)
    choices = [
        Strike(actor.key, button.weapon, one.key, label=_label_of(ctx, one, game))
        for one in attacks.likely_targets(ctx, actor, game.key)
    ]
    if not choices:
        raise Refusal("Nobody is left standing to attack.")
    question = f" attacks with {weapon}. Whom?" if weapon else " attacks. Whom?"
    return Notice(actor, question, private=True, rows=_laid_out("Whom?", choices))


def aim_in_the_fight(ctx: Context, actor: Actor, saved_roll: str) -> Notice | None:
    """Offer the targets for a saved roll, if it is an attack by someone in the fight."""
    fight = fighters.current_fight(ctx)
    if fight is None or not fighters.fighter_for(fight, actor):
        return None
    if saved_roll not in saved_attacks(actors.sheet_of(ctx, actor), GAMES[fight.game]):
        return None
    return offer_targets(ctx, ChooseTarget(actor.key, _id_of(saved_roll)))


def strike(ctx: Context, button: Strike) -> Reply:
    """Make the attack. The panel then says what is left of the turn."""
    game, actor, weapon = _attacker_of(ctx, button)
    target = _fighter_with_key(ctx, button.target_key)
    sheet = actors.sheet_of(ctx, actor)
    line = sheet.saved_rolls[weapon] if weapon else "attack"
    options = read_check(line, Known(game, GAMES.values(), skills=sheet.values))
    options.pop("difficulty", None)
    reply = attacks.make(
        ctx, game.key, actor, target, _for_the_rules(ctx, game, actor, options, weapon)
    )
    ctx.outbox.replacement = _what_is_left(ctx)
    return reply


def _what_is_left(ctx: Context) -> Notice:
    """Say who is still to attack in this turn, with the caller's own as buttons, or offer Next."""
    fight = fighters.current_fight(ctx)
    assert fight is not None
    waiting = turns.yet_to_attack(ctx, fight)
    if not waiting:
        next_turn = board.Next(fight.id, fight.turns_passed)
        return Notice("Press Next when the turn is done.", private=True, buttons=[next_turn])
    keys = [actor.key for actor in waiting]
    own = [choice for choice in _attacks_on_offer(ctx, fight) if choice.actor_key in keys]
    rows = _laid_out("Who attacks?", own)
    return Notice("Still to attack: ", *by_name(waiting), ".", private=True, rows=rows)


def _attacks_on_offer(ctx: Context, fight: Fight) -> list[ChooseTarget]:
    attackers = _callers_attackers(ctx, fight)
    choices = []
    for actor in attackers:
        for weapon in _weapons_of(ctx, actor, GAMES[fight.game]):
            label = weapon or "Plain attack"
            if len(attackers) > 1:
                label = f"{actor}: {weapon}" if weapon else str(actor)
            choices.append(ChooseTarget(actor.key, _id_of(weapon), label=label))
    return choices


def _callers_attackers(ctx: Context, fight: Fight) -> list[Actor]:
    """Return the caller's fighters who can act: those whose turn it is, if any are."""
    own = [
        actor
        for actor in fighters.in_the_fight(ctx, fight.game)
        if (actor.user_id == ctx.user or (actor.npc and ctx.is_gm))
        and turns.can_act(ctx, fight, actor)
    ]
    return [actor for actor in own if actor in turns.of_rank(fight, fight.turn)] or own


def _weapons_of(ctx: Context, actor: Actor, game: Game) -> list[str | None]:
    """Return a fighter's saved attacks, and `None` for a plain one unless that lacks its damage."""
    weapons = saved_attacks(actors.sheet_of(ctx, actor), game)
    if weapons and _lacks_damage(ctx, game, actor, {}):
        return [*weapons]
    return [*weapons, None]


def _id_of(weapon: str | None) -> str:
    return digest(key(weapon))[:WEAPON_ID_LENGTH] if weapon else BARE_HANDED


def _attacker_of(ctx: Context, button: ChooseTarget) -> tuple[Game, Actor, str | None]:
    actor = _fighter_with_key(ctx, button.actor_key)
    names.require_may_roll_for(ctx, actor)
    fight = fighters.current_fight(ctx)
    assert fight is not None
    game = GAMES[fight.game]
    for weapon in (None, *saved_attacks(actors.sheet_of(ctx, actor), game)):
        if _id_of(weapon) == button.weapon:
            return game, actor, weapon
    raise Refusal(GONE)


def _fighter_with_key(ctx: Context, actor_key: str) -> Actor:
    fight = fighters.current_fight(ctx)
    for fighter in fight.fighters if fight else ():
        if fighter.actor.key == actor_key:
            return fighter.actor
    raise Refusal(GONE)


def _label_of(ctx: Context, target: Actor, game: Game) -> str:
    is_hurt = health.condition_of(ctx, target, game.key).state == "hurt"
    return f"{target} (hurt)" if is_hurt else str(target)


def _laid_out(prompt: str, choices: Sequence[Button]) -> Sequence[Row]:
    if len(choices) <= MOST_BUTTONS:
        return [choices]
    return Menu.for_all(prompt, choices)[:MOST_MENUS]


# By a line


def ask_what_is_left_out(
    ctx: Context, game: Game, actor: Actor, text: str, options: Mapping[str, str]
) -> None:
    """In a fight, ask a GM who attacks, and anyone whom, if their line does not say."""
    fight = fighters.current_fight(ctx)
    if fight is None or fight.game != game.key or "difficulty" in options:
        return
    is_the_gm_in_person = ctx.is_gm and not actor.npc and not fighters.fighter_for(fight, actor)
    attackers = _callers_attackers(ctx, fight)
    if is_the_gm_in_person and "character" not in options and attackers:
        raise Unsure("Who attacks?", [_adding(text, str(one), f"as {one}") for one in attackers])
    if "target" not in options:
        targets = attacks.likely_targets(ctx, actor, game.key)
        meanings = [_adding(text, str(one), f"target {one}") for one in targets]
        ctx.confirm(NOBODY, f"Whom does {actor} attack?", "Nobody: just roll", *meanings)


def weapon_meant(
    ctx: Context, game: Game, actor: Actor, text: str, options: Mapping[str, str]
) -> str | None:
    """Return the line with the character's weapon added, if it needs one.

    Ask if they have several, or if the line is `with` something else.
    """
    if "target" not in options or not _lacks_damage(ctx, game, actor, options):
        return None
    weapons = saved_attacks(actors.sheet_of(ctx, actor), game)
    names_another = re.search(r"\b(?:with|using)\b", options.get("purpose", ""), re.IGNORECASE)
    if len(weapons) > 1 or (weapons and names_another):
        question = "Which attack? For any other, give its damage in the line."
        raise Unsure(question, [_adding(text, one, f"with {one}") for one in weapons])
    return f"{text}, with {weapons[0]}" if weapons else None


def _adding(text: str, label: str, words: str) -> Meaning:
    return Meaning(label, options={"text": f"{text}, {words}"})


def _lacks_damage(ctx: Context, game: Game, actor: Actor, options: Mapping[str, str]) -> bool:
    if "damage" in options:
        return False
    body = health.body_of(ctx, actor, game.key)
    return any(
        box.name == DAMAGE for box in attacks.attack_in(game.key, {}).unknown_of_attacker(body)
    )


def run(
    ctx: Context, game: Game, actor: Actor, options: Mapping[str, str], weapon: str | None
) -> Reply:
    """Make the attack of a line. A number to meet takes the place of any target."""
    target = None
    if "target" in options and "difficulty" not in options:
        target = attacks.target_meant(ctx, game.key, options["target"])
    return attacks.make(
        ctx, game.key, actor, target, _for_the_rules(ctx, game, actor, options, weapon)
    )


def describe(ctx: Context, game: Game, actor: Actor, options: Mapping[str, str]) -> str:
    """Say in a few words what `run` would do."""
    return attacks.describe(ctx, game.key, actor, _for_the_rules(ctx, game, actor, options, None))


def _for_the_rules(
    ctx: Context, game: Game, actor: Actor, line: Mapping[str, str], weapon: str | None
) -> dict[str, str]:
    """Return a line's options, with the weapon as a purpose and any damage spelt out."""
    options = {name: text for name, text in line.items() if name != "character"}
    if "damage" in options:
        options["damage"] = free_rolls.spelt_out(
            options["damage"], actors.sheet_of(ctx, actor), game
        )
    unharmed = options.get("target") if "difficulty" in options else None
    if purpose := ", ".join(filter(None, [weapon, unharmed, options.get("purpose")])):
        options["purpose"] = purpose
    return options
