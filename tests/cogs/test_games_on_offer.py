"""With the setting `GAMES`, nothing that a user is shown speaks of any other game."""

import json
import re

import pytest

from bot import Settings
from bot.cogs.manual import topics
from bot.hosting.cli import main
from rules.games import GAMES
from tests.cogs.test_manual import follow
from tests.support.depth import some
from tests.support.reference import leaves, payload
from tests.support.table import make_bot

WORDS = {
    "rise": r"\brise\b|fatigue|\bexert|free.action|\bdv\b",
    "dino": r"dino|pirates|conviction|pressure|stunt|mishap|sickened|interaction",
    "mello": r"mello|peril|explosions|explode pool|\bwits\b|symbol|party check",
}
SETTINGS = ["rise", "dino", "mello", "rise,mello", "dino,mello", "rise,dino"]


def mentions_of_others(games, text):
    others = [words for game, words in WORDS.items() if game not in games]
    return re.findall(rf".{{0,40}}(?:{'|'.join(others)}).{{0,20}}", text, re.IGNORECASE)


def options_of(bot):
    commands = leaves(payload(bot))
    return {name: {one["name"]: one for one in command["options"]} for name, command in commands}


async def everything_suggested(t):
    choices = []
    for name, options in options_of(t.env.bot).items():
        for option in options.values():
            if option.get("autocomplete"):
                choices += await t.suggest(t.ann, name, option["name"])
    return json.dumps(choices)


async def everything_said(t):
    """The replies to every command that needs no option, and to some that ask or refuse."""
    replies = []
    for name, options in options_of(t.env.bot).items():
        if not any(option["required"] for option in options.values()):
            reply = await t.do(t.cy, name)
            replies.append(reply)
    for line in ("stealth 9", "nonsense moon", "2d6 adv", "search 10 12"):
        replies.append(await t.do(t.bo, "r", text=line))
    replies.append(await t.do(t.bo, "effect add", name="Luck", value="+1"))
    replies.append(await t.do(t.bo, "counter", name="HP", value="3"))
    replies.append(await t.do(t.cy, "table rest", length="long"))
    for contents in (b"name,Luck\nZed,1", b"name,game\nZed,chess"):
        replies.append(await t.do(t.bo, "sheet import", file=("sheets.csv", contents)))
    said = [[one.text, *one.buttons, *one.choices] for one in replies if one.messages]
    return "\n".join(text for texts in said for text in texts)


@pytest.mark.parametrize("games", some(SETTINGS))
async def test_no_command_suggestion_page_or_reply_mentions_another_game(t, games):
    await t.restart(games=games)
    t.any_dice()
    pages = [await t.do(t.ann, "help", topic=topic) for topic in topics(t.env.bot.declared_for)]
    assert not mentions_of_others(games, json.dumps(payload(t.env.bot)))
    assert not mentions_of_others(games, "\n".join(page.text for page in pages))
    assert not mentions_of_others(games, await everything_suggested(t))
    assert not mentions_of_others(games, await everything_said(t))


async def test_the_same_search_finds_them_when_all_are_on_offer(t):
    t.any_dice()
    assert mentions_of_others("rise", json.dumps(payload(t.env.bot)))
    assert mentions_of_others("rise", (await t.do(t.ann, "help")).text)
    assert mentions_of_others("rise", await everything_suggested(t))
    assert mentions_of_others("rise", await everything_said(t))


@pytest.mark.parametrize("game", GAMES)
async def test_every_example_in_the_manual_works_with_one_game(t, game):
    await t.restart(games=game)
    t.any_dice()
    await t.do(t.ann, "sheet set", name="Jade", values=GAMES[game].sheet_example)
    for topic in topics(t.env.bot.declared_for):
        t.channel = t.guild.create_text_channel(topic)
        assert await follow(t, t.gm, topic)


