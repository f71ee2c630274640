"""A command costs a few SQL statements, however many are at the table."""

import pytest

from tests.support.fights import HEROES, fight, foe, r
from tests.support.sight import another_table
from tests.support.statements import tracing

SHEET = f"{HEROES['rise']}, Climb 2"


@pytest.fixture
def sql():
    with tracing() as tracer:
        yield tracer


@pytest.fixture
async def t(sql, t):
    t.any_dice()
    return t


async def seat_players(t, count):
    """Ann and some others, each of whom has a sheet and has rolled."""
    await t.seat()
    players = [t.ann, *(t.member(f"Player {number}") for number in range(1, count))]
    for number, player in enumerate(players):
        await t.do(player, "sheet set", game="rise", name=f"Hero {chr(65 + number)}", values=SHEET)
        await r(t, player, "swim 1")
    return players


@pytest.fixture(params=[(2, 3), (12, 13)], ids=["5 fighters", "25 fighters"])
async def board(t, request):
    players, copies = request.param
    await seat_players(t, players)
    await foe(t, "rise")
    return await t.do(t.gm, "fight", who=f"everyone, ninja x{copies}")


async def test_a_check_takes_at_most_20(t, sql, board):
    statements = await sql.of(t, r(t, t.ann, "climb 10", 5))
    assert 0 < len(statements) <= 20


async def test_a_suggestion_for_it_takes_at_most_12(t, sql, board):
    statements = await sql.of(t, t.suggest(t.ann, "r", "text", "climb 10"))
    assert 0 < len(statements) <= 12 and not statements.writes


async def test_an_attack_with_the_boards_redraw_takes_at_most_35(t, sql, board):
    statements = await sql.of(t, r(t, t.ann, "attack ninja 1 damage 1d6", 8, 3))
    assert "ninja 1 · hurt" in board.text
    assert 0 < len(statements) <= 35


async def test_an_attack_that_leaves_the_board_as_it_was_takes_at_most_35(t, sql, board):
    await r(t, t.ann, "attack ninja 1 damage 1d6", 8, 3)
    statements = await sql.of(t, r(t, t.ann, "attack ninja 1 damage 1d6", 8, 3))
    assert 0 < len(statements) <= 35


async def test_the_overview_takes_at_most_30(t, sql, board):
    statements = await sql.of(t, t.do(t.gm, "table show"))
    assert 0 < len(statements) <= 30


async def cost_at_a_table(t, sql, seats, threads, command, options):
    """The statements of a command that changes only Ann's hero."""
    players = await seat_players(t, seats)
    for number in range(threads):
        thread = await t.thread(name=f"side {number}")
        for player in players[number : number + 2]:
            await t.do(player, "r", text="swim 1", at=thread)
    await t.do(t.ann, "counter", name="HP", value="5")
    await t.do(t.ann, "effect add", name="Braced", value="1", until="this round")
    before = (await t.do(t.ann, "me")).text
    statements = await sql.of(t, t.do(t.gm, command, **options))
    assert (await t.do(t.ann, "me")).text != before
    return statements, players[1:]


passing_time = pytest.mark.parametrize(
    ("command", "options"), [("table rest", {"length": "long"}), ("table round", {})]
)


@passing_time
async def test_a_rest_or_a_round_reads_no_more_at_a_large_table(t, sql, command, options):
    small, _ = await cost_at_a_table(t, sql, 2, 0, command, options)
    large, _ = await cost_at_a_table(another_table(t), sql, 20, 6, command, options)
    assert len(large.reads) == len(small.reads) > 0


@passing_time
async def test_a_rest_or_a_round_writes_nothing_for_those_it_leaves_alone(t, sql, command, options):
    small, _ = await cost_at_a_table(t, sql, 2, 0, command, options)
    large, others = await cost_at_a_table(another_table(t), sql, 20, 6, command, options)
    assert [one for one in large.writes if any(str(other.id) in one for other in others)] == []
    assert len(large.writes) == len(small.writes) > 0


@pytest.mark.parametrize(
    ("game", "line", "faces"),
    [
        ("rise", "axe ninja 1", (8, 3)),
        ("dino", "attack ninja 1", (15, 3)),
        ("mello", "attack ninja 1", ("sword sword sword sword", "rot rot sword")),
    ],
)
async def test_a_blow_with_its_defence_takes_at_most_35_in_each_game(t, sql, game, line, faces):
    t.dice.spare = None
    board = await fight(t, game)
    await t.do(t.ann, "table join")
    statements = await sql.of(t, r(t, t.ann, line, *faces))
    assert "ninja 1 · unhurt" not in board.text
    assert 0 < len(statements) <= 35
