"""`/me`: a private panel from which a character rolls, answers open rolls and changes counters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.play.characters import actors, counters, effects, health, roster, sheets, which_game
from bot.play.characters.sheet_form import EditSheet
from bot.play.checks import catching_up, counting, line_commands, making, one_line
from bot.play.core import links, questions
from bot.play.core.buttons import Button, Menu, Row
from bot.play.core.context import Context
from bot.play.core.replies import Line, Notice, Reply, TableName, by_name, joined
from bot.play.fights import board, turns
from bot.play.groups import answering, lookup, nudging
from bot.play.groups.answering import Roll
from bot.store.erasing import Naming
from bot.store.ids import digest
from bot.store.people import Actor, Character, Seat
from bot.store.rolls import GroupRoll
from bot.store.tables import GmPost, Table
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import key, signed

ROWS = 5
"""The most rows of buttons and menus that a Discord message can have."""
BUTTONS_IN_A_ROW = 4
"""How many buttons go in a row. It is one fewer than fit, to leave room for `More`."""
MOST_IN_MENUS = (ROWS - 1) * Menu.MOST
"""The most choices that a panel's menus hold in all. One row is left for buttons."""
OPEN_ROLLS_LISTED = 8
COUNTERS_IN_A_LINE = 4
THREADS_SEARCHED = 25
MOST_TABLES = 25
GONE = "That character is gone. Open the panel again."
NOTHING_WAITS = "No turn or roll is waiting for you at any table that we can both see."


@dataclass(frozen=True)
class MyCharacter(Button):
    """Open the presser's own panel. Where the table's game is not known, `game` says which."""

    ID = "me"
    LABEL = "My character"

    game: str | None = None


@dataclass(frozen=True)
class PanelButton(Button):
    """Show a character's panel, with one page of its buttons."""

    ID = "panel"
    LABEL = "More"

    game: str
    actor_key: str
    page: int

    @property
    def address(self) -> tuple[str, str, int]:
        """The fields that every button on the same panel starts with."""
        return self.game, self.actor_key, self.page


@dataclass(frozen=True)
class RollSkill(PanelButton):
    """Roll one of the skills on the sheet."""

    ID = "skill"

    skill_digest: str


@dataclass(frozen=True)
class RollSaved(PanelButton):
    """Roll one of the character's saved rolls."""

    ID = "myline"

    name_digest: str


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


@dataclass(frozen=True)
class HarmOrHeal(PanelButton):
    """Ask how much damage or healing the character gets, and apply it."""

    ID = "harm"

    is_healing: bool


@dataclass(frozen=True)
class Switch(PanelButton):
    """List the presser's characters, in place of the panel."""

    ID = "switch"
    LABEL = "Switch character"


@dataclass(frozen=True)
class Play(PanelButton):
    """Play this character at the table, and show their panel."""

    ID = "play"


def show(ctx: Context, character: str | None) -> Notice:
    """Open the panel of the character that is named, or of the one being played."""
    if character is None:
        return press(ctx, MyCharacter())
    game, actor = which_game.one_character_meant(ctx, character)
    return _panel(ctx, game, actor)


def press(ctx: Context, button: MyCharacter) -> Notice:
    """Open the panel of whomever the caller plays here, or first ask in which game."""
    game = button.game if button.game in ctx.games else which_game.game_in_play(ctx)
    if game is None:
        choices = [MyCharacter(one.key, label=one.title) for one in ctx.games.values()]
        return Notice("Which game do you play here?", private=True, buttons=choices)
    return _panel(ctx, game, roster.played_by(ctx, ctx.person, game))


# The panel's own buttons. Each brings the panel up to date.


def show_page(ctx: Context, button: PanelButton) -> Notice:
    """Show the panel with another page of its buttons."""
    return _panel(ctx, button.game, _actor_of(ctx, button), button.page)


def roll_skill(ctx: Context, button: RollSkill) -> Reply | None:
    """Roll a skill in public, as `/r` would with its name alone."""
    actor = _actor_of(ctx, button)
    skill = _with_digest(
        button.skill_digest, list(actors.sheet_of(ctx, actor).numbers(ctx.game(button.game).skills))
    )
    typed = line_commands.check_meant(ctx, actor, ctx.game(button.game), {"skill": skill})
    reply = making.roll_typed(ctx, typed)
    ctx.outbox.replacement = show_page(ctx, button)
    return reply


