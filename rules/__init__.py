"""The games' rules. Nothing here knows Discord, storage or the clock; dice are passed in.

The package is internal to Checkwright and promises no stable Python names.
"""

__all__: list[str] = []
