"""The buttons that a group roll offers before someone rolls, where its game has the rule."""

from bot.play.core.buttons import Boost, Burn, Button, Help
from bot.play.core.context import Context
from bot.play.groups import places
from bot.store.rolls import GroupRoll
from rules.games import game_of


def burn(group: GroupRoll) -> list[Button]:
    """Offer to burn cards on symbol dice."""
    if group.is_open and game_of(group.check).burning and not group.check.HAS_TOTAL:
        return [Burn(group.id)]
    return []


def boost(group: GroupRoll) -> list[Button]:
    """Offer to give a roller a bonus or a card."""
    if group.is_open and game_of(group.check).boosting:
        return [Boost(group.id)]
    return []


def help_(ctx: Context, group: GroupRoll) -> list[Button]:
    """Offer to help, while someone who can be helped has yet to roll."""
    helping = game_of(group.check).helping
    limit = ctx.table.max_helpers if group.max_helpers is None else group.max_helpers
    if helping is None or not group.is_open or limit == 0:
        return []
    checks = [group.check]
    if group.invited_only:
        checks = [places.check_for(group, one) for one in places.still_to_come(ctx, group)]
    if any(map(helping.can_help_with, checks)):
        return [Help(group.id, label=helping.VERB)]
    return []
