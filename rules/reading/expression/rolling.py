"""Rolling a tree, from left to right, and working out its total."""

from collections import deque

from rules.base.dice import Dice, Throw
from rules.base.result import Part, Repeat, SumResult, Verdict, success_if, total_of
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.expression import rendering
from rules.reading.expression.limits import MAX_DICE, MAX_PRODUCT
from rules.reading.expression.tree import (
    Brackets,
    DiceGroup,
    Expression,
    Node,
    Number,
    Product,
    Selection,
    Signed,
    Sum,
)

FUDGE_MIDDLE = 2


def roll_expression(expression: Expression, dice: Dice) -> SumResult:
    """Roll an expression as often as it asks, and judge each total if it has a target.

    The total of a repeated roll is the sum of its repeats, and only the repeats have verdicts.
    """
    roller = _Roller(dice)
    repeats = []
    for _ in range(expression.repeats):
        parts = roller.terms(expression.tree)
        repeats.append(Repeat(parts, _judge(total_of(parts), expression.target)))

    result = SumResult(
        dice=tuple(roller.faces),
        throws=tuple(roller.throws),
        total=sum(repeat.total for repeat in repeats),
        difficulty=expression.target,
        notes=expression.notes,
    )
    if len(repeats) == 1:
        return replace(result, parts=repeats[0].parts, verdict=repeats[0].verdict)
    totals = tuple(Part(repeat.total) for repeat in repeats)
    return replace(result, parts=totals, repeats=tuple(repeats))


def _judge(total: int, target: int | None) -> Verdict | None:
    if target is None:
        return None
    return success_if(total >= target)


class _Roller:
    """Rolls the pieces of one expression, and records every die so that `MAX_DICE` covers all."""

    def __init__(self, dice: Dice) -> None:
        self.faces: list[int] = []
        self.throws: list[Throw] = []
        self._dice = dice

    def terms(self, node: Sum) -> tuple[Part, ...]:
        """Roll each term of a sum. One that is subtracted comes back negated."""
        parts = [self._roll(node.first)]
        for step in node.steps:
            parts.append(_with_sign(step.operator, self._roll(step.operand)))
        return tuple(parts)

    def _roll(self, node: Node) -> Part:
        match node:
            case Number():
                return Part(node.value, node.label)
            case DiceGroup():
                return self._group(node)
            case Signed():
                return _with_sign(node.sign, self._roll(node.operand))
            case Brackets():
                return self._brackets(node)
            case Product() | Sum():
                return self._arithmetic(node)

    def _group(self, group: DiceGroup) -> Part:
        faces, rerolled = self._throw(group)
        self.faces += faces
        self.throws.append(Throw(len(faces), group.sides))
        values = [face - FUDGE_MIDDLE if group.is_fudge else face for face in faces]
        if group.least:
            values = [max(value, group.least) for value in values]
        standing = [number for number in range(len(faces)) if number not in rerolled]
        counted = _selected(standing, values, group.selection)
        total = sum(values[number] for number in counted)
        if group.success_from:
            counted = [number for number in counted if values[number] >= group.success_from]
            total = len(counted)
        return Part(total, rendering.fallen(group, faces, values, set(counted)))

    def _throw(self, group: DiceGroup) -> tuple[list[int], set[int]]:
        """Return every face that fell, and the indexes of those that were rolled again."""
        faces: list[int] = []
        rerolled: set[int] = set()
        reroll = group.reroll
        may_reroll = deque([True] * group.count)  # one for each die that is still owed
        while may_reroll:
            if len(self.faces) + len(faces) + len(may_reroll) > MAX_DICE:
                cause = "was rerolled" if reroll else "exploded"
                raise Refusal(f"That {cause} past the limit of {MAX_DICE:,} dice. Roll fewer.")
            face = self._dice.roll(group.sides)
            if may_reroll.popleft() and reroll and face in reroll.faces:
                rerolled.add(len(faces))
                may_reroll.append(not reroll.only_once)
            elif group.explodes and face == group.sides:
                may_reroll.append(True)
            faces.append(face)
        return faces, rerolled

    def _brackets(self, node: Brackets) -> Part:
        inside = self._arithmetic(node.inside)
        if not node.label:
            return inside
        return Part(inside.value, f"{node.label}: {inside.source or inside.value}")

    def _arithmetic(self, node: Product | Sum) -> Part:
        first = self._roll(node.first)
        if not node.steps:
            return first
        value = first.value
        steps = []
        for step in node.steps:
            operand = self._roll(step.operand)
            value = _apply(step.operator, value, operand.value)
            steps.append((step.operator, operand))
        return Part(value, rendering.arithmetic(first, steps))


def _selected(indexes: list[int], values: list[int], selection: Selection | None) -> list[int]:
    """Return the indexes of the dice that are kept."""
    if selection is None:
        return indexes
    picked_first = sorted(indexes, key=lambda index: values[index], reverse=selection.highest)
    if selection.keeps:
        return picked_first[: selection.count]
    return picked_first[selection.count :]


def _with_sign(sign: str, part: Part) -> Part:
    if sign == "+":
        return part
    return Part(-part.value, part.source)


def _apply(operator: str, left: int, right: int) -> int:
    if operator == "+":
        return left + right
    if operator == "-":
        return left - right
    if operator == "/":
        if right == 0:
            raise Refusal("That divides by zero, so it has no total.", "8d6/2")
        return left // right
    if abs(left * right) > MAX_PRODUCT:
        raise Refusal(f"That multiplied past the limit of {MAX_PRODUCT:,}. Use smaller numbers.")
    return left * right
