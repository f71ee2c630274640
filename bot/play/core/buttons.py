"""What a button is. Each one is declared in the module of its feature.

All that a button needs is in its id or in the store, so it works after a restart. The id is
`cw:ID:field:field`, with `at:TABLE` after `cw` if the button acts at another table.
`bot.cogs.presses` lists them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import ClassVar, Literal

Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    """The base of every button."""

    ID: ClassVar[str]
    LABEL: ClassVar[str] = ""
    STYLE: ClassVar[Style] = "secondary"
    IS_FOR_THE_GM: ClassVar[bool] = False
    """Whether a GM who posts this button's message from a DM gets the button in the DM too."""

    label: str | None = field(default=None, kw_only=True)
    """The text to show on the button in place of `LABEL`."""
    emoji: str | None = field(default=None, kw_only=True)
    table_id: int | None = field(default=None, kw_only=True)
    """The table at which the button acts, if that is not the table that holds its message."""

    @property
    def text(self) -> str:
        """The words shown on the button."""
        return self.label or self.LABEL

    @property
    def custom_id(self) -> str:
        """The id that Discord keeps for the button. A last field that is `None` is left off."""
        values = [getattr(self, name) for name in self.field_names()]
        start = ["cw", "at", str(self.table_id)] if self.table_id else ["cw"]
        return ":".join([*start, self.ID, *(str(value) for value in values if value is not None)])

    @classmethod
    def field_names(cls) -> list[str]:
        """Return the names of the fields whose values are written into the button's `custom_id`."""
        return [one.name for one in fields(cls) if not one.kw_only]


@dataclass(frozen=True)
class Menu:
    """A drop-down list of buttons that are too many to lay out. Picking one presses it."""

    MOST: ClassVar[int] = 25

    prompt: str
    buttons: Sequence[Button]

    @classmethod
    def for_all(cls, prompt: str, buttons: Sequence[Button]) -> list["Menu"]:
        """Split buttons into as many menus as they need.

        If there are several menus, each one's prompt names its first button.
        """
        parts = [buttons[start : start + cls.MOST] for start in range(0, len(buttons), cls.MOST)]
        if len(parts) == 1:
            return [cls(prompt, buttons)]
        return [cls(f"{prompt}: from {part[0].text}", part) for part in parts]


Row = Sequence[Button] | Menu
