"""A fight as it is shown: its board, and the GM's own view of her foes.

A fight has one live board. `post` sends it afresh whenever the turn passes, since an edit notifies
nobody, and shrinks the board before it to one line.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from bot.play.characters import actors, health, homes, roster, seats, state
from bot.play.core import links
from bot.play.core.buttons import Button, Style
from bot.play.core.context import Context
from bot.play.core.replies import Expired, Line, Mention, Notice, Piece, Reply, by_name, joined
from bot.play.fights import turns
from bot.play.groups import nudging
from bot.store.fights import Fight, Fighter
from bot.store.people import Actor, Character
from bot.store.tables import Posted
from rules.base.conditions import LOSES_NEXT_TURN
from rules.base.effects import in_force
from rules.base.health import State
from rules.frozen import replace
from rules.text import key

MOST_BUTTONS = 25


@dataclass(frozen=True)
class FightButton(Button):
    """A button about one fight."""

    fight_id: str


@dataclass(frozen=True)
class Next(FightButton):
    """The button that passes the turn, unless the turn has passed since the button was drawn."""

    ID = "next"
    LABEL = "Next"
    STYLE: ClassVar[Style] = "primary"
    IS_FOR_THE_GM = True

    turns_passed: int


class Back(Next):
    """Undo the latest `Next`."""

    ID = "back"
    LABEL = "Back"
    STYLE = "secondary"


class NudgeTurn(FightButton):
    """Ping those whose turn it is."""

    ID = "nudgeturn"
    LABEL = "Nudge whoever's turn it is"
    STYLE: ClassVar[Style] = "primary"


@dataclass(frozen=True)
class KeepTurn(FightButton):
    """Pay what the game asks for a hero to keep a turn that they are about to lose."""

    ID = "keepturn"

    actor_key: str


class ChooseAttack(FightButton):
    """Offer the presser's attacks, and then the targets."""

    ID = "attack"
    LABEL = "Attack"
    STYLE = "danger"
    IS_FOR_THE_GM = True


class JoinFight(FightButton):
    """Bring the presser's character into the fight."""

    ID = "joinfight"
    LABEL = "Join"


class EndFight(FightButton):
    """End the fight, after confirming."""

    ID = "endfight"
    LABEL = "End"
    IS_FOR_THE_GM = True


@dataclass(frozen=True)
class Flip(FightButton):
    """The button that turns the game's `FightSwitch`, such as day or night, on or off."""

    ID = "flip"
    IS_FOR_THE_GM = True

    on: bool


class FighterRow(NamedTuple):
    """One fighter, as the whole table may see them."""

    actor: Actor
    state: State
    standing: str
    effects: tuple[str, ...]
    initiative: int | None
    is_up: bool
    has_acted: bool
    owes: tuple[str, ...]
    """The skill of each roll that the fighter still owes, such as a defence or a save."""


@dataclass(frozen=True, kw_only=True)
class FightBoard(Reply):
    """The message for a fight. It holds nothing that a player may not know."""

    id: str
    game_title: str
    heading: Line
    rows: list[FighterRow]
    buttons: list[Button]
    pings: list[int]
    private: bool = False


def load(ctx: Context, button: FightButton) -> Fight:
    """Return the fight behind a button, or refuse if it is over."""
    fight = roster.fight(ctx)
    if fight is None or fight.id != button.fight_id:
        raise Expired("That fight is over.", "every button")
    state.load(ctx, {ctx.table_id: [fighter.actor for fighter in fight.fighters]})
    return fight


def board(ctx: Context, fight: Fight, *, ping: bool = False) -> FightBoard:
    """Return a fight's board."""
    state.load(ctx, {ctx.table_id: [fighter.actor for fighter in fight.fighters]})
    up = turns.who_is_up(ctx, fight)
    waiting = [actor for actor in up if actor.key not in fight.done]
    in_order = sorted(fight.fighters, key=lambda fighter: fighter.rank, reverse=True)
    pings = _users_to_ping(ctx, fight, waiting) if ping else []
    heading = ["⚔️ That fight is over."] if fight.is_over else _heading(ctx, fight, waiting, pings)
    owed = turns.owed_rolls(ctx)
    return FightBoard(
        id=fight.id,
        game_title=ctx.game(fight.game).title,
        heading=heading,
        rows=[_row(ctx, fight, one, one.actor in up, owed) for one in in_order],
        buttons=[] if fight.is_over else _buttons(ctx, fight),
        pings=pings,
    )


