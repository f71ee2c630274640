"""How a group roll ends: contests are decided, party checks graded, and totals uncovered."""

from bot.play import groups, standings
from bot.play.turn import Turn
from bot.play.views import Mention, Notice, Piece
from bot.store.rolls import GroupRoll, GroupStatus, Record, Veil
from rules import contest
from rules.check import Check
from rules.games import GAMES
from rules.mello.grades import Tally, tally
from rules.mello.odds import GRADES
from rules.mello.peril import Peril
from rules.result import Outcome, Part


def save(turn: Turn, group: GroupRoll, *, announce: bool = True) -> GroupRoll:
    """Store a changed group roll, which ends if everyone who was asked has now rolled."""
    if group.status == "open" and group.invited_only and not group.awaited:
        group = end(turn, group, "complete")
        if announce:
            turn.also(announcement(turn, group))
        return group
    turn.redraw(group.id)
    return turn.store.put(group)


def end(turn: Turn, group: GroupRoll, status: GroupStatus) -> GroupRoll:
    group = group.but(status=status)
    if group.kind == "kept":
        _uncover_kept(turn, group)
    elif group.kind == "party":
        grade_party(turn, group)
    elif group.kind == "contest" and status != "cancelled":
        group = _decide(turn, group)
    turn.redraw(group.id)
    return turn.store.put(group)


def announcement(turn: Turn, group: GroupRoll) -> Notice:
    """Edits notify nobody and may be far up the channel, so an ending gets its own line."""
    pieces: list[Piece] = ["The ", turn.link(group.id, groups.title(group))]
    if group.status == "cancelled":
        pieces.append(" is cancelled, with no result.")
    elif group.decision:
        pieces += [" is settled: ", *winner(group), "."]
    elif score := party_tally(turn, group):
        pieces.append(f" is graded: {GRADES[score.grade]}.")
    else:
        pieces.append(f" is {group.status}.")
    starter = group.starter.user_id
    if group.status == "complete" and starter and starter != turn.user:
        pieces += [" ", Mention(starter, ping=True)]
    return Notice(*pieces, private=group.veil is Veil.HIDDEN)


def winner(group: GroupRoll) -> list[Piece]:
    """How a settled contest came out, in a few words."""
    if group.decision is None:
        return []
    entrants, bouts = group.entrants, group.decision.bouts
    if group.decision.order or len(bouts) == 1:
        return [entrants[(group.decision.order or (bouts[0].winner,))[0]].actor, " wins"]
    side = [entrant.actor for entrant in entrants if entrant.acting]
    won = sum(entrants[bout.winner].acting for bout in bouts)
    return [side[0] if len(side) == 1 else group.check.skill, f" wins {won} of {len(bouts)} pairs"]


def party_tally(turn: Turn, group: GroupRoll) -> Tally | None:
    if group.kind != "party" or not isinstance(group.check, Peril):
        return None
    pool = [s for record in groups.rolls(turn, group).values() for s in record.result.symbols]
    return tally(group.check.symbols, pool)


def grade_party(turn: Turn, group: GroupRoll) -> None:
    """Everyone's record takes the grade of the pool, once there is one."""
    score = party_tally(turn, group) if group.status in ("complete", "closed") else None
    for record in groups.rolls(turn, group).values():
        turn.store.put(record.but(result=record.result.but(outcome=score.grade if score else None)))


def _checks(rolled: dict[int, Record]) -> dict[int, Check]:
    return {n: record.check for n, record in rolled.items() if record.check}


def _oppose(turn: Turn, rolled: dict[int, Record], actors: list[int] | None) -> contest.Decision:
    """Pair `actors` off against the rest, or with none run a race."""
    checks = _checks(rolled)
    scores = {n: (rolled[n].result.total or 0) - check.handicap for n, check in checks.items()}

    def reroll(entrant: int) -> int:
        return checks[entrant].reroll(turn.dice)

    if actors is None:
        return contest.race(scores, reroll)
    game = GAMES[next(iter(checks.values())).GAME]
    return contest.pair_off(scores, actors, reroll, actor_wins_ties=game.actor_wins_ties)


def _decide(turn: Turn, group: GroupRoll) -> GroupRoll:
    rolled = groups.rolls(turn, group)
    acting = [n for n in rolled if group.entrants[n].acting] if group.versus else None
    if len(rolled) < 2 or (acting is not None and len(acting) in (0, len(rolled))):
        return group.but(status="cancelled", notes=(*group.notes, "Nobody was opposed."))
    decision = _oppose(turn, rolled, acting)
    for n, check in _checks(rolled).items():
        won = decision.won(n)
        result = rolled[n].result.but(outcome=None if won is None else Outcome.of(won))
        record = turn.store.put(rolled[n].but(result=result, veil=Veil.OPEN))
        _reward(turn, record, check)
    return group.but(decision=decision)


def _reward(turn: Turn, record: Record, check: Check) -> None:
    standing = standings.standing(turn, record.actor)
    if (marks := check.earn(record.result, standing.marks)) != standing.marks:
        turn.store.put(standing.but(marks=marks))
        # A later check, if judged afresh or voided, goes back to the marks from before it.
        for later in (turn.store.get(Record, one) for one in standing.latest if one != record.id):
            if later:
                before = later.before.but(marks=check.earn(record.result, later.before.marks))
                turn.store.put(later.but(before=before))


def meet(turn: Turn, kept: GroupRoll, observer: Record) -> Record:
    """Settle an observer's roll against a kept total at once. The observer is the one acting."""
    rolled = {0: groups.rolls(turn, kept)[0], 1: observer}
    keeper, check = _checks(rolled).values()
    decision = _oppose(turn, rolled, [1])
    parts = [Part(value=rolled[0].result.total or 0, source="kept total")]
    if edge := check.handicap - keeper.handicap:
        parts.append(Part(value=edge, source="challenges"))
    ties = (f"Tied; rerolled {tie.scores[1]} against {tie.scores[0]}." for tie in decision.ties)
    result = observer.result.but(outcome=Outcome.of(bool(decision.won(1))))
    # Whoever can read this roll in full can read the kept total from it.
    trusted = tuple(gm for gm in observer.keepers if gm in kept.keepers)
    if observer.veil is not Veil.HIDDEN or turn.user in trusted:
        observer = observer.but(keepers=trusted)
        result = result.but(
            difficulty=sum(part.value for part in parts),
            difficulty_parts=tuple(parts),
            spoilers=(*result.spoilers, *ties),
        )
    observer = turn.store.put(observer.but(result=result))
    if observer.veil is not Veil.HIDDEN:
        _reward(turn, observer, check)
    return observer


def _uncover_kept(turn: Turn, kept: GroupRoll) -> None:
    if kept.veil is not Veil.HIDDEN:
        for record in groups.rolls(turn, kept).values():
            turn.store.put(record.but(veil=Veil.OPEN))
