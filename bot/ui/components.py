"""Buttons and forms as discord.py's components. Presses are routed by id, never through these."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord

from bot.play.core.buttons import Button, Menu, Row
from bot.play.core.replies import Form
from bot.ui import custom_ids
from bot.ui.text import clip, unformatted
from rules.text import MAX_PURPOSE, MAX_REVEAL

# Discord's limits.
BUTTONS_IN_A_ROW = 5
BUTTON_LABEL = 80
MENU_LABEL = 100
FORM_TITLE = 45


def as_view(groups: Sequence[Row]) -> discord.ui.View | None:
    """Lay out buttons and menus, with each group starting a new row."""
    rows: list[Row] = []
    for group in groups:
        if isinstance(group, Menu):
            rows.append(group)
            continue
        for start in range(0, len(group), BUTTONS_IN_A_ROW):
            rows.append(group[start : start + BUTTONS_IN_A_ROW])
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_as_select(row, number))
            continue
        for button in row:
            view.add_item(_as_item(button, number))
    # discord.py keeps a live view in memory, and unregisters dynamic items when it expires.
    view.stop()
    return view


def _as_item(button: Button, row: int) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        label=clip(unformatted(button.text), BUTTON_LABEL),
        emoji=button.emoji,
        style=discord.ButtonStyle[button.STYLE],
        custom_id=custom_ids.write(button),
        row=row,
    )


def _as_select(menu: Menu, row: int) -> discord.ui.Select[discord.ui.View]:
    """Each choice's value is the id of the button that it stands for."""
    options = [
        discord.SelectOption(
            label=clip(unformatted(button.text), MENU_LABEL), value=custom_ids.write(button)
        )
        for button in menu.buttons
    ]
    prompt = clip(unformatted(menu.prompt), MENU_LABEL)
    return discord.ui.Select(
        custom_id=f"cw:menu:{row}", placeholder=prompt, options=options, row=row
    )


def as_modal(form: Form) -> discord.ui.Modal:
    """Lay out a form. It has the id of the button that opened it."""
    modal = discord.ui.Modal(
        title=clip(unformatted(form.title), FORM_TITLE), custom_id=custom_ids.write(form.opened_by)
    )
    for box in form.boxes:
        text_input: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=box.name,
            placeholder=box.hint,
            required=box.required,
            style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
            # A form that refuses on submit would lose what was written.
            max_length=box.most or (MAX_REVEAL if box.long else MAX_PURPOSE),
            default=box.filled or None,
        )
        modal.add_item(discord.ui.Label(text=box.label, component=text_input))
    modal.stop()
    return modal


def filled_in(components: Sequence[Any]) -> Iterator[tuple[str, str]]:
    """Yield the name and text of each box in a submitted form that is not blank."""
    for component in components:
        if (component.get("value") or "").strip():
            yield component["custom_id"], component["value"]
        if "component" in component:
            yield from filled_in([component["component"]])
        yield from filled_in(component.get("components", []))
