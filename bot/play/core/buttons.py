"""Every button. A button carries ids and never state, so it works after a restart.

Its `ID` and the order of its fields are in posted messages, so they never change.
`bot.cogs.presses` says what each one does.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    """The base of every button."""

    ID: ClassVar[str]
    LABEL: ClassVar[str] = ""
    STYLE: ClassVar[Style] = "secondary"
    IS_FOR_THE_GM: ClassVar[bool] = False
    """Whether a GM who posts its message from a DM gets the button there too."""

    label: str | None = field(default=None, kw_only=True)
    """Shown in place of `LABEL`."""
    emoji: str | None = field(default=None, kw_only=True)
    table_id: int | None = field(default=None, kw_only=True)
    """The table at which it acts, where that is not the one that holds its message."""

    @property
    def text(self) -> str:
        """The words on it."""
        return self.label or self.LABEL


@dataclass(frozen=True)
class Menu:
    """Buttons that are too many to lay out. Picking one from the list presses it."""

    MOST: ClassVar[int] = 25

    prompt: str
    buttons: Sequence[Button]

    @classmethod
    def for_all(cls, prompt: str, buttons: Sequence[Button]) -> list["Menu"]:
        """Return as many menus as the buttons need. Each of several says where it starts."""
        parts = [buttons[start : start + cls.MOST] for start in range(0, len(buttons), cls.MOST)]
        if len(parts) == 1:
            return [cls(prompt, buttons)]
        return [cls(f"{prompt}: from {part[0].text}", part) for part in parts]


Row = Sequence[Button] | Menu


# On a roll


@dataclass(frozen=True)
class RollButton(Button):
    """A button about one character's roll."""

    record_id: str


class TryAgain(RollButton):
    """Make another attempt at a task."""

    ID = "retry"
    LABEL = "Try again"
    STYLE = "primary"


class NewInformation(RollButton):
    """Ask for another try at an information check, and say what has changed."""

    ID = "news"
    LABEL = "New information"


class AskTheGm(RollButton):
    """Ask for another try after a mishap."""

    ID = "leave"
    LABEL = "Ask the GM"


@dataclass(frozen=True)
class PleaButton(RollButton):
    """A button on one request for another try. Those from the first release have no key."""

    plea_key: str | None = None


class Allow(PleaButton):
    """Grant a request for another try."""

    ID = "allow"
    LABEL = "Allow"
    STYLE = "success"


class Deny(PleaButton):
    """Turn down a request for another try."""

    ID = "deny"
    LABEL = "Deny"
    STYLE = "danger"


@dataclass(frozen=True)
class Amend(Button):
    """Change a roll in one of the ways that its game allows, such as Correct or Stunt."""

    ID = "amend"

    amendment: str
    record_id: str


# On a group roll


@dataclass(frozen=True)
class GroupButton(Button):
    """A button about a group roll."""

    group_id: str


class Roll(GroupButton):
    """Roll in it, with the sheet's number."""

    ID = "roll"
    LABEL = "Roll"
    STYLE = "primary"


class AdjustAndRoll(GroupButton):
    """Roll in it, after filling in a form."""

    ID = "adjust"
    LABEL = "Adjust & roll"


class Close(GroupButton):
    """End it, or ask how to if it still waits for someone."""

    ID = "close"
    LABEL = "Close"
    IS_FOR_THE_GM = True


class Nudge(GroupButton):
    """Ping those that it waits for."""

    ID = "nudge"
    LABEL = "Nudge"
    STYLE = "primary"


class RollForThem(GroupButton):
    """Roll for everyone that it waits for, and end it."""

    ID = "absent"
    LABEL = "Roll for them"


class SettleNow(GroupButton):
    """End it without those that it waits for."""

    ID = "settle"
    LABEL = "Settle now"


class Cancel(GroupButton):
    """End it with no result."""

    ID = "cancel"
    LABEL = "Cancel"
    STYLE = "danger"


@dataclass(frozen=True)
class AmendEntry(GroupButton):
    """Amend the presser's own roll in it, which has no card with buttons."""

    ID = "entry"

    amendment: str


@dataclass(frozen=True)
class Boost(GroupButton):
    """Give a roller a bonus or a burned card. Where several have yet to roll, the key says whom."""

    ID = "boost"
    LABEL = "Boost"

    roller_key: str | None = None


@dataclass(frozen=True)
class Oppose(GroupButton):
    """Roll for an NPC that a player has named. Where there are several, the key says which."""

    ID = "oppose"
    LABEL = "Oppose"
    STYLE = "primary"

    npc_key: str | None = None


