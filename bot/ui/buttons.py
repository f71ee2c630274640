"""Buttons and forms. Their ids say what to do and to what, so they outlive a restart."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord import ButtonStyle

from bot.play.views import Action, Form, Offer
from bot.ui.text import clip
from rules.text import MAX_PURPOSE, MAX_REVEAL

ID_PATTERN = re.compile(r"cw:.+")
ROW = 5

LABELS = {
    Action.RETRY: "Try again",
    Action.CORRECT: "Correct",
    Action.STUNT: "Stunt",
    Action.NEW_INFORMATION: "New information",
    Action.ASK_LEAVE: "Ask the GM",
    Action.ALLOW: "Allow",
    Action.DENY: "Deny",
    Action.ROLL: "Roll",
    Action.ADJUST: "Adjust & roll",
    Action.RESULTS: "Results",
    Action.CLOSE: "Close",
    Action.ROLL_FOR_THEM: "Roll for them",
    Action.SETTLE: "Settle now",
    Action.CANCEL: "Cancel",
    Action.TELL: "Tell them",
    Action.JOIN: "Join",
}
STYLES = {
    Action.ROLL: ButtonStyle.primary,
    Action.RETRY: ButtonStyle.primary,
    Action.JOIN: ButtonStyle.primary,
    Action.TELL: ButtonStyle.primary,
    Action.ALLOW: ButtonStyle.success,
    Action.DENY: ButtonStyle.danger,
    Action.CANCEL: ButtonStyle.danger,
}


def custom_id(offer: Offer) -> str:
    return ":".join(("cw", offer.action, *offer.ids))


def read_id(interaction: discord.Interaction) -> Offer:
    data: Any = interaction.data
    _, action, *ids = data["custom_id"].split(":")
    return Offer(Action(action), tuple(ids))


def label(offer: Offer) -> str:
    return offer.label or LABELS[offer.action]


def as_view(groups: Sequence[Sequence[Offer]]) -> discord.ui.View | None:
    rows = [group[start : start + ROW] for group in groups for start in range(0, len(group), ROW)]
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for offer in row:
            style = STYLES.get(offer.action, ButtonStyle.secondary)
            text = clip(label(offer), 80)
            # Bare, under a verdict, "Correct" reads like another.
            emoji = "✏️" if offer.action is Action.CORRECT else None
            view.add_item(
                discord.ui.Button(
                    label=text, emoji=emoji, style=style, custom_id=custom_id(offer), row=number
                )
            )
    # discord.py keeps a live view in memory, and unregisters dynamic items when it expires.
    view.stop()
    return view


def as_modal(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(form.title, 45), custom_id=custom_id(form.submit))
    for box in form.inputs:
        text_input: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=box.name,
            placeholder=box.hint,
            required=box.required,
            style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
            # A form that refuses on submit would lose what was written.
            max_length=MAX_REVEAL if box.long else MAX_PURPOSE,
        )
        modal.add_item(discord.ui.Label(text=box.label, component=text_input))
    modal.stop()  # submits are routed by id, not through this object
    return modal


def filled_in(components: Sequence[Any]) -> Iterator[tuple[str, str]]:
    """The boxes of a submitted form that are not blank."""
    for component in components:
        if (component.get("value") or "").strip():
            yield component["custom_id"], component["value"]
        inner = [component["component"]] if "component" in component else []
        yield from filled_in(inner + component.get("components", []))