def roll_saved(ctx: Context, button: RollSaved) -> Reply | None:
    """Roll a saved roll, as `/r` would with its name alone. In a fight, a weapon offers targets."""
    actor = _actor_of(ctx, button)
    name = _with_digest(button.name_digest, list(actors.sheet_of(ctx, actor).saved_rolls))
    reply = one_line.roll_as(ctx, ctx.game(button.game), actor, name)
    ctx.outbox.replacement = show_page(ctx, button)
    return reply


def roll_in_group(ctx: Context, button: RollFromPanel) -> Reply | None:
    """Press an open roll's `Roll` button."""
    reply = answering.press_roll(ctx, Roll(button.group_id))
    ctx.outbox.replacement = show_page(ctx, button)
    return reply or lookup.entered(ctx, lookup.load(ctx, button.group_id))


def step_counter(ctx: Context, button: StepCounter) -> Reply:
    """Add one to a counter or take one off, as `/counter` would."""
    actor = _actor_of(ctx, button)
    name = _with_digest(button.counter_digest, list(counters.of(ctx, actor, button.game).values))
    request = counting.CounterRequest.typed(name=name, value=f"{button.step:+}")
    notice = counting.change(ctx, [actor], button.game, request)
    ctx.outbox.replacement = show_page(ctx, button)
    return notice


def harm_or_heal(ctx: Context, button: HarmOrHeal) -> Reply | None:
    """Give the character damage or healing, as `/r took 7` or `/r heal 3` would."""
    actor, amount = _actor_of(ctx, button), ""
    if box := ctx.game(button.game).fight_rules.amount_box(is_healing=button.is_healing):
        title = f"{'Healing' if button.is_healing else 'Damage'} for {actor}"
        amount = questions.fill_in(ctx, title, [box])[box.name]
    line = f"{'heal' if button.is_healing else 'took'} {amount}"
    reply = one_line.roll_as(ctx, ctx.game(button.game), actor, line)
    ctx.outbox.replacement = show_page(ctx, button)
    return reply


def offer_characters(ctx: Context, button: Switch) -> Notice:
    """Ask which of their characters the caller will play here."""
    choices = [
        Play(one.game, one.key, 0, label=f"{one.name} · {ctx.game(one.game).title}")
        for one in sorted(_playable(ctx), key=lambda one: key(one.name))
    ]
    menus = Menu.for_all("Choose a character", choices[:MOST_IN_MENUS])
    question = "Whom will you play at this table?"
    if len(choices) > MOST_IN_MENUS:
        question += " For one who is not listed, use /sheet use."
    back = PanelButton(*button.address, label="Back")
    return Notice(question, private=True, rows=[*menus, [back]])


def play(ctx: Context, button: Play) -> Notice:
    """Choose a character, as `/sheet use` would."""
    for character in _playable(ctx):
        if character.key == button.actor_key:
            notice = sheets.use(ctx, character.name, character.game)
            ctx.outbox.replacement = show_page(ctx, button)
            return notice
    raise Refusal(GONE, "/me")


def _playable(ctx: Context) -> list[Character]:
    owned = sheets.callers_characters(ctx)
    return [one for one in owned if not one.npc and one.game in ctx.games]


def _actor_of(ctx: Context, button: PanelButton) -> Actor:
    character = ctx.store.get(Character, ctx.server_id, button.actor_key)
    candidates = [character.actor] if character else []
    candidates += [roster.played_by(ctx, ctx.person, button.game)]
    candidates += [*roster.party(ctx, button.game), *roster.fighters(ctx, button.game)]
    for actor in candidates:
        if actor.key == button.actor_key and actors.is_known_to_caller(ctx, actor):
            roster.require_may_roll_for(ctx, actor)
            return actor
    raise Refusal(GONE, "/me")