async def test_with_one_game_nobody_is_asked_which(t):
    await t.restart(games="dino")
    t.any_dice()
    assert "Dino-Pirates" in (await t.do(t.ann, "me")).text
    assert "Jade" in (await t.do(t.ann, "sheet set", name="Jade", values="Climb 2")).text
    assert (await t.do(t.bo, "sheet edit")).result.modal
    assert "Zed" in (await t.do(t.bo, "sheet import", file=("a.csv", b"name,Climb\nZed,1"))).text
    assert not (await t.do(t.cy, "r", text="climb 15")).private
    asking = [name for name, options in options_of(t.env.bot).items() if "game" in options]
    assert asking == ["sheet set"]


async def test_with_two_games_only_those_are_asked_about(t):
    await t.restart(games="mello, Rise")
    assert (await t.do(t.ann, "r", text="stealth 9")).buttons == ["Rise", "RPGmello", "Cancel"]
    assert (await t.do(t.ann, "me")).buttons == ["Rise", "RPGmello"]
    refusal = (await t.do(t.ann, "r", text="dino stealth 9")).refusal
    assert "games: Rise and RPGmello" in refusal


async def test_what_is_stored_of_another_game_still_opens_and_steers_nothing(t):
    t.any_dice()
    await t.seat("rise", ann="Jade: Climb +4")
    await t.do(t.ann, "sheet set", game="dino", name="Jade", values="Climb +1")
    await t.do(t.gm, "table pressure", on=True)
    card = await t.do(t.ann, "dino check", 2, skill="Climb", difficulty="15")
    await t.do(t.gm, "table rules", game="dino", wide_interaction=True)

    await t.restart(games="rise")
    assert "Climb" in (await t.do(t.ann, "log show")).text
    assert "Climb 20 vs 15" in (await t.press(t.ann, card, "Try again", 19)).text
    assert "Climb 9 vs 5" in (await t.do(t.ann, "r", 5, text="climb 5")).text
    assert [record["game"] for record in await t.records()] == ["dino", "dino", "rise"]
    assert b"dino" in await (await t.do(t.ann, "sheet export")).file.read()
    for reply in (
        await t.do(t.gm, "table show"),
        await t.do(t.gm, "table rules"),
        await t.do(t.gm, "table scene"),
        await t.do(t.ann, "me"),
        await t.do(t.ann, "sheet show"),
        await t.do(t.ann, "sheet use", name="Jade"),
    ):
        assert "🚫" not in reply.text and not mentions_of_others("rise", reply.text)

    await t.restart()
    assert "the game is Dino-Pirates" in (await t.do(t.gm, "table rules")).text


async def test_two_bots_in_one_process_keep_their_own_games(t):
    before = payload(t.env.bot)
    other = make_bot("sqlite:///never-opened.db", None, games="rise")
    await other.load_commands()
    assert "table pressure" not in options_of(other)
    assert payload(t.env.bot) == before and "table pressure" in options_of(t.env.bot)
    assert len((await t.do(t.ann, "me")).buttons) == len(GAMES)


@pytest.mark.parametrize(
    ("typed", "games"), [("", (*GAMES, "custom")), ("Rise, mello", ("rise", "mello"))]
)
def test_the_setting_is_read_from_the_environment(monkeypatch, typed, games):
    monkeypatch.setenv("GAMES", typed)
    assert Settings(_env_file=None).games == games


@pytest.mark.parametrize(("typed", "cause"), [("rise,chess", "no game called “chess”"), (",", "")])
def test_a_bad_value_is_explained(monkeypatch, tmp_path, capsys, typed, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("GAMES", typed)
    assert main(["run"]) == 1
    advice = capsys.readouterr().err
    assert "GAMES: " in advice and cause in advice
    assert "List one or more of rise, dino, mello, fifth" in advice


async def test_the_desk_does_not_ask_about_a_game_that_is_no_longer_on_offer(t):
    await t.seat("dino", ann="Jade: Climb +1")
    await t.do(t.ann, "dino check", 2, skill="Climb")
    await t.do(t.gm, "table rules", game="dino")
    await t.restart(games="rise")
    await t.dm(t.gm, "table use", table=str(t.channel.id))
    reply = await t.dm(t.gm, "rise call", skill="Climb", dv="10")
    assert "Posted" in reply.text and not mentions_of_others("rise", reply.text)
