"""The pages of `/help`. A test runs every command that they show.

The pages that all games share take their examples from a game that is on offer.
"""

from bot.ui.message import Message, page_of_text
from rules.base.game import FULL_RULES, Game
from rules.games import NO_GAME, Games
from rules.text import listed

FIRST_TOPICS = {
    "start": (
        "Start here",
        """\
**Roll with `/r`**, by typing a skill, its difficulty and, if you like, what the roll is for.
{lines}
`/r text: 2d6+3 fire`
The words can come in any order, and I ask if I am unsure.
**Open `/me`** to tap a skill, see your health, or answer a roll that the GM has asked for.
**Save your numbers** once, and I add them to every roll:
{sheet}
**See your chances** before you roll:
`/odds check: {check}`
**Press the buttons** under a result to try again, help, or correct a typo.

Running the game? `/call` asks for a roll, and `/hidden` makes one in secret. \
Read `/help topic: gm`.
Playing by post? Read `/help topic: posts`. For a game of your own, read `/help topic: games`.""",
    ),
    "gm": (
        "Running a game",
        """\
**1. Become the GM.** Your players then press Join.
`/table gm`
**2. Call for a check.** Each player answers with one press of Roll.
`/call check: {check} who: everyone`
Add `visibility` to keep the difficulty secret, or the results too (blind).
**3. Roll in secret**, here or in a DM with me. Only those who succeed hear of it.
`/hidden check: {check} reveal: The floor is hollow.`
**As you play**
`/table show` lists what is under way.
`/table round` starts the next round.
`/table scene name: The docks` starts a scene, which resets limits on retries and unused help.
`/table task` allows or forbids a retry, and `/log void` takes back a roll.
`/table link` makes another channel, such as one for the dice, share this game.
Press Judge under a roll to set its difficulty afterwards, or to fix a mistyped one.
In `who`, Guard x2 +3 adds two guards who roll at +3.
{about_fights}
To do all this from a DM, read `/help topic: desk`.""",
    ),
    "desk": (
        "The GM's desk",
        """\
Run a table from your DM with me. I post what is public in its channel.
**1. Choose the table**, once. Use `/table gm` in the game's channel, and then type this:
`/table use`
**2. Prepare** hidden checks and calls. Nothing is rolled, and only you see them.
`/hidden check: {check} reveal: A tripwire. save: the trap`
`/prep` lists them, each with Run and Delete.
**3. Play.** Calls, sheets, effects, counters, rounds and scenes all work from the DM.
`/table show` names who has yet to roll, and offers to Nudge them.
**4. Afterwards**, press Reveal or use `/log reveal` to show the table a secret roll.

Bring in the whole party with `/sheet import` and its `party` option. Each player then presses \
their character's name.""",
    ),
}
LAST_TOPICS = {
    "games": (
        "Any game, from a file",
        """\
`/game show` lists the games that you can play here. Add a game's name to see its rules and \
odds, and to download its file. Five ready-made games cover d20, 2d6, d6 pools, Fate dice and d100.
**To play one**, choose it with the `game` option of /table rules. Then /r, /call, /hidden and \
/odds all use it.
**To make your own**, a GM edits one of those files and uploads it with /game add. I show the \
rules in words before I save them, and I say how to fix any mistake.
A file describes the dice, the outcomes, the skills, and the rules for help, contests and fights. \
It can't describe spending points to change a roll, picture dice, or dice that each mean \
something different.
To change your game, upload its file again with the same `key` line. /game remove removes it.""",
    ),
    "fights": (
        "Fights",
        """\
**1. The GM gives each foe a sheet.** If a number is missing, I ask for it and remember it.
`/sheet set game: {fighter.key} name: ninja values: {fighter.fighting.FOE_EXAMPLE} npc: True`
**2. The GM starts the fight.** Later, use it to add fighters, or with no options to see the fight.
`/fight who: everyone, ninja x3`
**3. Attack** with the Attack button, or with /r. I apply the damage.
`/r text: {fighter.fighting.WEAPON_EXAMPLE} save: axe` saves an attack under the name axe.
`/r text: axe ninja 1` uses it. To attack as an NPC, the GM types: attack Rina as ninja 1.
`/r text: axe ninjas` attacks them all with one roll.
**4. Press Next** when your turn is done. The GM has Back to undo that, and End to end the fight.
**Traps and healing** need no attack.
`/r text: damage {fighter.fighting.DAMAGE_EXAMPLE} Rina`
`/me` has Damage and Heal for your own character.
**Conditions** such as Prone are added with /effect add. I then apply them to every roll.
`/fight remove: ninja 2` takes out a foe who flees.

Players see a foe only as unhurt, hurt or down. The GM sees its numbers in `/me`, and can \
overrule anything with /counter, /effect or /log void. Each game's topic has its rules.""",
    ),
    "posts": (
        "Play by post",
        """\
**Write your rolls into your post**, up to five, each as you would after /r:
> Rina takes a breath, and goes for it. [[{check}]]
Then long-press or right-click the post, and choose **Apps**, then **Roll**. A post rolls only once.
You or a GM can roll your post. If you post through Tupperbox or PluralKit, use your character's \
name from their sheet.
**Back after a while?** `/me` says whether it is your turn, which rolls wait for you, and what has \
happened to your character. In a DM with me, it lists what waits in every channel.
**Waiting for someone?** A GM finds Nudge buttons in `/table show`.""",
    ),
    "contests": (
        "Contests and standing rolls",
        """\
These work in {with_contests}. Results stay hidden until the contest ends.
**Everyone rolls the same skill**, and I rank them. Without `who`, \
anyone may join until you close it.
`/{contest_game} opposed skill: Swim modifier: +2`
**One skill against another** compares you with each opponent. A GM can put several \
characters on your `side`.
`/{contest_game} opposed skill: Stealth versus: {noticing} who: Guard x2 +3`
If a player names an NPC with no modifier, such as the guard, the GM presses Oppose to enter it.
**A standing roll**, such as a disguise, is rolled once and lasts through later scenes. \
Each character who comes across it gets one roll to beat it.
`/{contest_game} opposed skill: Disguise versus: {noticing} purpose: the false beard keep: True`
A GM can make it `secret`, and later roll against it with the `against` option of /hidden.""",
    ),
    "sheets": (
        "Character sheets",
        """\
Each of your sheets is for one server and one game. If a skill is not on the sheet, I use that \
skill's attribute.
{sheet}
`/sheet show`
`/sheet edit` opens the whole sheet in a form, where you can paste a stat block.
`/sheet use name: Rina` picks whom you play at this table.
Add `npc: True` for a sheet that only you can see.
`/sheet import` reads a CSV, xlsx or ods file: a name column, and a column for each skill.
`/sheet export` downloads your sheets.""",
    ),
    "effects": (
        "Effects, counters and rests",
        """\
**An effect** is a named bonus or penalty that I add to the rolls that you choose.
`/effect add name: Inspired value: +2 on: checks until: next turn`
The game's own conditions need no value, and are suggested as you type. \
Use `who` to put an effect on someone else.
`/effect remove name: Inspired`
**A counter** is a number that I keep for your character. Type +2 or -2 to change it, or \
a plain number to set it.
`/counter name: Magic value: 3 max: 5`
Counters that follow the game's own rules: {counters}.
**A rest** refills the counters that have `refill` set, and applies the game's rules for resting.
`/table rest length: long`
{full_rules}""",
    ),
    "log": (
        "The log, plain dice rolls and privacy",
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


def topics(games: Games) -> dict[str, tuple[str, str]]:
    """Return the title and text of every page by its topic. A game in Python brings its own."""
    own_pages = {game.key: (game.full_title, game.help) for game in games.values() if game.help}
    pages = FIRST_TOPICS | own_pages | LAST_TOPICS
    if not any(game.dialect.opposed_by for game in games.values()):
        del pages["contests"]
    if not any(game.has_attacks for game in games.values()):
        del pages["fights"]
    return pages


def topic_labels(games: Games) -> dict[str, str]:
    """Return the choices of the `topic` option."""
    return {topic: f"{topic}: {title}" for topic, (title, _) in topics(games).items()}


def draw_topic(topic: str, games: Games, in_play: Game | None) -> Message:
    """Draw one page, and name the others. The reader's own game comes first."""
    pages = topics(games)
    title, text = pages[topic]
    if topic not in games:
        text = _filled_in(text, games, in_play)
    others = sorted(pages, key=lambda one: one not in ("start", in_play and in_play.key))
    return Message(page_of_text(title, [text], f"Topics: {', '.join(others)}"), private=True)


def _filled_in(text: str, games: Games, in_play: Game | None) -> str:
    """Fill a shared page's blanks. A line of one blank goes if there is nothing to put in it.

    Until the reader has a game, each example starts with its game's key.
    """
    in_order = list(games.values())
    if in_play in (None, NO_GAME):
        shown = [one for one in in_order if one.help] or in_order[:1]
        lines = [f"{one.key} {one.dialect.example}" for one in shown]
        check = f"{shown[0].key} {shown[0].call_example}"
    else:
        assert in_play
        in_order = [in_play, *(one for one in in_order if one is not in_play)]
        lines, check = [in_play.dialect.example], in_play.call_example
    game = in_order[0]
    fighter = next((one for one in in_order if one.has_attacks), None)
    blanks = {
        "check": check,
        "fighter": fighter,
        "about_fights": "For turns and attacks, read `/help topic: fights`." if fighter else "",
        "lines": "\n".join(f"`/r text: {line}`" for line in lines),
        "sheet": f"`/sheet set game: {game.key} name: Rina values: {game.sheet_example}`",
        "counters": listed(rule.NAME for one in in_order for rule in one.counters) or "none",
        "full_rules": _full_rules(in_order),
        **_contest_blanks(in_order),
    }
    filled = [(line, line.format(**blanks)) for line in text.splitlines()]
    return "\n".join(new for old, new in filled if new or not old)


def _full_rules(games: list[Game]) -> str:
    additions = [game.full_rules_add for game in games if FULL_RULES in game.house_rules]
    if not additions:
        return ""
    return f"**The full rules** add {listed(additions)}.\n`/table rules full_rules: True`"


def _contest_blanks(games: list[Game]) -> dict[str, str]:
    with_contests = [game for game in games if game.dialect.opposed_by]
    if not with_contests:
        return {}
    opposed_by = with_contests[0].dialect.opposed_by or {}
    return {
        "with_contests": _groups(with_contests),
        "contest_game": with_contests[0].key,
        "noticing": opposed_by.get("Stealth", "Awareness"),
    }


def _groups(games: list[Game]) -> str:
    return listed(f"`/{game.key}`" for game in games)
