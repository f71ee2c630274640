"""How large a free roll may be."""

MAX_LENGTH = 200
MAX_DICE = 1000
"""In the whole roll, with its repeats and explosions."""
MAX_SIDES = 10_000
MAX_REPEATS = 20
MAX_DEPTH = 10
"""Brackets within brackets."""
MAX_PRODUCT = 1_000_000_000
