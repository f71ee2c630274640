"""Choosing who attacks whom, and with what: by the board's `Attack` button, or for a line of `/r`.

`bot.play.fights.attacks` makes the attack.
"""

from collections.abc import Mapping

from bot.play.characters import actors, health, roster
from bot.play.checks import typed_lines, unclear_lines
from bot.play.checks.typed_lines import Typed
from bot.play.core import questions
from bot.play.core.context import Context
from bot.play.core.replies import Notice, Reply
from bot.play.fights import attacks, board, targets, turns
from bot.play.fights.board import ChooseAttack
from bot.store.fights import Fight
from bot.store.people import Actor
from bot.store.questions import Action
from rules.base.fighting import DAMAGE
from rules.base.game import Game
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.reading.lines.dice import with_sheet_numbers
from rules.reading.saved_rolls import saved_attacks
from rules.text import listed, quoted

WHO_ATTACKS = "Who attacks?"


# By button


def press_attack(ctx: Context, button: ChooseAttack) -> Reply:
    """Make an attack, after asking for the attacker, weapon and targets where there is a choice."""
    fight = board.load(ctx, button)
    game, attackers = ctx.game(fight.game), _callers_attackers(ctx, fight)
    if not attackers:
        advice = (
            "Press End, or add foes with /fight."
            if ctx.is_gm
            else "Press Join to add your character to the fight."
        )
        raise Refusal(f"You have nobody in this fight who can act. {advice}")
    actor = attackers[0] if len(attackers) == 1 else roster.which(ctx, WHO_ATTACKS, attackers)
    weapon = _weapon_chosen(ctx, game, actor, {})
    typed = _read_whole(ctx, game, actor, weapon or "attack")
    options = _for_the_rules(typed)
    for of_the_saved_line in ("difficulty", "target", "who"):
        options.pop(of_the_saved_line, None)
    options |= _extras_chosen(ctx, game, options)
    at = _targets_chosen(ctx, game, actor, weapon)
    card = attacks.make(ctx, game.key, [actor], at, options)
    if ctx.caller.finished_by is None:
        ctx.outbox.replacement = _what_is_left(ctx, button)
    return card


def _weapon_chosen(ctx: Context, game: Game, actor: Actor, options: Mapping[str, str]) -> str:
    """Return the name of a saved attack, or no name for a plain one. Ask if there are several."""
    labels = {name: name for name in saved_attacks(actors.sheet_of(ctx, actor), game)}
    if not (labels and _lacks_damage(ctx, game, actor, options)):
        labels[""] = "Plain attack"
    if len(labels) == 1:
        return next(iter(labels))
    return questions.choose(ctx, f"attack of {actor.key}", f"{actor}: which attack?", labels)


def _read_whole(ctx: Context, game: Game, actor: Actor, line: str) -> Typed:
    """Read an attack line that the bot put together.

    If part of it is not understood, raise a question whose button passes the line to `/r`.
    """
    typed = typed_lines.typed_for(ctx, game, actor, line)
    if not typed.reading.is_whole:
        text = f"{game.key} {line}, as {actor}"
        go_on = Meaning("Show me", command="r", options={"text": text})
        raise Unsure(f"Part of the attack {quoted(line)} is not clear to me.", [go_on])
    return typed


def _targets_chosen(
    ctx: Context, game: Game, actor: Actor, weapon: str | None, *, may_be_nobody: bool = False
) -> list[Actor]:
    """Ask the caller to choose among an attack's likely targets, and return those chosen.

    The question also offers the game's extras, such as burning cards.
    """
    extras = game.fight_rules.EXTRAS
    is_offered = extras and extras.label not in ctx.caller.action.answers
    others = [Meaning(extras.label, settles=extras.label)] if extras and is_offered else []
    question = f"Whom is {actor} attacking with {weapon}?" if weapon else f"{actor} attacks. Whom?"
    likely = targets.likely_for(ctx, actor, game.key)
    return targets.chosen_from(
        ctx, game.key, question, likely, *others, may_be_nobody=may_be_nobody
    )


def _extras_chosen(ctx: Context, game: Game, options: Mapping[str, str]) -> dict[str, str]:
    """Return the option for the game's extras, such as burned cards, if any were tapped."""
    extras = game.fight_rules.EXTRAS
    if extras is None or extras.label not in ctx.caller.action.answers:
        return {}
    labels = {choice: choice for choice in extras.choices}
    chosen = questions.choose_several(ctx, extras.option, extras.question, labels, may_repeat=True)
    return {extras.option: " ".join([options.get(extras.option, ""), *chosen])} if chosen else {}


def _what_is_left(ctx: Context, button: ChooseAttack) -> Reply:
    """Say who is still to attack in this turn, with a button for each of the caller's fighters.

    If nobody is left, offer `Next` instead.
    """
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


