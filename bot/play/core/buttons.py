"""Every button. A button carries ids and never state, so it works after a restart.

Its `ID` and the order of its fields are in posted messages, so they never change.
`bot.cogs.presses` says what each one does.
"""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    """The base of every button."""

    ID: ClassVar[str]
    LABEL: ClassVar[str] = ""
    STYLE: ClassVar[Style] = "secondary"

    label: str | None = field(default=None, kw_only=True)
    """Shown in place of `LABEL`."""
    emoji: str | None = field(default=None, kw_only=True)

    @property
    def text(self) -> str:
        """The words on it."""
        return self.label or self.LABEL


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


class TellThem(GroupButton):
    """Send a secret to those who passed a hidden check."""

    ID = "tell"
    LABEL = "Tell them"
    STYLE = "primary"


# On either


@dataclass(frozen=True)
class Help(Button):
    """Help with a failed check or a call. Where a call waits for several, the key says whom."""

    ID = "help"

    subject_id: str
    ally_key: str | None = None


@dataclass(frozen=True)
class Results(Button):
    """Show a blind roll or call to its GM."""

    ID = "results"
    LABEL = "Results"

    subject_id: str


# On the table's own messages


class Join(Button):
    """Take a seat."""

    ID = "join"
    LABEL = "Join"
    STYLE = "primary"


@dataclass(frozen=True)
class Answer(Button):
    """Give one of the answers to a prompt."""

    ID = "answer"

    prompt_id: str
    number: int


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
