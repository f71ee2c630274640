"""A fight as it is shown: its board, the message that calls each turn, and the GM's own view."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.play.characters import actors, health, homes, roster, seats, state
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Expired, Line, Mention, Notice, Piece, Reply, by_name
from bot.play.fights import turns
from bot.store.fights import Fight, Fighter
from bot.store.people import Actor, Character
from rules.base.effects import in_force
from rules.base.health import State
from rules.text import key


@dataclass(frozen=True)
class FightButton(Button):
    """A button about one fight."""

    fight_id: str


@dataclass(frozen=True)
class Next(FightButton):
    """Pass the turn, if it is still the one that this button was drawn in."""

    ID = "next"
    LABEL = "Next"
    STYLE = "primary"
    IS_FOR_THE_GM = True

    turns_passed: int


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
    """Turn the game's `FightSwitch` on or off."""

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
    has_attacked: bool


@dataclass(frozen=True, kw_only=True)
class FightBoard(Reply):
    """The message for a fight. It holds nothing that a player may not know."""

    id: str
    game: str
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
    in_order = sorted(fight.fighters, key=lambda fighter: fighter.rank, reverse=True)
    pings = _users_to_ping(ctx, fight, up) if ping else []
    heading = ["⚔️ That fight is over."] if fight.is_over else _whose_turn(ctx, fight, up, pings)
    return FightBoard(
        id=fight.id,
        game=fight.game,
        heading=heading,
        rows=[_row(ctx, fight, fighter, fighter.actor in up) for fighter in in_order],
        buttons=[] if fight.is_over else _buttons(fight),
        pings=pings,
    )


def call_the_turn(ctx: Context, fight: Fight, *, ping: bool = True) -> Notice:
    """Say whose turn it is, in a new message that pings them, since an edit notifies nobody."""
    up = turns.who_is_up(ctx, fight)
    pings = _users_to_ping(ctx, fight, up) if ping else []
    return Notice(*_whose_turn(ctx, fight, up, pings), buttons=_buttons(fight), news_of=fight.id)


def _whose_turn(ctx: Context, fight: Fight, up: list[Actor], pings: list[int]) -> Line:
    switch = health.rules_of(fight.game).SWITCH
    state_of_it = f" · {switch.on if fight.switches else switch.off}" if switch else ""
    line: list[Piece] = [f"⚔️ Round {ctx.table.round}{state_of_it} · "]
    line += ["Turn: ", *by_name(up)] if up else ["Nobody can act."]
    for user in pings:
        line += [" ", Mention(user, ping=True)]
    fallen = [actor for actor in up if health.is_down(ctx, actor, fight.game)]
    if fallen and health.rules_of(fight.game).FALLEN_STILL_ACT:
        line.append("\nThose who fell in this round still act in it.")
    if turns.is_won(ctx, fight):
        line.append("\n🏁 Every foe is down. The GM can press End.")
    return line


def _users_to_ping(ctx: Context, fight: Fight, up: list[Actor]) -> list[int]:
    named = {fighter.actor.user_id for fighter in fight.fighters if fighter.was_named}
    others = dict.fromkeys(one.user_id for one in up if one.user_id and one.user_id != ctx.user)
    return [user for user in others if user in named or seats.is_present(ctx, user)]


def _row(ctx: Context, fight: Fight, fighter: Fighter, is_up: bool) -> FighterRow:
    actor = fighter.actor
    condition = health.condition_of(ctx, actor, fight.game)
    standing = health.as_players_see(ctx, actor, fight.game)
    if condition.state == "down" and turns.can_act(ctx, fight, actor):
        standing += ", but still acts this round"
    if homes.lives_elsewhere(ctx, actor):
        standing = "in play in another campaign"
    has_rolled = health.rules_of(fight.game).initiative() is not None
    return FighterRow(
        actor,
        condition.state,
        standing,
        effects=() if actor.npc else _effects_of(ctx, actor),
        initiative=fighter.rank[0] if has_rolled else None,
        is_up=is_up,
        has_attacked=actor.key in fight.attacks.values(),
    )


def _effects_of(ctx: Context, actor: Actor) -> tuple[str, ...]:
    return tuple(effect.gain for effect in in_force(state.effects_of(ctx, actor)))


def _buttons(fight: Fight) -> list[Button]:
    buttons: list[Button] = [Next(fight.id, fight.turns_passed), ChooseAttack(fight.id)]
    buttons += [JoinFight(fight.id), EndFight(fight.id)]
    if switch := health.rules_of(fight.game).SWITCH:
        is_on = bool(fight.switches)
        buttons.append(Flip(fight.id, not is_on, label=switch.off if is_on else switch.on))
    return buttons


def foes_for_the_gm(ctx: Context) -> list[Line]:
    """Give the numbers of each NPC in the fight that the caller runs, for their `/me`."""
    fight = roster.fight(ctx)
    if fight is None:
        return []
    foes = [actor for actor in health.fighters(ctx, fight.game) if actor.npc]
    foes = [foe for foe in foes if actors.is_known_to_caller(ctx, foe)]
    lines: list[Line] = []
    for foe in foes:
        condition = health.condition_of(ctx, foe, fight.game)
        facts = [condition.state, *condition.details, *_effects_of(ctx, foe)]
        lines.append(["⚔️ ", foe, f": {', '.join(facts)}"])
    for sheet_key in dict.fromkeys(foe.copy_of or foe.key for foe in foes):
        lines += _defences(ctx, fight.game, sheet_key)
    return lines


def _defences(ctx: Context, game: str, sheet_key: str) -> list[Line]:
    character = ctx.store.get(Character, ctx.server_id, sheet_key)
    defences = health.rules_of(game).DEFENCES
    wanted = {key(one) for name, others in defences.items() for one in (name, *others)}
    values = character.sheet.values.items() if character else ()
    numbers = [f"{name} {value}" for name, value in values if key(name) in wanted]
    return [["🛡️ ", character.actor, f": {', '.join(numbers)}"]] if character and numbers else []
