"""A result as it is shown: what its viewer may see of it, and the buttons that it offers."""

from dataclasses import dataclass

from bot.play import standings, tasks
from bot.play.secrecy import PUBLIC, Seen, Sight, Viewer, see
from bot.play.turn import Turn
from bot.play.views import Action, Offer, View
from bot.store.rolls import Record, UsedHelp, Veil
from rules.durations import Duration
from rules.games import GAMES


@dataclass(frozen=True)
class Panel:
    seen: Seen
    helpers: tuple[tuple[Seen, UsedHelp], ...]
    earlier: tuple[Seen, ...]
    """This character's other information checks with the skill, to show up a reworded retry."""
    offers: tuple[Offer, ...]


@dataclass(frozen=True)
class Card(View):
    id: str
    panels: tuple[Panel, ...]
    private: bool

    @property
    def time_together(self) -> Duration | None:
        """When two simultaneous tasks both succeed, the slower sets the time for the pair."""
        results = [panel.seen.result for panel in self.panels]
        times = [r.time for r in results if r and r.succeeded and r.time]
        return max(times, key=lambda time: time.seconds) if len(times) == 2 else None


def card(turn: Turn, record: Record, viewer: Viewer = PUBLIC) -> Card:
    """A card for any viewer but the public is private, and has no buttons."""
    pair = [turn.store.get(Record, one) for one in record.together] or [record]
    panels = tuple(panel for one in pair if one and (panel := _panel(turn, one, viewer)))
    return Card(record.card_id, panels, private=viewer != PUBLIC)


def see_id(turn: Turn, record_id: str | None, viewer: Viewer) -> Seen | None:
    record = turn.store.get(Record, record_id) if record_id else None
    return see(record, viewer) if record else None


def _panel(turn: Turn, record: Record, viewer: Viewer) -> Panel | None:
    if (seen := see(record, viewer)) is None:
        return None
    helpers = ((see_id(turn, used.record_id, viewer), used) for used in seen.helps)
    looks = record.before.skill.looks if record.check and record.check.is_information else ()
    earlier = (see_id(turn, look, viewer) for look in looks)
    return Panel(
        seen,
        helpers=tuple((helper, used) for helper, used in helpers if helper),
        earlier=tuple(look for look in earlier if look and not look.voided),
        offers=tuple(_offers(turn, record, seen)) if viewer == PUBLIC else (),
    )


def _offers(turn: Turn, record: Record, seen: Seen) -> list[Offer]:
    """These depend on the verdict only through `seen`, so they give nothing away."""
    check, ids = record.check, (record.id,)
    if check is None or seen.voided or seen.type not in ("check", "help", "peril"):
        return []
    game, offers = GAMES[check.GAME], []
    if seen.type == "check" and check.is_information:
        offers.append(Offer(Action.NEW_INFORMATION, ids))
    elif seen.type == "check" and seen.result and seen.result.failed:
        task = tasks.task_of(turn, record)
        if task and task.last == record.id and task.blocked != "close":
            offers.append(Offer(Action.RETRY, ids))
            offers += [Offer(Action.HELP, ids, game.helping.verb)] if game.helping else []
    if seen.type != "peril" and standings.is_latest(turn, record):
        offers += [Offer(Action.STUNT, ids)] if check.takes_stunt else []
        offers.append(Offer(Action.CORRECT, ids))
    if seen.veil is Veil.BLIND and seen.sight < Sight.ALL:
        offers.append(Offer(Action.RESULTS, ids))
    return offers