class Burn(GroupButton):
    """Open the panel for choosing cards to burn."""

    ID = "burn"
    LABEL = "Burn"


@dataclass(frozen=True)
class BurnChoice(GroupButton):
    """Show that panel with these choices. `cards` has a digit for each, which is its symbol."""

    ID = "cards"

    stat: str
    cards: str


class BurnAndRoll(BurnChoice):
    """Roll with those choices."""

    ID = "burnroll"
    LABEL = "Roll"
    STYLE = "primary"


class TellThem(GroupButton):
    """Send a secret to those who passed a hidden check."""

    ID = "tell"
    LABEL = "Tell them"
    STYLE = "primary"


# On either


@dataclass(frozen=True)
class Help(Button):
    """Help with a failed check or a group roll. Where that waits for several, the key says whom."""

    ID = "help"

    subject_id: str
    ally_key: str | None = None


@dataclass(frozen=True)
class Results(Button):
    """Show a blind roll, or a secret or blind call, to its GM."""

    ID = "results"
    LABEL = "Results"
    IS_FOR_THE_GM = True

    subject_id: str


@dataclass(frozen=True)
class Reveal(Button):
    """Show a secret roll or group roll to the table, after confirming."""

    ID = "reveal"
    LABEL = "Reveal"

    subject_id: str


# On the table's own messages


class Join(Button):
    """Take a seat."""

    ID = "join"
    LABEL = "Join"
    STYLE = "primary"


@dataclass(frozen=True)
class MyCharacter(Button):
    """Open the presser's own panel. Where the table's game is not known, `game` says which."""

    ID = "me"
    LABEL = "My character"

    game: str | None = None


@dataclass(frozen=True)
class Claim(Button):
    """Take one of the characters that the GM has imported."""

    ID = "claim"
    STYLE = "primary"

    sheet_id: str


@dataclass(frozen=True)
class Answer(Button):
    """Give one of the answers to a prompt."""

    ID = "answer"

    prompt_id: str
    number: int


# At the GM's desk


class UseTable(Button):
    """Make the presser's DM run the button's table, or with none be its own."""

    ID = "use"


@dataclass(frozen=True)
class RunSaved(Button):
    """Run a saved check."""

    ID = "run"
    LABEL = "Run"
    STYLE = "primary"

    saved_id: str


@dataclass(frozen=True)
class DeleteSaved(Button):
    """Delete a saved check, and show this page of the others."""

    ID = "unsave"
    LABEL = "Delete"
    STYLE = "danger"

    saved_id: str
    page: int


@dataclass(frozen=True)
class SavedPage(Button):
    """Show a page of the presser's saved checks."""

    ID = "saved"

    page: int = 0


# On a character's panel


@dataclass(frozen=True)
class PanelButton(Button):
    """Show a character's panel, with one page of its buttons."""

    ID = "panel"
    LABEL = "More"

    game: str
    actor_key: str
    page: int

    @property
    def place(self) -> tuple[str, str, int]:
        """The fields that every button on the same panel starts with."""
        return self.game, self.actor_key, self.page


@dataclass(frozen=True)
class RollSkill(PanelButton):
    """Roll one of the skills on the sheet."""

    ID = "skill"

    skill_digest: str


@dataclass(frozen=True)
class RollFromPanel(PanelButton):
    """Roll in a group roll that waits for the character."""

    ID = "myroll"
    STYLE = "primary"

    group_id: str


@dataclass(frozen=True)
class StepCounter(PanelButton):
    """Change a counter by one."""

    ID = "step"

    counter_digest: str
    step: int


# For turning pages


@dataclass(frozen=True)
class TablePage(Button):
    """Show a page of `/table show`."""

    ID = "table"

    page: int = 0


@dataclass(frozen=True)
class EditSheet(Button):
    """Change a whole sheet in a form. Without a key, the form makes a new character."""

    ID = "editsheet"

    game: str
    character_key: str | None = None


@dataclass(frozen=True)
class SheetPage(Button):
    """Show a page of one sheet."""

    ID = "sheet"

    character_key: str
    page: int = 0


@dataclass(frozen=True)
class SheetsPage(Button):
    """Show a page of the caller's characters."""

    ID = "sheets"

    page: int = 0


@dataclass(frozen=True)
class LogPage(Button):
    """Show the rolls that came before a record, or else the newest."""

    ID = "log"

    whose: str
    before_id: str | None = None


Pager = TablePage | SheetPage | SheetsPage
