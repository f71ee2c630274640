"""Damage and healing from a line of `/r`, such as `took 4`, `damage 2d6 Kael` or `heal Kael 3`."""

from bot.play.characters import actors, health, roster, who
from bot.play.checks.typed_lines import Typed
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.fights import direct_harm, targets
from bot.play.fights.direct_harm import Dose
from bot.store.people import Actor
from rules.base.fighting import scale_in, scaled
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.counter_values import CounterValue
from rules.reading.lines.dice import with_sheet_numbers
from rules.text import parse_purpose

HARM_QUALIFIERS = ("scale", "subdual", "lethality")


def run(ctx: Context, typed: Typed) -> Reply:
    """Apply a line's damage or healing to each of its targets. Dice are rolled once for all.

    If the line names nobody, `took` and `heal` apply to its roller. Otherwise the caller is asked
    who gets it.
    """
    game, options, is_healing = typed.game.key, typed.reading.options, _is_healing(typed)
    rules, amount, what = ctx.game(game).fight_rules, _amount_in(typed), _what(typed)
    named = _targets(ctx, typed)
    for target in named:
        direct_harm.require_may_harm_or_heal(ctx, target, game, what, is_healing=is_healing)
        boxes = rules.unknown_of_sufferer(health.body_of(ctx, target, game), is_healing=is_healing)
        targets.ask_for_numbers(ctx, game, target, boxes, f"{target} gets {what}")

    amount = amount.rolled(ctx.dice)
    if scale := scale_in(options):
        number = scaled(amount.amount, scale)
        working = f"{amount.working} {scale.title()} of {amount.amount} is {number}."
        amount = replace(amount, amount=number, working=working.strip())
    harm = rules.healing(amount.amount) if is_healing else rules.damage(amount.amount, options)
    purpose = options.get("purpose") or typed.reading.saved_as
    dose = Dose(
        game=game,
        name=what,
        is_healing=is_healing,
        amount=amount,
        purpose=purpose and parse_purpose(purpose),
    )
    unseen = [one for one in named if one.npc and one not in roster.fighters(ctx, game)]
    return direct_harm.deal(ctx, dose, dict.fromkeys(named, harm), secret=unseen)


def describe(typed: Typed) -> str:
    """Describe a line's damage or healing, and who gets it, without applying it."""
    _amount_in(typed)
    options = typed.reading.options
    to_themselves = _is_healing(typed) or "taken" in options
    named = [str(typed.actor)] if "self" in options else []
    named += [options[name] for name in ("target", "who") if name in options]
    whom = ", ".join(named) or (str(typed.actor) if to_themselves else "Someone")
    return f"{whom}: {_what(typed)}"


def _is_healing(typed: Typed) -> bool:
    return typed.reading.options.get("harm") == "heal"


def _what(typed: Typed) -> str:
    """Name a line's damage or healing, as in `damage 2d6, half`."""
    options = typed.reading.options
    amount = options.get("taken") or options.get("amount", "")
    words = [f"{'healing' if _is_healing(typed) else 'damage'} {amount}".strip()]
    words += [
        name if options[name] == "true" else options[name]
        for name in HARM_QUALIFIERS
        if name in options
    ]
    return ", ".join(words)


def _amount_in(typed: Typed) -> CounterValue:
    options, is_healing = typed.reading.options, _is_healing(typed)
    rules = typed.game.fight_rules
    amounts = [options[name] for name in ("taken", "amount") if name in options]
    if is_healing and options.keys() & {"taken", "subdual", "lethality"}:
        raise Refusal("That line both heals and deals damage. Give one at a time.")
    if len(amounts) > 1:
        raise Refusal("That line has two amounts. Give one.", "/r took 7")
    if amounts:
        spelt_out = with_sheet_numbers(amounts[0], typed.known.sheet, typed.game)
        return rules.amount_in(spelt_out, is_healing=is_healing)
    box = rules.amount_box(is_healing=is_healing)
    if box:
        raise Refusal(f"Add the amount. {box.hint}.")
    if "scale" in options:
        raise Refusal("Add the damage or healing amount that you want halved or doubled.")
    return CounterValue("roll")


def _targets(ctx: Context, typed: Typed) -> list[Actor]:
    """Return who gets a line's damage or healing.

    If the line names nobody, `took` and `heal` apply to its roller. For any other damage, or for a
    GM who plays no character, the caller is asked to choose.
    """
    assert typed.actor
    game, options, is_healing = typed.game.key, typed.reading.options, _is_healing(typed)
    named = [typed.actor] if "self" in options else []
    if "who" in options:
        named += [one.actor for one in who.entrants(ctx, game, options["who"], fighters_too=True)]
    if "target" in options:
        named += targets.named(ctx, game, options["target"], even_if_down=is_healing)
    plays_nobody = ctx.is_gm and not typed.roller and not actors.character_of(ctx, typed.actor)
    if not named and (is_healing or "taken" in options) and not plays_nobody:
        return [typed.actor, *typed.fellows]
    if not named:
        question = f"Who gets the {_what(typed)}?"
        everyone = targets.everyone_here(ctx, game) or [typed.actor]
        return targets.chosen_from(ctx, game, question, everyone)
    return targets.within_limit(list({one.key: one for one in named}.values()))