def _with_digest(wanted: str, candidates: Sequence[str]) -> str:
    """Return the name whose digest is `wanted`, or refuse if there is none.

    A button's id holds a digest because the name itself may be too long.
    """
    for name in candidates:
        if digest(key(name)) == wanted:
            return name
    raise Refusal("That skill, roll or counter is no longer on the sheet. Open /me again.", "/me")


# Laying it out


def _panel(ctx: Context, game: str, actor: Actor, page: int = 0) -> Notice:
    panel = PanelButton(game, actor.key, page)
    waiting = _open_rolls(ctx, game, actor)
    menus = _skill_menus(ctx, panel, actor)
    rows = [*_in_rows(_roll_buttons(panel, waiting)), *_in_rows(_steps(ctx, panel, actor))]
    lines = _lines(ctx, game, actor, waiting)
    foes = board.foes_for_the_gm(ctx) if actors.is_caller(ctx, actor) else []
    lines += foes
    if not (menus or foes) and actors.is_caller(ctx, actor):
        lines.append(["No skills are saved yet. Add them, and each is two taps away."])
        character = actors.character_of(ctx, actor)
        rows.append([EditSheet(game, character.key if character else None, label="Add skills")])
    if any(character.key != actor.key for character in _playable(ctx)):
        rows.append([Switch(*panel.address)])
    shown = _page_of(rows, panel, rows_on_a_page=ROWS - len(menus))
    return Notice(*joined(lines), private=True, rows=[*shown, *menus])


def _lines(ctx: Context, game: str, actor: Actor, waiting: list[GroupRoll]) -> list[Line]:
    """Return a panel's text: waiting turns and rolls, recent events, then the character's state."""
    lines: list[Line] = list(_turn_owed(ctx)) if actor.user_id == ctx.user else []
    for group in waiting[:OPEN_ROLLS_LISTED]:
        lines.append(["⏳ Waiting for you: ", ctx.link(group.card_id, lookup.title(group))])
    lines += catching_up.since_they_acted(ctx, actor, game)
    lines.append(["\n" if lines else "", actor, f" · {ctx.game(game).title}"])
    if ctx.game(game).fighting and health.is_down(ctx, actor, game):
        lines.append([f"⚫ Down: {health.standing_of(ctx, actor, game).details[0]}"])
    theirs = counters.of(ctx, actor, game)
    described = [theirs.describe(counter) for counter in theirs.held.values()]
    for start in range(0, len(described), COUNTERS_IN_A_LINE):
        lines.append([" · ".join(described[start : start + COUNTERS_IN_A_LINE])])
    for effect in effects.described(ctx, actor):
        lines.append([f"✨ {effect}"])
    return lines


def _turn_owed(ctx: Context) -> Iterator[Line]:
    """Yield a link to the fight's board, if the turn there waits for the caller."""
    if fight := roster.fight(ctx):
        own = [one for one in turns.yet_to_finish(ctx, fight) if one.user_id == ctx.user]
        if own:
            yield ["▶️ ", ctx.link(fight.id, "Your turn"), ", as ", *by_name(own)]


def _open_rolls(ctx: Context, game: str, actor: Actor) -> list[GroupRoll]:
    """Return the open rolls in a game that wait for the caller's own character.

    Return none for anyone else's character, since `Roll` always rolls for the presser's own.
    """
    if actor.user_id != ctx.user:
        return []
    in_this_game = [group for group in lookup.known_open(ctx) if game == group.check.game]
    return [group for group in in_this_game if answering.waits_for(ctx, group, actor)]


def _roll_buttons(panel: PanelButton, waiting: list[GroupRoll]) -> list[Button]:
    return [
        RollFromPanel(*panel.address, group.id, label=f"Roll: {lookup.title(group)}")
        for group in waiting
    ]


