"""How large a free roll may be."""

MAX_LENGTH = 200
MAX_DICE = 1000
"""The most dice in a whole roll, counting its repeats, rerolls and explosions."""
MAX_SIDES = 10_000
MAX_REPEATS = 20
MAX_DEPTH = 10
"""How deeply brackets may be nested."""
MAX_PRODUCT = 1_000_000_000
