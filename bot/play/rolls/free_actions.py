"""Free actions: a character gets one such check for each purpose in a round."""

from bot.play.characters import state
from bot.play.core.context import Context
from bot.store.ids import digest
from bot.store.people import Actor
from bot.store.tables import CharacterState, Use
from rules.check import Check
from rules.effects import Until
from rules.errors import Refusal
from rules.text import key, quoted


def require_unused(ctx: Context, actor: Actor, check: Check) -> None:
    """Refuse a second free-action check for one purpose. No ruling lifts this."""
    if not check.is_free_action:
        return
    name = _use_name(check)
    if any(use.name == name for use in state.state_of(ctx, actor).uses):
        raise Refusal(
            f"{actor} has had this round's free-action check for "
            f"{quoted(check.purpose or check.skill)}. Only the next round brings another.",
            "/table round",
        )


def use_up(carried: CharacterState, check: Check, record_id: str) -> CharacterState:
    """Note a free-action check in a character's state, until the round ends."""
    if not check.is_free_action:
        return carried
    use = Use(name=_use_name(check), until=Until.ROUND, record_id=record_id)
    return state.with_uses(carried, (*carried.uses, use))


def _use_name(check: Check) -> str:
    """With no purpose, the skill stands in for one."""
    return f"free action:{digest(key(check.purpose or check.skill))}"
