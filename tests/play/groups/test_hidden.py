import discord
import pytest

LOOK = {"skill": "Awareness", "dv": "10"}


@pytest.fixture
async def t(t):
    await t.seat(ann="Rina: Awareness 2", bo="Kael")
    return t


async def test_only_those_who_succeed_are_told(t):
    before = len(t.channel.history())
    report = await t.dm(t.gm, "rise hidden", 8, 9, **LOOK, reveal="The floor\nis **hollow**")
    assert "Rina · 10 vs 10 · Success" in report.text and "Kael · 9 vs 10 · Failure" in report.text
    assert "Told Rina" in report.text and not report.private
    assert t.dms(t.ann)[0].endswith("The floor\nis \\*\\*hollow\\*\\*") and t.dms(t.bo) == []
    assert len(t.channel.history()) == before
    assert "hollow" in (await t.do(t.ann, "log show")).text and await t.records(t.ann) == []
    assert "hollow" not in (await t.do(t.bo, "log show")).text
    assert [record["hidden"] for record in await t.records(t.gm)] == [True, True]


async def test_the_gm_is_told_where_each_modifier_came_from(t):
    await t.do(t.bo, "rise check", 1, skill="Awareness", modifier="6")
    await t.do(t.cy, "table join")
    await t.do(t.gm, "table scene")
    report = await t.do(t.gm, "rise hidden", 5, 5, 5, 5, **LOOK, who="everyone, Imp +1")
    assert report.private
    for source in ("2 (Awareness, sheet)", "6 (last rolled)", "0 (no modifier known)", "1 (typed)"):
        assert source in report.text


@pytest.mark.parametrize("in_dm", [True, False])
async def test_tell_them_after_seeing_who_succeeded_even_after_a_restart(t, in_dm):
    ask, gm = (t.dm, t.gm.user) if in_dm else (t.do, t.gm)
    report = await ask(t.gm, "rise hidden", 9, 1, **LOOK)
    await t.restart()
    assert "Told Rina" in (await t.fill(gm, report, "Tell them", reveal="Footsteps")).text
    assert "has been told" in (await t.press(gm, report, "Tell them")).refusal
    assert len(t.dms(t.ann)) == 1 and t.dms(t.bo) == []


async def test_the_gm_learns_who_was_not_reached_and_they_can_read_it_in_the_log(t):
    await t.do(t.bo, "privacy dms", setting="stop")
    closed = f"/channels/{t.ann.user.dm_channel.id}/messages"
    t.env.inject_error("POST", closed, status=403, code=50007)
    who = f"everyone, {t.cy.mention}"
    report = await t.dm(t.gm, "rise hidden", 10, 10, 10, **LOOK, who=who, reveal="Smoke")
    for obstacle in ("Rina: has DMs closed", "Kael: has stopped DMs", "has no seat here"):
        assert obstacle in report.text
    for player in (t.ann, t.bo, t.cy):
        assert t.dms(player) == [] and "Smoke" in (await t.do(player, "log show")).text
    await t.do(t.bo, "privacy dms", setting="allow")
    await t.dm(t.gm, "rise hidden", 10, **LOOK, who="Kael", reveal="Fire")
    assert len(t.dms(t.bo)) == 1


async def test_someone_who_is_no_gm_is_refused(t):
    assert "aren't the GM of any table" in (await t.dm(t.ann, "rise hidden", **LOOK)).refusal
    assert (await t.dm(t.ann, "rise hidden", **LOOK, table=str(t.channel.id))).refusal
    assert "Only the GM" in (await t.do(t.ann, "rise hidden", **LOOK)).refusal
    assert await t.ann.user.autocomplete("rise hidden", "who", "") == []


async def test_a_gm_who_has_left_the_server_is_refused(t):
    report = await t.dm(t.gm, "rise hidden", 9, 1, **LOOK)
    t.env.create_guild("Elsewhere").add_member(t.gm.user)
    t.guild.remove_member(t.gm)
    assert "no longer in" in (await t.dm(t.gm, "rise hidden", **LOOK)).refusal
    assert "no longer in" in (await t.press(t.gm.user, report, "Tell them")).refusal
    assert await t.gm.user.autocomplete("rise hidden", "who", "") == []


async def test_a_gm_who_cannot_see_the_channel_is_refused(t):
    t.env.inject_error("GET", "/guilds/*/members/*", status=403, code=50001)
    assert "could not confirm" in (await t.dm(t.gm, "rise hidden", **LOOK)).refusal
    unseen = {t.cy: discord.PermissionOverwrite(view_channel=False)}
    vault = t.guild.create_text_channel("vault", overwrites=unseen)
    await t.do(t.ann, "table gm", user=t.cy, at=vault)
    assert "no longer see" in (await t.dm(t.cy, "rise hidden", **LOOK)).refusal


async def test_a_gm_with_several_tables_picks_one(t):
    other = t.guild.create_text_channel("attic")
    await t.do(t.gm, "table gm", at=other)
    assert "Which table" in (await t.dm(t.gm, "rise hidden", **LOOK)).refusal
    game, attic = await t.gm.user.autocomplete("rise hidden", "table", "")
    assert game["name"].startswith("#game · The Inn")
    assert "No players" in (await t.dm(t.gm, "rise hidden", **LOOK, table=attic["value"])).refusal
    for typed in (game["name"], game["value"], "#game"):
        assert "Rina" in (await t.dm(t.gm, "rise hidden", 1, 1, **LOOK, table=typed)).text


async def test_a_repeated_information_check_warns_the_gm_and_still_rolls(t):
    assert "repeats" not in (await t.do(t.gm, "rise hidden", 1, 1, **LOOK)).text
    assert "only one try, for Rina" in (await t.do(t.gm, "rise hidden", 1, **LOOK, who="Rina")).text
    await t.do(t.gm, "table scene")
    assert "repeats" not in (await t.do(t.gm, "rise hidden", 1, 1, **LOOK)).text


async def test_the_other_games_have_hidden_checks_too(t):
    await t.do(t.gm, "table rules", game="dino")
    await t.dm(
        t.gm, "dino hidden", 1, 9, skill="Notice", difficulty="15", modifier="10", reveal="a"
    )
    await t.do(t.gm, "table rules", game="mello")
    await t.dm(t.gm, "mello hidden", 6, 6, 1, 1, skill="Insight", target="9", reveal="b")
    peril = {"skill": "Wits", "symbols": "sun", "reveal": "c"}
    assert "For Ann" in (await t.dm(t.gm, "mello hidden", **peril)).refusal
    await t.dm(t.gm, "mello hidden", "sun rot", **peril, modifier="1")
    assert [dm[-1] for dm in t.dms(t.ann)] == ["b", "c"] and [dm[-1] for dm in t.dms(t.bo)] == ["a"]
