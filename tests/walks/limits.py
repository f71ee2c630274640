"""Where a message, a form or a list of suggestions is outside Discord's limits.

Lengths are in UTF-16 units, which is stricter than simcord.
"""

from simcord.components import walk_components

EMBED = {"title": 256, "description": 4096, "text": 2048, "name": 256, "value": 1024}
CONTROL = {"label": 80, "placeholder": 150, "custom_id": 100}
MENU_OPTION = {"label": 100, "description": 100, "value": 100}
FORM = {"title": 45, "label": 45, "description": 100, "placeholder": 100, "custom_id": 100}
SUGGESTION = {"name": 100, "value": 100}


def of_message(message):
    """The faults of simcord's record of a message."""
    yield from _too_long("a message", [{"text": message.content}], {"text": 2000})
    parts = []
    for embed in message.embeds:
        parts += [embed, embed.get("footer", {}), embed.get("author", {}), *embed.get("fields", [])]
    yield from _too_long("an embed", parts, EMBED)
    total = sum(_units(part.get(field, "")) for part in parts for field in EMBED)
    if total > 6000:
        yield f"a message's embeds are too long together\n{total}"
    for control in walk_components(message.components):
        yield from _too_long("a control", [control], CONTROL)
        yield from _too_long("a menu option", control.get("options", []), MENU_OPTION)


def of_form(form):
    """The faults of a form."""
    if not 0 < len(form["components"]) <= 5:
        yield f"a form has too few or too many boxes\n{form}"
    yield from _too_long("a form", [form, *walk_components(form["components"])], FORM)


def of_suggestions(choices):
    """The faults of one option's suggestions."""
    if len(choices) > 25:
        yield f"there are too many suggestions\n{len(choices)}"
    if not all(choice["name"] for choice in choices):
        yield f"a suggestion has no name\n{choices}"
    yield from _too_long("a suggestion", choices, SUGGESTION)


def _too_long(what, parts, limits):
    for part in parts:
        for field, limit in limits.items():
            if _units(part.get(field) or "") > limit:
                yield f"{what}'s {field} is longer than {limit}\n{part[field]}"


def _units(value):
    return len(str(value).encode("utf-16-le")) // 2
