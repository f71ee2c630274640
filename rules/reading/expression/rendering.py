"""Writing a roll out: its formula, and the working that shows how its dice fell."""

from collections.abc import Sequence

from rules.base.result import Part
from rules.reading.expression.tree import Brackets, DiceGroup, Node, Number, Product, Signed, Sum

FACES_SHOWN = 20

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


def fallen(group: DiceGroup, faces: Sequence[int]) -> str:
    """Say how a group fell, as in `2d6 fire: 3, 4`. One die's face is its value, so is left out."""
    name = f"{_dice(group)} {group.label}".strip()
    if len(faces) == 1:
        return name
    shown = ", ".join(map(str, faces[:FACES_SHOWN]))
    if len(faces) > FACES_SHOWN:
        shown += ", …"
    return f"{name}: {shown}"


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
    if group.selection:
        action = "k" if group.selection.keeps else "d"
        end = "h" if group.selection.highest else "l"
        text += f"{action}{end}{group.selection.count}"
    return text


def _labelled(text: str, label: str) -> str:
    if not label:
        return text
    return f"{text}[{label}]"
