"""Checkwright, a Discord bot that referees tabletop checks.

`create_bot` and `Settings` are its whole public Python interface.
"""

from bot.client import Checkwright
from bot.cogs import COGS
from bot.settings import Settings
from bot.system_dice import SystemDice
from rules.base.dice import Dice

__all__ = ["Settings", "create_bot"]


def create_bot(settings: Settings | None = None, *, dice: Dice | None = None) -> Checkwright:
    """Return the configured, unstarted bot. Settings come from the environment unless passed."""
    return Checkwright(settings or Settings(), dice or SystemDice(), COGS)
