"""Choosing who attacks whom, and with what: by the board's `Attack` button, or for a line of `/r`.

`bot.play.fights.attacks` makes the attack.
"""

import re
from collections.abc import Mapping

from bot.play.characters import actors, health, roster
from bot.play.checks import free_rolls
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import Notice, Reply
from bot.play.fights import attacks, board, turns
from bot.play.fights.board import ChooseAttack
from bot.store.fights import Fight
from bot.store.people import Actor
from bot.store.questions import Action
from rules.base.fighting import DAMAGE
from rules.base.game import Game
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.lines.checks import read_check
from rules.reading.lines.rule_words import Known
from rules.reading.saved_rolls import saved_attacks
from rules.text import listed

NOBODY = "nobody"
WHO_ATTACKS = "Who attacks?"


# By button


def press_attack(ctx: Context, button: ChooseAttack) -> Reply:
    """Ask who attacks, with what and whom, as far as there is a choice, and make the attack."""
    fight = board.load(ctx, button)
    game, attackers = GAMES[fight.game], _callers_attackers(ctx, fight)
    if not attackers:
        advice = (
            "Press End, or add foes with /fight." if ctx.is_gm else "Join brings a character in."
        )
        raise Refusal(f"You have nobody in this fight who can act. {advice}")
    actor = attackers[0] if len(attackers) == 1 else roster.which(ctx, WHO_ATTACKS, attackers)
    sheet = actors.sheet_of(ctx, actor)
    weapon = _weapon_chosen(ctx, game, actor)
    line = sheet.saved_rolls[weapon] if weapon else "attack"
    options = read_check(line, Known(game, GAMES.values(), skills=sheet.values))
    options.pop("difficulty", None)
    target = _target_chosen(ctx, game, actor, weapon)
    card = attacks.make(
        ctx, game.key, actor, target, _for_the_rules(ctx, game, actor, options, weapon)
    )
    if ctx.caller.finished_by is None:
        ctx.outbox.replacement = _what_is_left(ctx, button)
    return card


def _weapon_chosen(ctx: Context, game: Game, actor: Actor) -> str:
    """Return the name of a saved attack, or no name for a plain one. Ask if there are several."""
    labels = {name: name for name in saved_attacks(actors.sheet_of(ctx, actor), game)}
    if not (labels and _lacks_damage(ctx, game, actor, {})):
        labels[""] = "Plain attack"
    if len(labels) == 1:
        return next(iter(labels))
    return questions.choose(ctx, f"attack of {actor.key}", f"{actor}: which attack?", labels)


def _target_chosen(
    ctx: Context, game: Game, actor: Actor, weapon: str | None, *, may_be_nobody: bool = False
) -> Actor | None:
    """Ask whom an attack is at, among those that it is likely to be at."""
    targets = {one.key: one for one in attacks.likely_targets(ctx, actor, game.key)}
    labels = {}
    for target in targets.values():
        is_hurt = health.condition_of(ctx, target, game.key).state == "hurt"
        labels[target.key] = f"{target} (hurt)" if is_hurt else str(target)
    if may_be_nobody:
        labels[NOBODY] = "Nobody: just roll"
    if not labels:
        raise Refusal("Nobody is left standing to attack.")
    question = f"{actor} attacks with {weapon}. Whom?" if weapon else f"{actor} attacks. Whom?"
    return targets.get(questions.choose(ctx, question, question, labels))


def _what_is_left(ctx: Context, button: ChooseAttack) -> Reply:
    """Say who is still to attack in this turn, and offer the caller's own, or else offer Next."""
    fight = board.load(ctx, button)
    waiting = turns.yet_to_attack(ctx, fight)
    if not waiting:
        next_turn = board.Next(fight.id, fight.turns_passed)
        return Notice("Press Next when the turn is done.", private=True, buttons=[next_turn])
    text = f"Still to attack: {listed(map(str, waiting))}."
    own = [actor for actor in _callers_attackers(ctx, fight) if actor in waiting]
    if not own:
        return Notice(text, private=True)
    pressed_afresh = replace(ctx.caller, action=Action(button_id=button.custom_id))
    meanings = [Meaning(str(actor), settles=WHO_ATTACKS, value=actor.key) for actor in own]
    return questions.ask(ctx.with_caller(pressed_afresh), Unsure(text, meanings))


def _callers_attackers(ctx: Context, fight: Fight) -> list[Actor]:
    """Return the caller's fighters who can act: those whose turn it is, if any are."""
    own = [
        actor
        for actor in health.fighters(ctx, fight.game)
        if actors.is_caller(ctx, actor) or (actor.npc and ctx.user in actors.keepers(ctx, actor))
        if turns.can_act(ctx, fight, actor)
    ]
    return [actor for actor in own if actor in turns.of_rank(fight, fight.turn)] or own


# By a line


def ask_a_gm_who_attacks(
    ctx: Context, game: Game, actor: Actor, text: str, options: Mapping[str, str]
) -> None:
    """In a fight, ask a GM whose line names no attacker which of their NPCs it is."""
    fight = roster.fight(ctx)
    if fight is None or fight.game != game.key or "difficulty" in options:
        return
    if ctx.is_gm and actors.is_caller(ctx, actor) and not fight.fighter_for(actor):
        meanings = [_adding(text, str(one), f"as {one}") for one in _callers_attackers(ctx, fight)]
        if meanings:
            raise Unsure(WHO_ATTACKS, meanings)


def weapon_meant(
    ctx: Context, game: Game, actor: Actor, text: str, options: Mapping[str, str]
) -> str | None:
    """Return the line with the character's weapon added, if it needs one.

    Ask if they have several, or if the line is `with` something else.
    """
    is_aimed = "target" in options or (
        "difficulty" not in options and roster.fighters(ctx, game.key)
    )
    if not (is_aimed and _lacks_damage(ctx, game, actor, options)):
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
    if "difficulty" not in options and "target" in options:
        target = attacks.target_meant(ctx, game.key, options["target"])
    elif "difficulty" not in options and roster.fighters(ctx, game.key):
        target = _target_chosen(ctx, game, actor, weapon, may_be_nobody=True)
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
    options = dict(line)
    if "damage" in options:
        options["damage"] = free_rolls.spelt_out(
            options["damage"], actors.sheet_of(ctx, actor), game
        )
    unharmed = options.get("target") if "difficulty" in options else None
    if purpose := ", ".join(filter(None, [weapon, unharmed, options.get("purpose")])):
        options["purpose"] = purpose
    return options
