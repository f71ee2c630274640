"""Checkwright, a Discord bot that referees tabletop checks.

`create_bot` and `Settings` are its whole public Python interface.
"""

from bot.app import create_bot
from bot.settings import Settings

__all__ = ["Settings", "create_bot"]
