"""A table's GMs and house rules, and wiping it."""

from bot.play import prompts, seats
from bot.play.requests import Confirmed
from bot.play.turn import Turn
from bot.play.views import Action, Mention, Notice, Offer
from bot.store.people import Person, Seat
from bot.store.rolls import GroupRoll, Record
from bot.store.tables import Glance, GmPost, Posted, Prompt, Standing, Table, Task
from rules.errors import Refusal
from rules.model import Model
from rules.numbers import MAX_HELPERS, HelperLimit

MAX_GMS = 25
TABLE_STATE = (GmPost, Seat, Standing, Task, Glance, Prompt, Posted, GroupRoll, Record, Table)


class HouseRules(Model):
    max_helpers: HelperLimit | None = None
    wide_interaction: bool | None = None


def change_gm(turn: Turn, someone: Person | None, remove: bool) -> Notice:
    person = someone or turn.person
    user, gms = person.user_id or turn.user, turn.gms
    if not (turn.may_referee or turn.caller.manages_channel):
        raise Refusal("This table has a GM. Only they or a channel manager can change who is GM.")
    if (user in gms) != remove:
        raise Refusal(f"{person} is {'not' if remove else 'already'} a GM here.")
    if len(gms) >= MAX_GMS and not remove:
        raise Refusal(f"A table can have at most {MAX_GMS} GMs.")
    gms = tuple(gm for gm in gms if gm != user) if remove else (*gms, user)
    turn.change_table(gms=gms)
    turn.store.delete(GmPost, table_id=turn.table_id)
    for gm in gms:
        turn.store.put(GmPost(user_id=gm, table_id=turn.table_id))
    if remove:
        return Notice(Mention(user), " is no longer a GM of this table.")
    seats.note_name(turn, person)
    return Notice(
        Mention(user, ping=user != turn.user),
        " is now a GM of this table. Players, press Join to take a seat: the GM can then call "
        "on you, and send you secrets by DM.",
        offers=(Offer(Action.JOIN),),
    )


def house_rules(turn: Turn, rules: HouseRules) -> Notice:
    if changes := rules.model_dump(exclude_none=True):
        turn.require_referee("change the house rules")
        turn.change_table(**changes)
    return Notice("House rules. ", describe_rules(turn.table), private=not changes)


def describe_rules(table: Table) -> str:
    limit = MAX_HELPERS if table.max_helpers is None else table.max_helpers
    helpers = "Any number of helpers" if limit == MAX_HELPERS else f"Helpers limited to {limit}"
    count = "count" if table.wide_interaction else "don't count"
    return f"{helpers}; Bluff and Intimidate {count} as interaction skills."


def ask_to_reset(turn: Turn) -> Notice:
    _require_authority(turn)
    text = (
        "This deletes the table's log, GMs, seats, tasks and open rolls for good. Sheets stay. "
        "To keep a copy of the log, use /log export first."
    )
    return prompts.confirm(turn, text, "Reset", Confirmed(kind="reset"))


def reset(turn: Turn) -> Notice:
    _require_authority(turn)
    for kind in TABLE_STATE:
        turn.store.delete(kind, table_id=turn.table_id)
    return Notice(turn.person, " has reset this table. Its log and state are gone.")


def _require_authority(turn: Turn) -> None:
    if not (turn.is_gm or turn.caller.manages_channel):
        raise Refusal("Only a GM, or someone who can manage the channel, can reset the table.")
