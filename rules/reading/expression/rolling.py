"""Rolling an expression from left to right, with the working that shows how its dice fell."""

from collections import deque
from collections.abc import Container, Sequence
from typing import Any

from rules.base.dice import Dice, Throw
from rules.base.result import Part, Repeat, SumResult, success_if, total_of, written_sum
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.expression.notation import MAX_DICE, DiceGroup, Expression
from rules.text import signed, struck_out

MAX_PRODUCT = 1_000_000_000
FACES_SHOWN = 20
FUDGE_MIDDLE = 2


def roll_expression(expression: Expression, dice: Dice) -> SumResult:
    """Roll an expression as often as it asks, and judge each total if it has a target.

    The total of a repeated roll is the sum of its repeats, and only the repeats have verdicts.
    """
    roller, target = _Roller(dice), expression.target
    repeats = []
    for _ in range(expression.repeats):
        parts = tuple(map(roller.roll, expression.tree.children))
        verdict = None if target is None else success_if(total_of(parts) >= target)
        repeats.append(Repeat(parts, verdict))

    result = SumResult(
        dice=tuple(roller.faces),
        throws=tuple(roller.throws),
        total=sum(repeat.total for repeat in repeats),
        difficulty=target,
        notes=expression.notes,
    )
    if len(repeats) == 1:
        return replace(result, parts=repeats[0].parts, verdict=repeats[0].verdict)
    totals = tuple(Part(repeat.total) for repeat in repeats)
    return replace(result, parts=totals, repeats=tuple(repeats))


class _Roller:
    """Rolls the pieces of one expression, and records every die so that `MAX_DICE` covers all."""

    def __init__(self, dice: Dice) -> None:
        self.faces: list[int] = []
        self.throws: list[Throw] = []
        self._dice = dice

    def roll(self, node: Any, label: str = "") -> Part:
        """Roll one node of an expression's tree. A term that is subtracted comes back negated."""
        match node.data, *node.children:
            case "number", number:
                return Part(number, label)
            case "dice", group:
                return self._group(group, label)
            case "labelled", term, in_brackets:
                return self.roll(term, in_brackets[1:-1])
            case "signed", sign, term:
                part = self.roll(term)
                return Part(-part.value, part.source) if sign == "-" else part
            case "brackets", _, inside, _:
                parts = list(map(self.roll, inside.children))
                source = parts[0].source if len(parts) == 1 else written_sum(parts)
                total = total_of(parts)
                return Part(total, f"{label}: {source or total}" if label else source)
        return self._product(*node.children)

    def _product(self, first: Any, *rest: Any) -> Part:
        part = self.roll(first)
        value, working = part.value, written_sum([part])
        for operator, factor in zip(rest[0::2], rest[1::2], strict=True):
            part = self.roll(factor)
            if operator == "/" and part.value == 0:
                raise Refusal("That divides by zero, so it has no total.", "8d6/2")
            value = value // part.value if operator == "/" else value * part.value
            if abs(value) > MAX_PRODUCT:
                reason = f"That multiplied past the limit of {MAX_PRODUCT:,}. Use smaller numbers."
                raise Refusal(reason)
            working += f" {'÷' if operator == '/' else '×'} {written_sum([part])}"
        return Part(value, working)

    def _group(self, group: DiceGroup, label: str) -> Part:
        faces, rerolled = self._throw(group)
        self.faces += faces
        self.throws.append(Throw(len(faces), group.sides))
        values = [face - FUDGE_MIDDLE if group.is_fudge else face for face in faces]
        if group.least:
            values = [max(value, group.least) for value in values]
        counted = [index for index in range(len(faces)) if index not in rerolled]
        if group.selection:
            counted.sort(key=lambda index: values[index], reverse=group.selection.endswith("h"))
            picked, others = counted[: group.selected], counted[group.selected :]
            counted = picked if group.selection.startswith("k") else others
        total = sum(values[index] for index in counted)
        name = f"{group} {label}".strip()
        if group.success_from:
            counted = [index for index in counted if values[index] >= group.success_from]
            total, name = len(counted), f"{name} successes"
        elif len(faces) == 1 and faces == values:
            return Part(total, name)
        return Part(total, f"{name}: {_fallen(group, faces, values, set(counted))}")

    def _throw(self, group: DiceGroup) -> tuple[list[int], set[int]]:
        """Return every face that fell, and the indexes of those that were rolled again."""
        faces: list[int] = []
        rerolled: set[int] = set()
        may_reroll = deque([True] * group.count)  # one for each die that is still owed
        while may_reroll:
            if len(self.faces) + len(faces) + len(may_reroll) > MAX_DICE:
                cause = "was rerolled" if group.rerolled_faces else "exploded"
                raise Refusal(f"That {cause} past the limit of {MAX_DICE:,} dice. Roll fewer.")
            face = self._dice.roll(group.sides)
            if may_reroll.popleft() and face in group.rerolled_faces:
                rerolled.add(len(faces))
                may_reroll.append(not group.rerolls_once)
            elif group.explodes and face == group.sides:
                may_reroll.append(True)
            faces.append(face)
        return faces, rerolled


def _fallen(
    group: DiceGroup, faces: Sequence[int], values: Sequence[int], counted: Container[int]
) -> str:
    """List the faces that a group showed. Dice whose index is not in `counted` are struck out."""
    shown = []
    for index, (face, value) in enumerate(zip(faces[:FACES_SHOWN], values, strict=False)):
        text = signed(value).replace("+0", "0") if group.is_fudge else str(face)
        if index not in counted:
            text = struck_out(text)
        elif value != face and not group.is_fudge:
            text = f"{struck_out(text)} {value}"
        shown.append(text)
    if len(faces) > FACES_SHOWN:
        shown.append("…")
    return ", ".join(shown)
