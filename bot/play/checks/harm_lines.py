"""Damage and healing from a line of `/r`, such as `took 4` or `heal Kael 1d6`."""

from bot.play.characters import which_game
from bot.play.checks import counting
from bot.play.checks.counting import CounterRequest
from bot.play.checks.typed_lines import Typed
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from rules.base.counters import Pool
from rules.errors import Refusal


def run(ctx: Context, typed: Typed) -> Reply:
    """Harm or heal those whom a line names, or else its roller."""
    assert typed.actor
    options = typed.reading.options
    named = options.get("target") or options.get("who")
    targets = which_game.characters_meant(ctx, named)[1] if named else [typed.actor]
    return counting.change(ctx, targets, typed.game.key, _request(typed), is_damage=True)


def _request(typed: Typed) -> CounterRequest:
    options = typed.reading.options
    pools = [rule.NAME for rule in typed.game.health_counters if isinstance(rule, Pool)]
    amount = options.get("taken") or options.get("amount")
    if not pools or amount is None or amount[0] == "-" or options.keys() >= {"taken", "amount"}:
        raise Refusal("Give one amount, with no minus.", "/r heal Kael 3")
    if options.get("harm") == "damage" and not options.keys() & {"taken", "target", "who"}:
        raise Refusal("Say who takes that damage.", "/r damage 2d6 Kael, or /r took 7")
    sign = "+" if options.get("harm") == "heal" else "-"
    return CounterRequest.typed(name=pools[0], value=sign + amount.lstrip("+"))


def describe(typed: Typed) -> str:
    """Say in a few words what `run` would do."""
    request = _request(typed)
    return f"{typed.reading.options.get('target') or typed.actor}: {request.name} {request.value}"
