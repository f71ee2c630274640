"""The pages of `/help`. A test runs every command that they show."""

from bot.ui.message import Message, page_of_text
from rules.base.game import Game
from rules.games import GAMES

FIRST_TOPICS = {
    "start": (
        "Start here",
        """\
**Roll with `/r`**, in one line: a skill, what it is against, and what it is for.
{lines}
`/r text: 2d6+3 fire`
Its words can come in any order, and I ask if I am unsure. The `save` option keeps a line by name.
**Open `/me`** for your skills, counters and open rolls, each a tap or two away.
**Save your numbers** once, and I add them to every roll:
{sheet}
**Press the buttons** under a result to try again, help, or correct a typo.

Running the game? Read `/help topic: gm`. The other topics cover each game's rules.""",
    ),
    "gm": (
        "Running a game",
        """\
**1. Become the GM.** Your players then press Join to take a seat.
`/table gm`
**2. Call for a check.** Each player answers with one press of Roll.
`/rise call skill: Climb dv: Hard who: everyone`
Add `visibility` to keep the difficulty secret, or the results too (blind).
**3. Roll in secret**, here or in a DM with me. Only those who succeed hear of it.
`/rise hidden skill: Awareness dv: 10 reveal: The floor is hollow.`
`/dino` and `/mello` have the same `call` and `hidden`.
**As you play**
`/table show` lists what is under way.
`/table round` brings free actions back.
`/table scene name: The docks` clears tasks and help.
`/table task` allows or rules out a retry, and `/log void` strikes out a mistake.
`/table link` has another channel, such as one for the dice, play at this table.
Press Judge to give a roll its difficulty afterwards, or to mend a mistyped one.
In `who`, bring in NPCs with a number: Guard x2 +3.
To do all this from a DM, read `/help topic: desk`.""",
    ),
    "desk": (
        "The GM's desk",
        """\
Run a table from your DM with me. I post what is public in its channel.
**1. Choose the table**, once. Become its GM with `/table gm`, and type this there or in the DM:
`/table use`
**2. Prepare** hidden checks and calls. Nothing is rolled, and only you see them.
`/rise hidden skill: Awareness dv: 10 reveal: A tripwire. save: the trap`
`/prep` lists them, each with Run and Delete.
**3. Play.** Calls, party checks, sheets, effects, counters, rounds and scenes all work there.
`/table show` names who has yet to roll, and offers to Nudge them.
**4. Afterwards**, press Reveal or use `/log reveal` to show the table a secret roll.

Bring in the whole party with `/sheet import` and its `party` option. Each player then presses \
their character's name.""",
    ),
}
LAST_TOPICS = {
    "contests": (
        "Contests and kept totals",
        """\
These work in `/rise` and `/dino`. Totals stay covered until the contest ends.
**A race** ranks everyone. Without `who`, anyone may join until you close it.
`/rise opposed skill: Swim modifier: +2`
**One skill against another** is settled pair by pair. A GM can name a whole `side`.
`/rise opposed skill: Stealth versus: Awareness who: Guard x2 +3`
A player can name an NPC with no number, such as the guard. The GM then presses Oppose.
**A kept total** stands through scenes. Each observer gets one roll against it.
`/rise opposed skill: Disguise versus: Awareness purpose: the false beard keep: True`
A GM can keep it `secret`, and roll for observers with a hidden check's `against`.""",
    ),
    "sheets": (
        "Character sheets",
        """\
A sheet belongs to you, one server and one game. A skill that it lacks uses its attribute.
`/sheet set game: Rise name: Rina values: Climb +4, Str 3`
`/sheet show`
`/sheet edit` opens the whole sheet in a form, where you can paste a stat block.
`/sheet use name: Rina` picks whom you play at this table.
Add `npc: True` for a sheet that only you can see.
`/sheet import` reads a CSV, xlsx or ods file: a name column, and a column for each skill.
`/sheet export` gives you one back.""",
    ),
    "effects": (
        "Effects, counters and rests",
        """\
**An effect** is a named bonus or penalty that I add to every roll that it is on.
`/effect add name: Evil Eye value: +2 on: Wits until: next turn`
A condition, such as Shaken, Blinded or Asleep, needs no value. `who` puts it on someone else.
`/effect remove name: Evil Eye`
**A counter** is a number that I keep for your character. A sign changes it, and none sets it.
`/counter name: Magic value: 3 max: 5`
Fatigue, Conviction and Explosions follow their games' rules.
**A rest** fills the explode pool and counters with a `refill`, and a long one clears fatigue.
`/table rest length: long`
**The full rules** add skills' own mishaps, and keep the explode pool from roll to roll.
`/table rules full_rules: True`""",
    ),
    "log": (
        "The log, free rolls and privacy",
        """\
`/roll dice: 2d6+3 fire damage`
It also reads `1d20+5 adv`, `4d6 drop lowest`, `1d10!`, `(2d6+3)*2`, `1d8[slashing]`, \
`2d6r1`, `1d20mi10`, `6d10t8`, `4dF`, `1d8+str`, `3#1d20+4`, `1d20+4; 1d6+2`, `1d20+5 vs 15` and \
`d20 private`.
Every die comes from the operating system's secure random source, through Python's `secrets`. \
Each face is equally likely, and no roll depends on an earlier one.
`/log show` lists the rolls that you may see, and the secrets that you were told.
`/log stats` says whether the dice really hate you.
`/log export format: csv`
`/privacy dms setting: stop` stops secrets by DM.
`/privacy forget` erases your sheets and your name.""",
    ),
}


def topics() -> dict[str, tuple[str, str]]:
    """Return the title and text of every page by its topic. Each game brings its own."""
    games = {game.key: (game.full_title, game.help) for game in GAMES.values()}
    return FIRST_TOPICS | games | LAST_TOPICS


def topic_labels() -> dict[str, str]:
    """Return the choices of the `topic` option."""
    return {topic: f"{topic}: {title}" for topic, (title, _) in topics().items()}


def draw_topic(topic: str, game_in_play: str | None) -> Message:
    """Draw one page, and name the others. The table's own game comes first."""
    title, text = topics()[topic]
    if topic == "start":
        text = text.format(**_first_commands(GAMES.get(game_in_play or "")))
    others = sorted(topics(), key=lambda one: one not in ("start", game_in_play))
    return Message(page_of_text(title, [text], f"Topics: {', '.join(others)}"), private=True)


def _first_commands(game: Game | None) -> dict[str, str]:
    """Until the table has a game, each game's line starts with its name."""
    if game:
        lines = [f"`/r text: {game.dialect.EXAMPLE}`"]
    else:
        lines = [f"`/r text: {one.key} {one.dialect.EXAMPLE}`" for one in GAMES.values()]
        game = next(iter(GAMES.values()))
    sheet = f"`/sheet set game: {game.title} name: Rina values: {game.sheet_example}`"
    return {"lines": "\n".join(lines), "sheet": sheet}
