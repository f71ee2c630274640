"""Putting the bot together."""

import secrets

from bot.client import Checkwright
from bot.cogs import COGS
from bot.settings import Settings
from rules.dice import Dice


class SystemDice:
    """Dice from the operating system, which nobody can predict from earlier rolls."""

    def roll(self, sides: int) -> int:
        """Return a number from 1 to `sides`, each as likely as any other."""
        return secrets.randbelow(sides) + 1


def create_bot(settings: Settings | None = None, *, dice: Dice | None = None) -> Checkwright:
    """Return the configured, unstarted bot. Settings come from the environment unless passed."""
    return Checkwright(settings or Settings(), dice or SystemDice(), COGS)
