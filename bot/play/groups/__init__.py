"""Group rolls: one message that several characters roll in.

Each kind has a module with its own rules: `call`, `contest`, `standing_roll` and `hidden` here, and
RPGmello's `party`. The other modules hold what the kinds share, and reach a kind only through the
hooks in `kinds`. Importing a kind's module is what registers it.
"""

from bot.play.groups import call, contest, hidden, standing_roll

__all__ = ["call", "contest", "hidden", "standing_roll"]
