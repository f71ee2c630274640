"""Group rolls: one message that several characters roll in.

Each kind has a module with all its own rules: `call`, `contest`, `kept_total`, `party` and
`hidden`. The other modules hold what the kinds share, and reach a kind only through the hooks in
`kinds`. Importing the five here is what registers them.
"""

from bot.play.groups import call, contest, hidden, kept_total, party

__all__ = ["call", "contest", "hidden", "kept_total", "party"]