def post(ctx: Context, fight: Fight, old_board_says: Line, *, ping: bool = True) -> Reply:
    """Post a fight's board after any other public replies, and shrink its previous board.

    The previous board is edited to `old_board_says`. Return the first reply to send, which may not
    be the board, and leave the rest in the outbox.
    """
    ctx.outbox.drop_redraw(fight.id)
    if old := ctx.store.get(Posted, fight.id):
        ctx.store.discard(old)
        is_pressed = old.message_id == ctx.caller.pressed_message_id
        if links.is_in_reach(ctx.store, old) and not is_pressed:
            ctx.outbox.edits.append((old, Notice(*old_board_says)))
    ctx.outbox.add(board(ctx, fight, ping=ping))
    show_foes_to_a_gm_who_is_away(ctx)
    ctx.outbox.extras.sort(key=lambda reply: reply.private)
    return ctx.outbox.extras.pop(0)


def as_a_line(ctx: Context, fight: Fight) -> Line:
    """Return a line with the round and whose turn it is, to replace a board that is out of date."""
    sharing = turns.who_is_up(ctx, fight) or turns.of_rank(fight, fight.turn)
    return [f"Round {ctx.table.round}", *([" · Turn of ", *by_name(sharing)] if sharing else [])]


def _heading(ctx: Context, fight: Fight, up: list[Actor], pings: list[int]) -> Line:
    switch = ctx.game(fight.game).fight_rules.SWITCH
    state_of_it = f" · {switch.on if fight.switches else switch.off}" if switch else ""
    line: list[Piece] = [f"⚔️ Round {ctx.table.round}{state_of_it} · "]
    line += ["Turn: ", *by_name(up)] if up else ["Nobody is left to act in this turn. Press Next."]
    for user in pings:
        line += [" ", Mention(user, ping=True)]
    for news in fight.news:
        line += ["\n", news.actor, f": {news.text}."]
    yet_to_attack = turns.yet_to_attack(ctx, fight)
    if any(actor.npc and health.is_down(ctx, actor, fight.game) for actor in yet_to_attack):
        line.append("\nThose who fell in this round still act in it.")
    for hero in (one for one in up if not turns.can_act(ctx, fight, one)):
        line += [
            "\n",
            hero,
            " is down and can't act. Make any roll still required of them, then press Next.",
        ]
    if up and not yet_to_attack and all(actor.npc for actor in up):
        line.append("\nThey have all attacked. The GM can press Next.")
    if turns.is_won(ctx, fight):
        line.append("\n🏁 No foe is left standing. The GM can press End.")
    return line


def nudge_button(ctx: Context) -> list[NudgeTurn]:
    """Return `NudgeTurn` in a list, if the caller is a referee and the turn waits for others."""
    fight = roster.fight(ctx)
    if fight and ctx.may_referee and _users_to_ping(ctx, fight, turns.yet_to_finish(ctx, fight)):
        return [NudgeTurn(fight.id)]
    return []


def nudge(ctx: Context, button: NudgeTurn) -> Notice:
    """Ping those whose turn it is."""
    fight = roster.fight(ctx)
    if fight is None or fight.id != button.fight_id:
        raise Expired("That fight is over.")
    ctx.require_referee("nudge")
    users = _users_to_ping(ctx, fight, turns.yet_to_finish(ctx, fight))
    notice = nudging.reminder(ctx, ["The ", ctx.link(fight.id, "fight")], users, fight.nudged_at)
    ctx.store.put(replace(fight, nudged_at=ctx.caller.at))
    return notice


def _users_to_ping(ctx: Context, fight: Fight, up: list[Actor]) -> list[int]:
    named = {fighter.actor.user_id for fighter in fight.fighters if fighter.was_named}
    others = dict.fromkeys(one.user_id for one in up if one.user_id and one.user_id != ctx.user)
    return [user for user in others if user in named or seats.is_present(ctx, user)]


