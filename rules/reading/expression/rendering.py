"""Writing a roll out: its formula, and the working that shows how its dice fell."""

from collections.abc import Container, Sequence

from rules.base.result import Part
from rules.reading.expression.tree import Brackets, DiceGroup, Node, Number, Product, Signed, Sum
from rules.reading.numbers import signed

FACES_SHOWN = 20
STROKE = "\u0336"
"""The combining character that strikes out the character before it."""

_OPERATORS = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def whole_roll(tree: Sum, repeats: int, target: int | None) -> str:
    """Write a roll with its repeats and its target, as in `3#1d20+4 vs 15`."""
    text = formula(tree)
    if repeats > 1:
        text = f"{repeats}#{text}"
    if target is not None:
        text += f" vs {target}"
    return text


def formula(node: Node) -> str:
    """Write part of a roll in the standard spelling, which can be typed again."""
    match node:
        case DiceGroup():
            return _labelled(_dice(node), node.label)
        case Number():
            return _labelled(str(node.value), node.label)
        case Brackets():
            return _labelled(f"({formula(node.inside)})", node.label)
        case Signed():
            return node.sign + formula(node.operand)
        case Product() | Sum():
            text = formula(node.first)
            for step in node.steps:
                text += step.operator + formula(step.operand)
            return text


def fallen(
    group: DiceGroup, faces: Sequence[int], values: Sequence[int], counted: Container[int]
) -> str:
    """Say how a group fell, as in `2d6 fire: 3, 4`. Dice that are not `counted` are struck out."""
    name = f"{_dice(group)} {group.label}".strip()
    if group.success_from:
        name += " successes"
    elif len(faces) == 1 and faces == values:
        return name  # its face is its value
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
    return f"{name}: {', '.join(shown)}"


def struck_out(text: str) -> str:
    """Draw a line through plain text."""
    return "".join(character + STROKE for character in text)


def arithmetic(first: Part, steps: Sequence[tuple[str, Part]]) -> str:
    """Write out a sum or a product once it is rolled, as in `7 (2d6: 3, 4) × 2`."""
    text = _explained(first)
    for operator, part in steps:
        text += f" {_OPERATORS[operator]} {_explained(part)}"
    return text


def _explained(part: Part) -> str:
    value = str(part.value).replace("-", "−")
    if not part.source:
        return value
    return f"{value} ({part.source})"


def _dice(group: DiceGroup) -> str:
    text = group.name
    if group.explodes:
        text += "!"
    if group.reroll:
        text += group.reroll.written
    if group.least:
        text += f"mi{group.least}"
    if group.selection:
        action = "k" if group.selection.keeps else "d"
        end = "h" if group.selection.highest else "l"
        text += f"{action}{end}{group.selection.count}"
    if group.success_from:
        text += f"t{group.success_from}"
    return text


def _labelled(text: str, label: str) -> str:
    if not label:
        return text
    return f"{text}[{label}]"
