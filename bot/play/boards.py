"""A group roll as it is shown: its terms, who has rolled, and its buttons."""

from dataclasses import dataclass
from fractions import Fraction

from bot.play import actors, cards, groups, seats, settling
from bot.play.secrecy import PUBLIC, Seen, Sight, Viewer, sight
from bot.play.turn import Turn
from bot.play.views import Action, Offer, Piece, View
from bot.store.people import Person
from bot.store.rolls import Entrant, GroupKind, GroupRoll, GroupStatus, Record, Veil
from bot.store.tables import Posted
from rules.check import Check
from rules.contest import Decision
from rules.games import GAMES
from rules.mello.chances import pass_chance
from rules.mello.grades import Tally
from rules.mello.peril import MAX_DICE, Peril
from rules.symbols import Symbol

SAMPLE_POOLS = (3, 6, 12)


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    seen: Seen | None
    handicap: int = 0


@dataclass(frozen=True)
class Board(View):
    id: str
    kind: GroupKind
    status: GroupStatus
    game: str
    veil: Veil
    starter: Person
    skill: str
    versus: str | None
    purpose: str | None
    terms: Check | None
    """The check that was asked for, if the viewer may know its difficulty."""
    notes: tuple[str, ...]
    invited_only: bool
    rows: tuple[Row, ...]
    decision: Decision | None
    winner: tuple[Piece, ...]
    tally: Tally | None
    outlook: dict[int, Fraction]
    """An open party check's chance to pass, by the number of dice still to come."""
    offers: tuple[Offer, ...]
    pings: tuple[int, ...]
    private: bool


def board(turn: Turn, group: GroupRoll, viewer: Viewer = PUBLIC, *, ping: bool = False) -> Board:
    check, rolled = group.check, groups.rolls(turn, group)
    handicaps = {n: r.check.handicap for n, r in rolled.items() if r.check and group.decision}
    rows = (
        Row(entrant, cards.see_id(turn, entrant.record_id, viewer), handicaps.get(n, 0))
        for n, entrant in enumerate(group.entrants)
    )
    limit = [] if group.max_helpers is None else [f"Helpers allowed: {group.max_helpers} each."]
    awaited = dict.fromkeys(e.actor.user_id for e in group.awaited if group.status == "open")
    return Board(
        id=group.id,
        kind=group.kind,
        status=group.status,
        game=check.GAME,
        veil=group.veil,
        starter=group.starter,
        skill=check.skill,
        versus=group.versus,
        purpose=check.purpose,
        terms=check if sight(group, viewer) is Sight.ALL else None,
        notes=(*group.notes, *check.describe(), *limit),
        invited_only=group.invited_only,
        rows=tuple(rows),
        decision=group.decision,
        winner=tuple(settling.winner(group)),
        tally=settling.party_tally(turn, group),
        outlook=_outlook(turn, group, list(rolled.values())),
        offers=tuple(_offers(group, viewer)),
        pings=tuple(user for user in awaited if user and ping),
        private=viewer != PUBLIC,
    )


def shown_again(turn: Turn, subject_id: str) -> tuple[View | None, Posted | None]:
    """A record's or group roll's public message as it now stands, and where it was posted."""
    posted = turn.store.get(Posted, subject_id)
    subject = turn.store.get(GroupRoll, subject_id) or turn.store.get(Record, subject_id)
    if subject is None or sight(subject, PUBLIC) is Sight.NOTHING:
        return None, posted
    view = board(turn, subject) if isinstance(subject, GroupRoll) else cards.card(turn, subject)
    return view, posted


def _offers(group: GroupRoll, viewer: Viewer) -> list[Offer]:
    ids, helping = (group.id,), GAMES[group.check.GAME].helping
    is_open = group.status == "open"
    if viewer != PUBLIC:
        return [Offer(Action.CLOSE, ids)] if is_open and group.veil is Veil.HIDDEN else []
    offers = [Offer(Action.ROLL, ids), Offer(Action.ADJUST, ids)] if is_open else []
    if is_open and group.kind == "call" and helping and group.max_helpers != 0:
        offers.append(Offer(Action.HELP, ids, helping.verb))
    if group.kind == "call" and group.veil is Veil.BLIND:
        offers.append(Offer(Action.RESULTS, ids))
    return [*offers, Offer(Action.CLOSE, ids)] if is_open else offers


def _outlook(turn: Turn, group: GroupRoll, rolled: list[Record]) -> dict[int, Fraction]:
    """From the sheets of those still to roll, or for sample pools if any has no number."""
    check = group.check
    if group.kind != "party" or group.status != "open" or not isinstance(check, Peril):
        return {}
    pool = [symbol for record in rolled for symbol in record.result.symbols]
    to_come = group.awaited
    if not group.invited_only:
        playing = (actors.active(turn, player, check.GAME) for player in seats.players(turn))
        to_come = [place for actor in playing if (place := groups.place_for(group, actor))]
    dice, starts = 0, list[Symbol]()
    for entrant in to_come:
        sheet = actors.sheet_of(turn, entrant.actor)
        points = entrant.modifier
        if points is None and (entry := sheet.number(check.skill, check.SKILLS)):
            points = entry[1]
        if points is None:
            dice = 0
            break
        dice += min(max(points, 0), MAX_DICE)
        starts += sheet.start
    if dice:
        return {dice: pass_chance(check.symbols, pool + starts, dice)}
    return {size: pass_chance(check.symbols, pool, size) for size in SAMPLE_POOLS}
