"""The pages of `/help`. A test runs every command that they show."""

from bot.ui.message import Message, page_of_text
from rules.game import Game
from rules.games import GAMES

TOPICS = {
    "start": (
        "Start here",
        """\
**Roll with `/r`**, in one line: a skill, what it is against, and what it is for.
{lines}
`/r text: 2d6+3 fire`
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
    "rise": (
        "Rise",
        """\
**Checks.** d10 + modifier must meet the DV. Ten over is critical.
`/rise check skill: Swim dv: Very Hard modifier: +6`
**Trying again.** Actions can be retried. Awareness, Deduction, Knowledge and Social Insight \
get one try for each `purpose`, until the GM allows New information.
`/rise check skill: Awareness dv: 10 purpose: find the door`
**Free actions.** One for each purpose in a round.
`/rise check skill: Balance dv: 5 free_action: True`
**Helping.** Roll against DV − 5 to give +2, however many help. Press Help, or use `/rise help`.
**Time.** Each full 5 over the DV halves a task of a minute or more.
`/rise check skill: Devices dv: 10 time: 10 min`
**Exert** rerolls a failure with +2, for 2 fatigue. Too much fatigue costs you on every check.
**Odds**
`/rise odds dv: 15 modifier: +6 helpers: +2, +4`""",
    ),
    "dino": (
        "Dino-Pirates of Ninja Island",
        """\
**Checks.** d20 + modifiers must meet the Difficulty. If 5 would do, you take it with no roll.
`/dino check skill: Climb difficulty: 15 modifier: +10`
**Taking 10** needs calm. **Taking 20** takes 20 times as long, and brings any mishap.
`/dino check skill: Search difficulty: 22 take: 20 time: 1 min`
**Challenges** add 5 each. `fast` saves time; `style` earns +2 on your next interaction check. \
A `mishap` follows a failure by that much.
`/dino check skill: Jump difficulty: 10 fast: 1 style: True time: standard mishap: 10`
**Two tasks at once** add 10 to one of them.
`/dino simultaneous skill: Climb difficulty: 10 second_skill: Stealth second_difficulty: 10`
**Aid** is Difficulty 10 for +2, and more above 20. It all adds up. Press Aid, or use `/dino aid`.
**Stunts** lend a fifth of a second skill, even after the roll. Press Stunt.
**Conviction** rerolls the die, and a new 1 to 10 gains 10. Your sheet's Level gives the points.
**Saves and attacks** are always rolled.
`/dino check skill: Will difficulty: 12 modifier: +2`
**Odds**
`/dino odds difficulty: 20 modifier: +8`""",
    ),
    "mello": (
        "RPGmello",
        """\
**Checks.** 2d6 + points must meet the target. Each burned card adds 1.
`/mello check skill: Stealth target: 9 modifier: 2 burn: 1`
**Perils.** Roll a die for each point in a stat, to match the symbols. A burned card replaces \
a die. Doubling half the symbols is a critical pass; matching under half is a critical failure.
`/mello peril stat: Wits symbols: 2 moons, 1 sword dice: 5 burn: moon`
**Exploding.** Give your pool, and each Wyld earns another die while it lasts.
`/mello peril stat: Spirit symbols: sun wyld dice: 4 explode: 3`
With the full rules on, I keep the pool for you.
**Dice alone**, as in a fight:
`/mello roll dice: 4`
**Party checks** pool everyone's symbols. Press Burn to pick your cards, or Boost to give \
an ally a bonus or a card.
`/mello party symbols: 2 swords, 2 shields, sun stat: Body`
**Odds**, with the best cards to burn from your hand:
`/mello odds symbols: moon moon sword dice: 5 hand: moon sword rot`""",
    ),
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
**A rest** refills the explode pool, and a long one clears fatigue.
`/table rest length: long`
**The full rules** add skills' own mishaps, and keep the explode pool from roll to roll.
`/table rules full_rules: True`""",
    ),
    "log": (
        "The log, free rolls and privacy",
        """\
`/roll dice: 2d6+3 fire damage`
It also reads `1d20+5 adv`, `4d6 drop lowest`, `1d10!`, `(2d6+3)*2`, `1d8[slashing]`, \
`3#1d20+4` for three rolls, and `1d20+5 vs 15`.
Every die comes from the operating system's secure random source, through Python's `secrets`. \
Each face is equally likely, and no roll depends on an earlier one.
`/log show` lists the rolls that you may see, and the secrets that you were told.
`/log stats` says whether the dice really hate you.
`/log export format: csv`
`/privacy dms setting: stop` stops secrets by DM.
`/privacy forget` erases your sheets and your name.""",
    ),
}


def draw_topic(topic: str, game_in_play: str | None) -> Message:
    """Draw one page, and name the others. The table's own game comes first."""
    title, text = TOPICS[topic]
    if topic == "start":
        text = text.format(**_first_commands(GAMES.get(game_in_play or "")))
    topics = sorted(TOPICS, key=lambda one: one not in ("start", game_in_play))
    return Message(page_of_text(title, [text], f"Topics: {', '.join(topics)}"), private=True)


def _first_commands(game: Game | None) -> dict[str, str]:
    """Until the table has a game, each game's line starts with its name."""
    if game:
        lines = [f"`/r text: {game.dialect.EXAMPLE}`"]
    else:
        lines = [f"`/r text: {one.key} {one.dialect.EXAMPLE}`" for one in GAMES.values()]
        game = next(iter(GAMES.values()))
    sheet = f"`/sheet set game: {game.title} name: Rina values: {game.sheet_example}`"
    return {"lines": "\n".join(lines), "sheet": sheet}
