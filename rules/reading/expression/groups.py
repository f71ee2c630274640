"""Dice of one size that are rolled together, such as `4d6r1kh3`, and the rules that follow them."""

import re
from dataclasses import dataclass

from lark import Token

from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.numbers import NUMBER_WORDS, parse_number

MAX_DICE = 1000
"""The most dice in a whole roll, counting its repeats, rerolls and explosions."""
MAX_SIDES = 10_000

COUNT = "|".join(["[0-9]+", *(word for word in NUMBER_WORDS if word != "a")])
HIGH = "highest|higher|high|best|top"
LOW = "lowest|lower|low|worst|bottom"
_DICE = re.compile(r"(?P<count>[0-9]*) ?.(?P<sides>[0-9]+|%|f)(?P<explodes>!?)")


@dataclass(frozen=True, kw_only=True, eq=False)
class DiceGroup:
    """Dice of one size that are rolled together."""

    text: str
    """The dice and their rules in the standard spelling, such as `4d6kh3`."""
    count: int
    sides: int
    explodes: bool
    is_fudge: bool
    """Whether these are Fudge dice, whose three faces count as −1, 0 and +1."""
    rerolled_faces: range = range(0)
    rerolls_once: bool = False
    least: int | None = None
    """The least that a die counts as, if set. A lower face is raised to this."""
    selection: str = ""
    """`kh` or `kl` to keep the highest or lowest dice, and `dh` or `dl` to drop them."""
    selected: int = 0
    """How many dice are kept or dropped."""
    success_from: int | None = None
    """If set, the group is worth how many of its dice reach this."""

    def __str__(self) -> str:
        return self.text


def read_group(dice: Token, *rules: Token) -> DiceGroup:
    """Read the tokens that the grammar found for some dice, and for the rules that follow them."""
    written = _DICE.fullmatch(dice)
    assert written, "the grammar allows nothing else"
    sides = {"%": "100", "f": "3"}.get(written["sides"], written["sides"])
    group = DiceGroup(
        text=f"{written['count']}d{written['sides'].upper()}{written['explodes']}",
        count=parse_number(written["count"] or 1, "number of dice", 1, MAX_DICE),
        sides=parse_number(sides, "number of sides", 1, MAX_SIDES),
        explodes=bool(written["explodes"]),
        is_fudge=written["sides"] == "f",
    )
    if group.explodes and group.sides == 1:
        raise Refusal("A one-sided die would explode for ever.", "1d6!")
    if group.explodes and group.is_fudge:
        raise Refusal("Fudge dice don't explode.", "4dF+2")
    if len({rule.type for rule in rules}) < len(rules):
        reason = f"{group} has two modifiers of the same kind, such as two keeps or two rerolls."
        raise Refusal(f"{reason} Remove one.", "4d6r1kh3")
    for rule in rules:
        group = _selecting(group, rule) if rule.type == "SELECTION" else _with_rule(group, rule)
    return group


def _with_rule(group: DiceGroup, rule: Token) -> DiceGroup:
    """Return the group with a rule that names a face, such as `mi2`, `t8` or `ro<3`."""
    if group.is_fudge:
        raise Refusal(f"You can't use “{rule}” with Fudge dice.", "4dF+2")
    face = parse_number(re.sub("[^0-9]", "", rule), f"face in “{rule}”", 1, group.sides)
    if rule.type == "LEAST":
        return replace(group, text=f"{group}mi{face}", least=face)
    if rule.type == "SUCCESS":
        return replace(group, text=f"{group}t{face}", success_from=face)
    faces = range(face, face + 1)
    if "<" in rule:
        faces = range(1, face + 1 if "=" in rule else face)
    only_once = rule.startswith("ro")
    if not faces or (len(faces) == group.sides and not only_once):
        reason = f"“{rule}” would either never or always reroll {group}. Change the reroll number."
        raise Refusal(reason, "2d6r1")
    return replace(group, text=f"{group}{rule}", rerolled_faces=faces, rerolls_once=only_once)


def _selecting(group: DiceGroup, rule: str) -> DiceGroup:
    """Return the group with a rule that keeps or drops dice, such as `kh3` or `drop lowest`.

    Unless it says high or low, the highest are kept or the lowest dropped. The default count is 1.
    """
    written = re.search(COUNT, rule)
    typed_count = NUMBER_WORDS.get(written[0], written[0]) if written else 1
    if rule.startswith("k"):
        selection = "kl" if re.search(f"^kl|{LOW}", rule) else "kh"
        count = parse_number(typed_count, "number of dice kept", 1, group.count)
    elif group.count == 1:
        raise Refusal(f"Dropping a die from {group} would leave none.", "4d6dl1")
    else:
        selection = "dh" if re.search(f"^dh|{HIGH}", rule) else "dl"
        count = parse_number(typed_count, "number of dice dropped", 1, group.count - 1)
    return replace(group, text=f"{group}{selection}{count}", selection=selection, selected=count)
