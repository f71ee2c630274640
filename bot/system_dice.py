"""The dice that the bot rolls, unless it is given others."""

import secrets


class SystemDice:
    """Dice from the operating system, which nobody can predict from earlier rolls."""

    def roll(self, sides: int) -> int:
        """Return a number from 1 to `sides`, each as likely as any other."""
        return secrets.randbelow(sides) + 1
