"""What only RPGmello has at the table: party checks, burning cards, and boosts."""

from bot.play.core.buttons import Button
from bot.play.groups import boards
from bot.play.mello.boosting import Boost
from bot.play.mello.burning import Burn
from bot.store.rolls import GroupRoll
from rules.mello import MELLO
from rules.mello.peril import Peril


def _buttons(group: GroupRoll) -> list[Button]:
    """Return an open board's RPGmello buttons: `Boost`, and `Burn` if it rolls symbol dice."""
    if isinstance(group.check, Peril):
        return [Burn(group.id), Boost(group.id)]
    return [Boost(group.id)]


boards.GAMES_OWN_BUTTONS[MELLO.key] = _buttons
