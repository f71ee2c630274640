"""What people do in a walk.

A step holds no id. It names people, places and buttons as a reader would, and messages by the step
that made them, so a list of steps can be replayed on another bot or with some steps left out.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

GM = "Gwen"
PLAYERS = ("Ann", "Bo", "Cy")
MODERATOR = "Max"
STRANGER = "Sam"
"""An outsider, who is given no seat or sheet."""
PEOPLE = (GM, *PLAYERS, MODERATOR, STRANGER)
ONLOOKER = "Olga"
"""Someone who takes no steps, and so can say what the table at large may know."""

ROLE = "Moderators"
EVERYONE = "everyone"
CHANNEL, THREAD, DM = "channel", "thread", "DM"
ANNEX = "annex"
"""A second channel, which both the GM and the stranger can manage, and so can link."""


def brief(value):
    """A typed value, short enough for a list of steps."""
    if isinstance(value, str) and len(value) > 60:
        return f"{value[:40]!r}… ({len(value)} characters)"
    return repr(value)


def spelled_out(values):
    """Options or answers, much as Discord shows them."""
    return " ".join(f"{name}: {brief(value)}" for name, value in values.items())


class Address(NamedTuple):
    """A message: the step that made it, who can read it, and which of that step's it is."""

    step: int
    audience: str
    position: int

    def __str__(self):
        return f"message {self.position + 1} of step {self.step} to {self.audience}"


@dataclass(frozen=True)
class Mention:
    """The value of an option that takes a user, a role or a channel."""

    name: str

    def __repr__(self):
        return f"@{self.name}"


@dataclass(frozen=True)
class Upload:
    """The value of an option that takes a file."""

    text: str

    def __repr__(self):
        return f"<a file of {brief(self.text)}>"


@dataclass(frozen=True)
class Pick:
    """One of the values on offer, counted round and round.

    With `offered_to`, it is taken from the suggestions that somebody else would get.
    """

    position: int
    offered_to: str | None = None

    def __repr__(self):
        whose = f"{self.offered_to}'s " if self.offered_to else ""
        return f"<{whose}choice {self.position + 1}>"

    def among(self, offered):
        """The value of the choice that this picks."""
        return offered[self.position % len(offered)]["value"]


@dataclass(frozen=True)
class Command:
    """A slash command. With `needs`, it is left out unless that earlier step rolled dice."""

    number: int
    who: str
    place: str
    name: str
    options: dict
    needs: int | None = None

    @property
    def verb(self):
        """The last word of the name, which the games share: `check`, `call`, `hidden`."""
        return self.name.split()[-1]

    def __str__(self):
        return f"{self.who} in the {self.place}: /{self.name} {spelled_out(self.options)}"


@dataclass(frozen=True)
class Typing:
    """Typing in an option, to see its suggestions."""

    number: int
    who: str
    place: str
    name: str
    option: str
    text: str

    def __str__(self):
        box = f"/{self.name} {self.option}"
        return f"{self.who} in the {self.place} types {brief(self.text)} in {box}"


@dataclass(frozen=True)
class Press:
    """Pressing a button, or choosing `choice` in a menu, even if it has since been removed."""

    number: int
    who: str
    message: Address
    label: str
    choice: Pick

    def __str__(self):
        return f"{self.who} presses [{self.label}] on {self.message}"


@dataclass(frozen=True)
class SecondPress:
    """Sending the latest press again, as a phone does that has not seen what came of it."""

    number: int
    who: str


@dataclass(frozen=True)
class Submit:
    """Sending the form that step `form` opened, with answers by the boxes' labels."""

    number: int
    who: str
    form: int
    answers: dict

    def __str__(self):
        return f"{self.who} sends the form of step {self.form}: {spelled_out(self.answers)}"


@dataclass(frozen=True)
class NewThread:
    """Starting a thread, which is then a place called `name`. Everybody is let in."""

    number: int
    who: str
    place: str
    name: str
    private: bool

    def __str__(self):
        kind = "private" if self.private else "public"
        return f"{self.who} in the {self.place} starts a {kind} thread, the {self.name}"


@dataclass(frozen=True)
class Restart:
    """Stopping the bot, and starting a new one on the same database."""

    number: int
    who = None

    def __str__(self):
        return "The bot restarts"


def is_choice_of_table(step):
    """Whether the GM is choosing the table that their DM is for."""
    return isinstance(step, Command) and (step.who, step.name) == (GM, "table use")


def typed(who, name, place=CHANNEL, /, **options):
    """A command that has no number yet."""
    return Command(0, who, place, name, options)


def numbered(*steps):
    """The steps, numbered from 1."""
    return [replace(step, number=number) for number, step in enumerate(steps, start=1)]


def script(*commands):
    """Numbered commands in the channel, each given as who types it, its name and its options."""
    return numbered(*(typed(who, name, **options) for who, name, options in commands))


def listing(steps):
    """The steps, one to a line."""
    return "\n".join(f"{step.number:4}. {step}" for step in steps)
