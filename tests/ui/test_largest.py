"""The largest legal inputs. Every reply in every test is held to Discord's limits by `Reply`."""

import pytest

from tests.support.table import text_of

ALL_SLOTS = "2 moons 2 swords 2 suns 2 rots 2 wylds 2 shields"
BIG = {"modifier": "-999", "bonus": "-999"}


def longest(size, n=0):
    """Every character doubles: the stars by escaping, and the dragons in UTF-16."""
    return (f"{chr(0x4E00 + n)}" + "*🐉" * size)[:size]


@pytest.fixture
async def t(t):
    await t.seat()
    t.any_dice()
    t.terms = {"skill": longest(64), "purpose": longest(200)}
    return t


async def crowd(t, game, values):
    players = [t.member(f"p{n}") for n in range(25)]
    for n, player in enumerate(players):
        await t.do(player, "sheet set", game=game, name=longest(64, n), values=values)
    return players


def entrant_lines(message):
    lines = text_of(message).splitlines()[len(message.content.splitlines()) :]
    return [line for line in lines if any(chr(0x4E00 + n) in line[:8] for n in range(25))]


async def test_a_call_with_25_helpers_answers_and_secrets(t):
    players = await crowd(t, "dino", f"{longest(64)} -999")
    terms = {**t.terms, "difficulty": "999", "mishap": 999, "time": "998 days 23h 59m 59s"}
    call = await t.do(t.gm, "dino call", **terms, who="everyone")
    assert len(t.pinged(call)) == 25 and len((await t.press(t.ann, call, "Aid")).buttons) == 25
    for helper in (*players[1:], t.ann):
        await t.do(helper, "dino aid", ally=players[0], skill="Climb", modifier="999", take="20")
    for command in ("table show", "log show"):
        assert (await t.do(t.gm, command)).buttons
    boxes = {"standard_challenges": "fast x3, style", "other_challenges": "20", "bonus": "999"}
    answer = await t.fill(players[0], call, "Adjust & roll", **boxes)
    await t.fill(
        players[0], answer, "Stunt", skill=longest(64, 1), how=longest(200), modifier="999"
    )
    assert "Success" in answer.message.content
    await t.press(t.gm, await t.press(t.gm, call, "Close"), "Roll for them")
    assert call.text.count("Failure, with a mishap") == 24
    secret = {"skill": longest(64), "difficulty": "-999", "reveal": longest(1500)}
    for player in players:
        await t.do(player, "privacy dms", setting="stop" if player is not players[0] else "allow")
    report = await t.do(t.gm, "dino hidden", **secret, who=" ".join(p.mention for p in players))
    assert report.text.count("Success") == 25 and report.text.count("stopped DMs") == 24
    assert t.dms(players[0])[0].count("🐉") > 749
    assert (await t.do(players[0], "log show")).text.count("🐉") > 749


@pytest.mark.parametrize("sides", [False, True])
async def test_a_contest_of_25_npcs(t, sides):
    names = [f"{longest(64, n)} -999" for n in range(25)]
    entrants = {"who": ", ".join(names)}
    if sides:
        entrants = {
            "side": ", ".join(names[:12]),
            "who": ", ".join(names[12:]),
            "versus": longest(64, 30),
        }
    contest = await t.do(
        t.gm,
        "rise opposed",
        **t.terms | {"skill": longest(64, 31), "purpose": longest(200, 32)},
        **entrants,
    )
    assert len(entrant_lines(contest.message)) == 25 and "Settled" in contest.text
    for option in (("log void", "entry"), ("rise check", "character"), ("table task", "task")):
        await t.suggest(t.gm, *option)


async def test_a_party_of_25_with_every_die_burned_or_exploding(t):
    players = await crowd(t, "mello", "Wits 30")
    party = await t.do(
        t.gm,
        "mello party",
        symbols=f"{ALL_SLOTS} {ALL_SLOTS}",
        stat="Wits",
        who="everyone",
        purpose=longest(200, 30),
    )
    assert "750 more dice" in party.text
    for player in players:
        await t.do(player, "mello contribute", burn=ALL_SLOTS, start=ALL_SLOTS, explode=20)
    assert len(entrant_lines(party.message)) == 25 and "Critical pass" in party.message.content


async def test_the_largest_single_rolls_and_odds(t):
    name = {"character": longest(64, 1)}
    peril = {"symbols": ALL_SLOTS, "dice": 30, "start": ALL_SLOTS, "explode": 20}
    both = {
        "skill": longest(64),
        "second_skill": longest(64, 2),
        "difficulty": "999",
        "second_difficulty": "999",
    }
    commands = {
        "rise check": {
            **t.terms,
            **BIG,
            **name,
            "dv": "999",
            "kind": "information",
            "time": "999d",
            "free_action": True,
        },
        "mello check": {**t.terms, **BIG, **name, "target": "999", "burn": 30},
        "mello peril": {
            **peril,
            **name,
            "stat": longest(64),
            "purpose": longest(200),
            "burn": ALL_SLOTS,
        },
        "dino simultaneous": {
            **both,
            **name,
            "modifier": "-999",
            "fast": 3,
            "style": True,
            "mishap": 1,
        },
        "rise odds": {"dv": "999", **BIG, **name, "helpers": ", ".join(["-999"] * 25)},
        "dino odds": {"difficulty": "999", **BIG, **name, "mishap": 999},
        "mello odds": {**peril, **name, "hand": "2 moons 2 swords 2 suns 2 rots wyld shield"},
        "roll": {"dice": "+".join(["25d10000"] * 22), "purpose": longest(200)},
        "log stats": {},
        "log show": {},
    }
    for command, options in commands.items():
        assert "🚫" not in (await t.do(t.gm, command, **options)).text, command


