"""The numbers on a sheet that no game rolls, and the ways in which people spell them."""

from functools import lru_cache

from rules.text import key

LEVEL = "Level"
LARGE_AMOUNTS = ("Gold", "XP")
"""These go up to nine digits, and have no maximum."""

_SPELLINGS = {
    LEVEL: ("lvl", "lv"),
    "HP": ("hit points", "hit point", "hit pts"),
    "DR": ("damage resistance",),
    "Health": (),
    "Magic": (),
    "Mana": (),
    "Defense": ("defence",),
    "Armor": ("armour",),
    "AC": ("armor class", "armour class"),
    "Damage": ("dmg", "damage bonus"),
    "Speed": (),
    "Gold": ("gp", "gold pieces"),
    "XP": ("exp", "experience", "experience points"),
    "CR": (),
    "Age": (),
    "Size": (),
    "Height": (),
    "Weight": (),
}
_NAME_BY_KEY = {
    key(spelling): name for name, others in _SPELLINGS.items() for spelling in (name, *others)
}
_LAST_WORDS = (LEVEL, "HP", "Health", "Defense", "AC", "Damage", "Speed", "XP", "points", "max")
"""Whatever stands before one of these, it is an amount: `Temp HP`, but not `Fire Magic`."""


def unrolled_name(typed: str) -> str | None:
    """Return the name of the number that the text spells: `Level` for `lvl`."""
    return _NAME_BY_KEY.get(key(typed))


@lru_cache(maxsize=1024)
def value_key(name: str) -> str:
    """Return a key that all the spellings of a name on a sheet share."""
    return key(unrolled_name(name) or name)


def is_unrolled(name: str) -> bool:
    """Say whether a name is that of an amount in any game, as `HP` and `Hero points` are."""
    last_word = name.rpartition(" ")[2]
    return bool(unrolled_name(name)) or value_key(last_word) in map(key, _LAST_WORDS)