def _lacks_damage(ctx: Context, game: Game, actor: Actor, options: Mapping[str, str]) -> bool:
    if "damage" in options:
        return False
    body = health.body_of(ctx, actor, game.key)
    return any(
        box.name == DAMAGE for box in attacks.attack_in(ctx, game.key, {}).unknown_of_attacker(body)
    )


def run(ctx: Context, typed: Typed) -> Reply:
    """Make the attack that a line describes. If it gives a number to meet, it has no targets."""
    assert typed.actor
    game, options = typed.game, typed.reading.options
    in_a_fight = bool(health.fighters(ctx, game.key))
    is_aimed = bool(options.keys() & {"target", "who"}) or (
        in_a_fight and "difficulty" not in options
    )
    actor = _attacker_meant(ctx, typed)
    line = typed.line
    says_how = "range" in options and "damage" not in options  # which a saved attack may too
    needs_a_weapon = says_how or _lacks_damage(ctx, game, actor, options)
    if is_aimed and needs_a_weapon and not typed.reading.saved_as:
        line = ", ".join(filter(None, [line, _weapon_chosen(ctx, game, actor, options)]))
    attackers = [actor, *typed.fellows]
    if (actor, line) != (typed.actor, typed.line):
        typed = replace(_read_whole(ctx, game, actor, line), line=typed.line)
    attack = attacks.attack_in(ctx, game.key, _for_the_rules(typed))
    typed = unclear_lines.with_bonus_settled(ctx, typed, attack)
    extras = _extras_chosen(ctx, game, typed.reading.options)
    at = [] if "difficulty" in typed.reading.options else _targets_meant(ctx, typed)
    options = _for_the_rules(_damage_settled(ctx, typed)) | extras
    return attacks.make(ctx, game.key, attackers, at, options)


def _targets_meant(ctx: Context, typed: Typed) -> list[Actor]:
    """Return the targets that a line names. In a fight, ask for them if it names none.

    For an NPC, `everyone` means the other side. Anyone else who types it is asked to choose.
    """
    assert typed.actor
    game, options, actor = typed.game, typed.reading.options, typed.actor
    names = [options[name] for name in ("target", "who") if name in options]
    if names == ["everyone"] and actor.npc:
        return targets.likely_for(ctx, actor, game.key) or roster.party(ctx, game.key)
    if names and names != ["everyone"]:
        return targets.named(ctx, game.key, ", ".join(names))
    if names or health.fighters(ctx, game.key):
        return _targets_chosen(ctx, game, actor, typed.reading.saved_as, may_be_nobody=True)
    return []


def _damage_settled(ctx: Context, typed: Typed) -> Typed:
    """Ask whether `+2 damage` is on top of the sheet's Damage, or in place of it."""
    options, on_sheet = dict(typed.reading.options), typed.known.sheet.value_of(DAMAGE)
    if "more_damage" not in options or "damage" in options or on_sheet is None:
        return typed
    more = options["more_damage"]
    labels = {str(on_sheet): f"{more} on top of it", "0": f"{more} in all"}
    question = (
        f"{typed.actor}'s sheet already has {DAMAGE} {on_sheet}. Is your {more} on top of that, "
        "or the whole damage bonus?"
    )
    options["damage"] = questions.choose(ctx, "more damage", question, labels)
    return replace(typed, reading=replace(typed.reading, options=options))


def _attacker_meant(ctx: Context, typed: Typed) -> Actor:
    """Return who attacks. In a fight, ask a GM who has named nobody which of their NPCs it is."""
    assert typed.actor
    fight = roster.fight(ctx)
    if typed.roller or not (fight and ctx.is_gm) or "difficulty" in typed.reading.options:
        return typed.actor
    theirs = _callers_attackers(ctx, fight) if fight.game == typed.game.key else []
    if theirs and not fight.fighter_for(typed.actor):
        return roster.which(ctx, WHO_ATTACKS, theirs)
    return typed.actor


def describe(ctx: Context, typed: Typed) -> str:
    """Describe a line's attack in a few words, without making it."""
    assert typed.actor
    options = _for_the_rules(replace(typed, reading=replace(typed.reading, saved_as=None)))
    return attacks.describe(ctx, typed.game.key, typed.actor, options)


def _for_the_rules(typed: Typed) -> dict[str, str]:
    """Return a line's options in the form that the game's attack rules take.

    All the damage becomes one amount, and the name of any saved attack joins the purpose.
    """
    options, sheet = dict(typed.reading.options), typed.known.sheet
    if more := options.pop("more_damage", ""):
        options["damage"] = options.get("damage", "") + more
    if "damage" in options:
        options["damage"] = with_sheet_numbers(options["damage"], sheet, typed.game)
    named = options.get("target") or options.get("who")
    unharmed = named if "difficulty" in options else None
    if purpose := ", ".join(
        filter(None, [typed.reading.saved_as, unharmed, options.get("purpose")])
    ):
        options["purpose"] = purpose
    return options