def _row(
    ctx: Context, fight: Fight, fighter: Fighter, is_up: bool, owed: list[tuple[Actor, str]]
) -> FighterRow:
    actor, game = fighter.actor, fight.game
    state_of_them = health.standing_of(ctx, actor, game).state
    standing = [health.as_players_see(ctx, actor, game)]
    can_act = turns.can_act(ctx, fight, actor)
    has_acted = actor.key in (*fight.attacks.values(), *fight.done)
    if (state_of_them == "down") == can_act and not has_acted:
        standing.append("but still acts this round" if can_act else "can't act")
    if is_up and can_act:
        standing[0] = standing[0].replace(LOSES_NEXT_TURN, "acts now, but skips their next turn")
    condition = health.condition_before_first_turn(ctx, actor, game)
    if condition and state_of_them != "down":
        standing.append(condition.name.lower())
    if homes.lives_elsewhere(ctx, actor):
        standing = ["now in another campaign"]
    effects = state.public_effects(actor, state.effects_of(ctx, actor))
    return FighterRow(
        actor,
        state_of_them,
        ", ".join(["ally", *standing] if fighter.is_ally else standing),
        effects=tuple(effect.gain for effect in effects),
        initiative=fighter.rank[0] if ctx.game(game).fight_rules.initiative() else None,
        is_up=is_up,
        has_acted=has_acted,
        owes=tuple(skill for hero, skill in owed if hero.key == actor.key),
    )


def _effects_of(ctx: Context, actor: Actor) -> tuple[str, ...]:
    return tuple(effect.gain for effect in in_force(state.effects_of(ctx, actor)))


def _buttons(ctx: Context, fight: Fight) -> list[Button]:
    buttons: list[Button] = [Next(fight.id, fight.turns_passed)]
    if ctx.game(fight.game).has_attacks:
        buttons.append(ChooseAttack(fight.id))
    if fight.before:
        buttons.append(Back(fight.id, fight.turns_passed))
    buttons += [JoinFight(fight.id), EndFight(fight.id)]
    if switch := ctx.game(fight.game).fight_rules.SWITCH:
        is_on = bool(fight.switches)
        buttons.append(Flip(fight.id, not is_on, label=switch.off if is_on else switch.on))
    for hero in (one.actor for one in fight.fighters if not one.actor.npc):
        body = health.body_of(ctx, hero, fight.game)
        if offer := ctx.game(fight.game).fight_rules.way_to_keep_turn(body):
            buttons.append(KeepTurn(fight.id, hero.key, label=f"{offer.label}: keep {hero}'s turn"))
    return buttons[:MOST_BUTTONS]


def show_foes_to_a_gm_who_is_away(ctx: Context) -> None:
    """Privately send a caller who is away the numbers of the NPCs that they run in the fight.

    This is for a GM who runs the fight from a DM. It comes after whatever they have posted.
    """
    if ctx.caller.is_away and (lines := foes_for_the_gm(ctx)):
        ctx.outbox.add(Notice(*joined(lines), private=True))


def foes_for_the_gm(ctx: Context) -> list[Line]:
    """Give the numbers of each NPC in the fight that the caller runs, for their `/me`."""
    fight = roster.fight(ctx)
    if fight is None:
        return []
    foes = [actor for actor in health.fighters(ctx, fight.game) if actor.npc]
    foes = [foe for foe in foes if actors.is_known_to_caller(ctx, foe)]
    lines: list[Line] = []
    for foe in foes:
        condition = health.standing_of(ctx, foe, fight.game)
        facts = [condition.state, *condition.details, *_effects_of(ctx, foe)]
        lines.append(["⚔️ ", foe, f": {', '.join(facts)}"])
    for sheet_key in dict.fromkeys(foe.copy_of or foe.key for foe in foes):
        lines += _defences(ctx, fight.game, sheet_key)
    return lines


def _defences(ctx: Context, game: str, sheet_key: str) -> list[Line]:
    character = ctx.store.get(Character, ctx.server_id, sheet_key)
    defences = ctx.game(game).fight_rules.DEFENCES
    wanted = {key(one) for name, others in defences.items() for one in (name, *others)}
    values = character.sheet.values.items() if character else ()
    numbers = [f"{name} {value}" for name, value in values if key(name) in wanted]
    return [["🛡️ ", character.actor, f": {', '.join(numbers)}"]] if character and numbers else []
