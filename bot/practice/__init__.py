"""The practice table: the real bot on a pretend Discord, played in a browser."""

from bot.practice.process import serve

__all__ = ["serve"]