async def test_long_lists_are_paged_without_loss(t):
    skills = [longest(64, n) for n in range(100)]
    rows = "\n".join(f"{longest(64, n)},-999,-999" for n in range(1, 200))
    await t.do(
        t.ann,
        "sheet import",
        game="rise",
        file=("p.csv", f"name,{skills[0]},{skills[1]}\n{rows}".encode()),
    )
    for half in (skills[:50], skills[50:]):
        values = ", ".join(f"{skill} -999" for skill in half)
        sheet = await t.do(t.ann, "sheet set", game="rise", name=longest(64), values=values)
    listing = await t.do(t.ann, "sheet list")
    for reply, count in ((sheet, 100), (listing, 199 * 2 + 6)):
        pages = [reply.text]
        while "Next" in reply.buttons:
            await t.press(t.ann, reply, "Next")
            pages.append(reply.text)
        assert "\n".join(pages).count("−999") == count
    assert len(await t.suggest(t.ann, "rise check", "skill")) == 25
    assert "200 characters" in (await t.do(t.ann, "sheet set", game="dino", name="Tam")).refusal
    more = await t.do(t.ann, "sheet set", game="rise", name=longest(64), values="Climb 1")
    assert "100 values" in more.refusal


async def test_a_panel_of_100_skills_and_30_counters_is_paged_without_loss(t):
    name = longest(64)
    for start in (0, 50):
        values = ", ".join(f"{longest(64, n)} -999" for n in range(start, start + 50))
        await t.do(t.ann, "sheet set", game="mello", name=name, values=values)
    for n in range(30):
        counter = await t.do(t.ann, "counter", name=longest(64, 200 + n), value="500", max=999)
        assert "🚫" not in counter.text
    call = await t.do(t.gm, "mello call", **t.terms, target="9", who="everyone")
    panel = await t.do(t.ann, "me")
    assert len(set(panel.choices)) == 100 and all("−999" in one for one in panel.choices)
    assert "Waiting for you" in panel.text and "Roll" in call.buttons
    first_page, seen = panel.buttons, []
    while not seen or panel.buttons != first_page:
        seen += panel.buttons[:-1]
        await t.press(t.ann, panel, "More")
    assert len(set(seen)) == 3 + 30 * 2
    assert not (await t.pick(t.ann, panel, panel.choices[-1])).private


async def test_the_longest_line_and_the_longest_sums_judged_again_and_again(t):
    line = f"rise {longest(64)} 999 {' '.join(f'-99 {longest(25, n)}' for n in range(10))}"
    assert "🚫" not in (await t.do(t.ann, "r", text=f"{line} for {longest(200)}")).text
    terms = " ".join(f"+99 {longest(64, n)}" for n in range(1, 10))
    sums = {"bonus": f"+99 {longest(64)} {terms}", "dv": f"99 {longest(64)} {terms}"}
    call = await t.do(t.gm, "rise call", **t.terms, **sums, who=t.bo.mention)
    assert t.pinged(call) == {t.bo.id} and "0 of 1 rolled" in call.text
    check = await t.do(t.bo, "rise check", skill=longest(64), bonus=sums["bonus"])
    assert "vs DV 990" in check.text
    for difficulty in range(8):
        await t.fill(t.gm, check, "Judge", difficulty=f"{difficulty} {longest(64)}")
    assert "DV 6 → DV 7" in check.text and "Judge" not in check.buttons


async def test_a_player_names_24_npcs_and_the_gm_opposes_them(t):
    names = ", ".join(longest(64, n) for n in range(24))
    sides = {"versus": longest(64, 30), "who": names}
    contest = await t.do(t.ann, "rise opposed", **t.terms | {"skill": longest(64, 31)}, **sides)
    assert len(entrant_lines(contest.message)) == 24
    whom = await t.press(t.gm, contest, "Oppose")
    assert len(whom.buttons) == 24
    await t.fill(t.gm, whom, whom.buttons[-1], number="-999")
    assert "2 of 25 rolled" in contest.text


async def test_burning_30_cards(t):
    await t.do(t.ann, "sheet set", game="mello", name=longest(64), values="Spirit 30")
    party = await t.do(t.gm, "mello party", symbols=f"{ALL_SLOTS} {ALL_SLOTS}")
    panel = await t.press(t.ann, party, "Burn")
    for label in ("Spirit", *["Shield"] * 30):
        await t.press(t.ann, panel, label)
    assert (await t.press(t.ann, panel, "Roll")).text.count("🛡️") == 30
