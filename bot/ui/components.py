"""Buttons and forms as discord.py's components. Presses are routed by id, never through these."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord

from bot.play.core.buttons import Button, Menu, Row
from bot.play.core.replies import Dead, Form
from bot.ui.text import clip, unformatted
from rules.text import MAX_PURPOSE, MAX_REVEAL

Json = dict[str, Any]

ROW = discord.ComponentType.action_row.value
BUTTON = discord.ComponentType.button.value
MENU = discord.ComponentType.select.value
# Discord's limits.
BUTTONS_IN_A_ROW = 5
BUTTON_LABEL = 80
MENU_LABEL = 100
FORM_TITLE = 45
LABEL_DESCRIPTION = 100


class Layout(discord.ui.View):
    """Rows of buttons and menus, as Discord's own JSON.

    discord.py's items are slow to build, and would add nothing: presses are routed by their ids.
    """

    def __init__(self, rows: list[list[Json]]) -> None:
        super().__init__(timeout=None)
        self.rows = rows
        self.stop()  # discord.py would keep a live view in memory

    def to_components(self) -> list[Json]:
        """Return what discord.py sends."""
        return [{"type": ROW, "components": row} for row in self.rows if row]

    def reset_menus(self, stamp: int) -> None:
        """Give each menu a new id. One that keeps its pick sends nothing if it is picked again."""
        for number, row in enumerate(self.rows):
            if row and row[0]["type"] == MENU:
                row[0]["custom_id"] = f"cw:menu:{number}:{stamp}"


def as_layout(groups: Sequence[Row]) -> Layout | None:
    """Lay out buttons and menus, with each group starting a new row."""
    rows: list[list[Json]] = []
    for group in groups:
        if isinstance(group, Menu):
            rows.append([_menu(group, len(rows))])
            continue
        for start in range(0, len(group), BUTTONS_IN_A_ROW):
            rows.append([_button(one) for one in group[start : start + BUTTONS_IN_A_ROW]])
    return Layout(rows) if rows else None


def _button(button: Button) -> Json:
    drawn: Json = {
        "type": BUTTON,
        "style": discord.ButtonStyle[button.STYLE].value,
        "label": clip(unformatted(button.text), BUTTON_LABEL),
        "custom_id": button.custom_id,
    }
    if button.emoji:
        drawn["emoji"] = {"name": button.emoji}
    return drawn


def _menu(menu: Menu, row: int) -> Json:
    """Return a menu. Each choice's value is the id of the button that it stands for."""
    options = [
        {"label": clip(unformatted(button.text), MENU_LABEL), "value": button.custom_id}
        for button in menu.buttons
    ]
    prompt = clip(unformatted(menu.prompt), MENU_LABEL)
    return {"type": MENU, "custom_id": f"cw:menu:{row}", "placeholder": prompt, "options": options}


def pressed_id(interaction: discord.Interaction) -> str:
    """Return the id of the button that was pressed, or that a menu's pick stands for."""
    data: Any = interaction.data
    (pressed,) = data.get("values") or [data["custom_id"]]
    return str(pressed)


def layout_of_pressed(interaction: discord.Interaction, *, without: Dead | None) -> Layout:
    """Return the buttons and menus of the pressed message, less any that are dead."""
    assert interaction.message is not None
    if without == "every button":
        return Layout([])
    dead_id = pressed_id(interaction) if without else None
    rows: list[Any] = [row.to_dict() for row in interaction.message.components]
    return Layout(
        [[one for one in row["components"] if one["custom_id"] != dead_id] for row in rows]
    )


def as_modal(form: Form) -> discord.ui.Modal:
    """Lay out a form. It has the id of the button that opened it."""
    modal = discord.ui.Modal(
        title=clip(unformatted(form.title), FORM_TITLE), custom_id=form.opened_by.custom_id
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
        hidden_hint = clip(box.hint, LABEL_DESCRIPTION) if box.filled else None
        modal.add_item(
            discord.ui.Label(text=box.label, description=hidden_hint, component=text_input)
        )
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