def _steps(ctx: Context, panel: PanelButton, actor: Actor) -> list[Button]:
    buttons: list[Button] = []
    theirs = counters.of(ctx, actor, panel.game)
    has_health = any(rule.NAME in theirs.values for rule in theirs.game.health_counters)
    if theirs.game.fighting and (has_health or actors.character_of(ctx, actor)):
        buttons.append(HarmOrHeal(*panel.address, is_healing=False, label="Damage"))
        buttons.append(HarmOrHeal(*panel.address, is_healing=True, label="Heal"))
    for counter in theirs.held.values():
        if theirs.game.counter_rule(counter.name) in theirs.game.health_counters:
            continue
        least, most = theirs.ends(counter)
        for step in (-1, +1):
            if least <= counter.value + step <= most:
                label = f"{signed(step)} {counter.name}"  # a long name is cut at its end
                buttons.append(
                    StepCounter(*panel.address, digest(key(counter.name)), step, label=label)
                )
    return buttons


def _skill_menus(ctx: Context, panel: PanelButton, actor: Actor) -> list[Menu]:
    game = ctx.game(panel.game)
    sheet = actors.sheet_of(ctx, actor)
    buttons: list[Button] = [
        RollSaved(*panel.address, digest(key(name)), label=f"{name}: {line}")
        for name, line in sheet.saved_rolls.items()
    ]
    numbers = sheet.numbers(game.skills)
    for skill in sorted(filter(game.is_skill, numbers), key=key):
        label = f"{skill} {signed(numbers[skill]) if game.skills.are_signed else numbers[skill]}"
        buttons.append(RollSkill(*panel.address, digest(key(skill)), label=label))
    return Menu.for_all("Roll a skill", buttons[:MOST_IN_MENUS])


def _in_rows(buttons: list[Button]) -> list[list[Button]]:
    starts = range(0, len(buttons), BUTTONS_IN_A_ROW)
    return [buttons[start : start + BUTTONS_IN_A_ROW] for start in starts]


def _page_of(rows: list[list[Button]], panel: PanelButton, rows_on_a_page: int) -> list[Row]:
    """Return one page of rows. If there are several pages, add a `More` button to cycle them."""
    starts = range(0, len(rows), rows_on_a_page)
    if len(starts) <= 1:
        return list(rows)
    start = starts[panel.page % len(starts)]
    *first_rows, last_row = rows[start : start + rows_on_a_page]
    more = replace(panel, page=(panel.page + 1) % len(starts))
    return [*first_rows, [*last_row, more]]


# In a DM: the turns and rolls that wait at any table


def tables_that_wait(ctx: Context) -> list[Table]:
    """Return the tables that wait for the caller, whether or not the caller can still see them."""
    tables = []
    for table in _known_at(ctx):
        with ctx.visiting(table) as there:
            if _owed_here(there):
                tables.append(table)
    return tables[:MOST_TABLES]


def show_in_a_dm(ctx: Context, character: str | None, tables: Sequence[Table]) -> Notice:
    """List what waits at these tables, and then open the caller's panel if they have one here."""
    lines: list[Line] = []
    for table in tables:
        with ctx.visiting(table) as there:
            lines += [[*owed, " in ", TableName(table.channel_id)] for owed in _owed_here(there)]
    if character or which_game.game_in_play(ctx):
        ctx.outbox.add(show(ctx, character))
    heading = "Waiting for you:" if lines else NOTHING_WAITS
    return Notice(*joined([[heading], *lines]), private=True)


def _known_at(ctx: Context) -> list[Table]:
    """Return each table where the caller sits, is GM or has been named, with its threads."""
    table_ids: set[int] = set()
    for kind in (Seat, GmPost, Naming):
        table_ids |= ctx.store.ids(kind, "table_id", user_id=ctx.user)
    tables = {}
    for table_id in sorted(table_ids):
        threads = ctx.store.find(Table, parent_id=table_id, newest=THREADS_SEARCHED)
        for table in (ctx.store.get(Table, table_id), *threads):
            if table and not table.direct and not links.is_set_aside(ctx.store, table):
                tables[table.table_id] = table
    return list(tables.values())


def _owed_here(ctx: Context) -> list[Line]:
    """Return a line for the caller's turn at this table, and for each roll that waits for them."""
    lines = list(_turn_owed(ctx))
    for group in lookup.known_open(ctx):
        if group.table_id == ctx.table_id and ctx.user in nudging.users_waited_for(ctx, group):
            lines.append(["⏳ ", ctx.link(group.card_id, lookup.title(group))])
    return lines
