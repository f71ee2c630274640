"""Finding the buttons and menus of a message, and the boxes of a form, by their labels."""

import re

from simcord.components import walk_components

TEXT_BOX, FILE_BOX, RADIO_GROUP, CHECKBOX = 4, 19, 21, 23
BUTTON, ROLE_MENU, CHANNEL_MENU = 2, 6, 8


def controls_of(rows):
    """What can be pressed or chosen from. A repeated label is numbered: `Roll`, `Roll (2)`."""
    controls = {}
    for control in walk_components(rows):
        if not control.get("custom_id") or control.get("disabled"):
            continue
        label = _label(control)
        numbered, count = label, 1
        while numbered in controls:
            count += 1
            numbered = f"{label} ({count})"
        controls[numbered] = control
    return controls


def ids_of(control):
    """The id of a button, or the ids of the buttons that a menu's choices stand for."""
    return [option["value"] for option in control.get("options", [])] or [control["custom_id"]]


def kind_of(button_id):
    """The part of an id that says what its button does: `next` in `cw:next:…`."""
    return re.match(r"cw:(?:at:-?\d+:)?([^:]+)", button_id)[1]  # one in a DM names its table first


def boxes_of(form):
    """What can be filled in. The label is on the box itself, or on a wrapper around it."""
    boxes = {}
    for part in walk_components(form["components"]):
        box = part.get("component", part)
        if part.get("label") and box.get("custom_id"):
            boxes[part["label"]] = box
    return boxes


def _label(control):
    emoji = control.get("emoji") or {}
    label = control.get("label") or control.get("placeholder") or emoji.get("name") or "menu"
    return re.sub(" #[0-9a-f]{6}$", "", label)  # the end of an id, which differs from run to run
