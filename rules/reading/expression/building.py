"""Building the tree from what the grammar matched, and checking each number in it."""

import re
from typing import Any

from lark import Token, Tree

from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.expression import grammar
from rules.reading.expression.limits import MAX_DEPTH, MAX_DICE, MAX_SIDES
from rules.reading.expression.tree import (
    Brackets,
    DiceGroup,
    Node,
    Number,
    Product,
    Reroll,
    Selection,
    Signed,
    Step,
    Sum,
)
from rules.reading.numbers import NUMBER_WORDS, parse_number

Match = Tree[Any]
"""What lark found for one rule of the grammar. An optional piece that was left out is `None`."""

_DICE = re.compile(r"(?P<count>[0-9]*) ?.(?P<sides>[0-9]+|%|f)(?P<explodes>!?)")


class Builder:
    """Builds the tree of one roll, and lists its groups of dice and its labels as it goes.

    `replacing` swaps one group for another, which is how advantage doubles a die.
    """

    def __init__(self, typed: str, replacing: dict[DiceGroup, DiceGroup] | None = None) -> None:
        self.groups: list[DiceGroup] = []
        self.labels: list[str] = []
        self._typed = typed
        self._replacing = replacing or {}
        self._depth = 0

    def sum(self, match: Match) -> Sum:
        """Build a sum, and everything within it."""
        first, *rest = match.children
        return Sum(self._node(first), self._steps(rest))

    def _steps(self, pieces: list[Any]) -> tuple[Step, ...]:
        operators = pieces[0::2]
        operands = pieces[1::2]
        steps = []
        for operator, operand in zip(operators, operands, strict=True):
            steps.append(Step(str(operator), self._node(operand)))
        return tuple(steps)

    def _node(self, match: Match) -> Node:
        pieces: list[Any] = match.children
        match match.data:
            case "product":
                return self._product(*pieces)
            case "signed":
                return self._signed(*pieces)
            case "dice":
                return self._dice(*pieces)
            case "number":
                return self._number(*pieces)
        return self._brackets(*pieces)

    def _product(self, first: Match, *rest: Any) -> Node:
        if not rest:
            return self._node(first)
        return Product(self._node(first), self._steps(list(rest)))

    def _signed(self, sign: Token | None, term: Match, _advantage: Token | None) -> Node:
        if sign is None:
            return self._node(term)
        return Signed(str(sign), self._node(term))

    def _number(self, digits: Token, label: Token | None) -> Number:
        return Number(parse_number(str(digits), "modifier"), self._label(label))

    def _brackets(self, inside: Match, label: Token | None) -> Brackets:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Refusal(f"Brackets can go at most {MAX_DEPTH} deep.", "(2d6+3)*2")
        brackets = Brackets(self.sum(inside), self._label(label))
        self._depth -= 1
        return brackets

    def _dice(self, dice: Token, *rest: Any) -> DiceGroup:
        *rules, label = rest
        group = replace(_read_dice(dice), label=self._label(label))
        if len({rule.type for rule in rules}) < len(rules):
            raise Refusal(
                f"{group.name} has two modifiers of the same kind, such as two keeps or two "
                "rerolls. Remove one.",
                "4d6r1kh3",
            )
        for rule in rules:
            group = _with_rule(group, rule)
        group = self._replacing.get(group, group)
        self.groups.append(group)
        return group

    def _label(self, token: Token | None) -> str:
        if token is None:
            return ""
        with_brackets = self._typed[token.start_pos : token.end_pos]
        label = with_brackets[1:-1].strip()
        self.labels.append(label)
        return label


def _read_dice(text: str) -> DiceGroup:
    written = _DICE.fullmatch(text)
    assert written, "the grammar allows nothing else"
    count = parse_number(written["count"] or 1, "number of dice", 1, MAX_DICE)
    digits = {"%": "100", "f": "3"}.get(written["sides"], written["sides"])
    sides = parse_number(digits, "number of sides", 1, MAX_SIDES)
    explodes = bool(written["explodes"])
    if explodes and sides == 1:
        raise Refusal("A one-sided die would explode for ever.", "1d6!")
    name = f"{written['count']}d{written['sides'].upper()}"
    is_fudge = written["sides"] == "f"
    if is_fudge and explodes:
        raise Refusal("Fudge dice don't explode.", "4dF+2")
    return DiceGroup(name=name, count=count, sides=sides, explodes=explodes, is_fudge=is_fudge)


def _with_rule(group: DiceGroup, rule: Token) -> DiceGroup:
    if rule.type == "SELECTION":
        return replace(group, selection=_read_selection(rule, group))
    if group.is_fudge:
        raise Refusal(f"You can't use “{rule}” with Fudge dice.", "4dF+2")
    face = parse_number(re.sub("[^0-9]", "", rule), f"face in “{rule}”", 1, group.sides)
    if rule.type == "LEAST":
        return replace(group, least=face)
    if rule.type == "SUCCESS":
        return replace(group, success_from=face)
    faces = range(face, face + 1)
    if "<" in rule:
        faces = range(1, face + 1 if "=" in rule else face)
    only_once = rule.startswith("ro")
    if not faces or (len(faces) == group.sides and not only_once):
        raise Refusal(
            f"“{rule}” would either never or always reroll {group.name}. Change the reroll number.",
            "2d6r1",
        )
    return replace(group, reroll=Reroll(str(rule), faces, only_once))


def _read_selection(text: str, group: DiceGroup) -> Selection:
    """Read a rule that keeps or drops dice, such as `kh3` or `drop lowest`.

    Unless it says high or low, the highest are kept or the lowest dropped. The default count is 1.
    """
    keeps = text.startswith("k")
    highest = keeps
    if re.search(f"^[kd]h|{grammar.HIGH}", text):
        highest = True
    elif re.search(f"^[kd]l|{grammar.LOW}", text):
        highest = False

    count: str | int = 1
    written = re.search(grammar.COUNT, text)
    if written:
        count = NUMBER_WORDS.get(written[0], written[0])

    if keeps:
        return Selection(keeps, highest, parse_number(count, "number of dice kept", 1, group.count))
    if group.count == 1:
        raise Refusal(f"Dropping a die from {group.name} would leave none.", "4d6dl1")
    dropped = parse_number(count, "number of dice dropped", 1, group.count - 1)
    return Selection(keeps, highest, dropped)
