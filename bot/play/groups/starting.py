"""Starting a group roll of any kind, and posting it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.characters import names, which_game, who, who_lists
from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.play.groups import boards, ending, entering, lookup
from bot.play.groups.kinds import GroupKind
from bot.store.rolls import Entrant, GroupRoll, Visibility
from rules.check import Check
from rules.errors import Refusal
from rules.skills import Found
from rules.text import key
from rules.typed_skills import read_skill

MAX_OPEN = 50


def require_room(ctx: Context, visibility: Visibility) -> None:
    """Refuse one more open roll than a table can have."""
    # Secret ones are counted apart, or a refusal would show that they exist.
    is_secret = secrecy.is_unannounced(visibility)
    alike = [g for g in lookup.all_open(ctx) if secrecy.is_unannounced(g.visibility) == is_secret]
    if len(alike) >= MAX_OPEN:
        raise Refusal(
            f"A table can have {MAX_OPEN} open rolls, and this one has. Close one first; "
            "/table show lists them."
        )


def new_group(
    ctx: Context,
    kind: type[GroupKind],
    check: Check,
    entrants: Sequence[Entrant],
    visibility: Visibility,
) -> GroupRoll:
    """Return a new group roll, not yet stored. A note says if its skill was a near miss."""
    if len(entrants) > who_lists.MAX_ENTRANTS:
        raise who_lists.too_many()
    note = None
    if check.skill or kind.NEEDS_SKILL:
        skill, note = read_group_skill(ctx, check.skill, check, entrants)
        check = replace(check, skill=skill)
    ctx.register_table()
    return GroupRoll(
        id=ctx.new_id(),
        table_id=ctx.table_id,
        home_id=ctx.home_id if kind.OUTLASTS_SCENE else ctx.table_id,
        scene=ctx.table.scene,
        kind=kind.KEY,
        starter=ctx.person,
        check=check,
        visibility=visibility,
        trusted_gms=secrecy.gms_to_trust(visibility, ctx.gms),
        entrants=tuple(entrants),
        notes=(note,) if note else (),
    )


def read_group_skill(ctx: Context, typed: str, check: Check, entrants: Sequence[Entrant]) -> Found:
    """Read a skill that several will roll. One that the game lacks may be on any sheet."""
    on_sheets = names.skills_on_sheets(ctx, check.GAME, [entrant.actor for entrant in entrants])
    all_have_numbers = bool(entrants) and all(one.modifier is not None for one in entrants)
    has_number = check.modifier is not None or all_have_numbers
    own = [name for name in on_sheets if key(name) == key(typed)]
    return read_skill(typed, check.SKILLS, own, has_number=has_number)


def ask_the_table(
    ctx: Context, kind: type[GroupKind], check: Check, invited: str | None, visibility: Visibility
) -> GroupRoll:
    """Return a new group roll for those named in `invited`, or with nobody named, for anyone."""
    entrants = who.entrants(ctx, check.GAME, invited) if invited else []
    require_room(ctx, visibility)
    group = new_group(ctx, kind, check, entrants, visibility)
    return replace(group, invited_only=bool(entrants))


def post(ctx: Context, group: GroupRoll) -> boards.Board:
    """Roll for a new group roll's NPCs, store it, and ping the players that it waits for."""
    which_game.note_game(ctx, group.check.GAME)
    npcs = [
        entrant for entrant in group.yet_to_roll if entrant.actor.npc and not entrant.npcs_to_come
    ]
    group = ending.save(ctx, entering.roll_unasked(ctx, group, npcs), announce=False)
    ctx.outbox.redraws.remove(group.id)  # its message is this reply
    return boards.board(ctx, group, ping=True)
