"""Checks made from typed options, for testing the rules without a table."""

from dataclasses import replace

from rules.base.check import Situation
from rules.games import GAMES


def typed_check(request, role=None, **typed):
    check = request.typed(**typed).to_check()
    return replace(check, role=role) if role else check


def ready_check(request, situation=None, **typed):
    """A check with its numbers filled in, which the rules allow."""
    check = typed_check(request, **typed)
    situation = replace(situation or Situation(), skills=GAMES[check.game].skills)
    check = check.in_situation(situation)
    check.require_allowed(situation)
    return check
