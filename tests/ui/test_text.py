from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.ui.text import clip, escape, fit_lines, length, percent

MARKDOWN = MarkdownIt().enable("strikethrough")
NASTY = [
    "@everyone",
    "**",
    "`",
    "tail\\",
    "[a](b)",
    "=1+1",
    "<@1>",
    "||x||",
    "# big",
    "1. one",
    "<t:1:R>",
]


@given(st.lists(st.sampled_from([*NASTY, *"*_~`|[]()<>#-+.\\: a1"]), min_size=1).map("".join))
def test_escaped_text_renders_as_itself(text):
    text = text.strip() or "a"
    [inline] = MARKDOWN.parseInline(escape(text))
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children).replace("\u200b", "") == text


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("# big", "\\# big"),
        ("a\n> b\n-# c", "a\n\\> b\n\\-# c"),
        ("1. one", "1\\. one"),
        ("see https://a.example", "see https\\://a.example"),
        (":smile: at 10:30", "\\:smile: at 10:30"),
        ("in <#1>, <@2> and <:big_grin:3> <@x>", "in <#1>, <@2> and <:big_grin:3> \\<@\u200bx>"),
        ("Knowledge (arcana), half-orc", "Knowledge (arcana), half-orc"),
    ],
)
def test_discords_own_markup_is_escaped_too(text, escaped):
    assert escape(text) == escaped


@pytest.mark.parametrize("text", NASTY)
async def test_a_name_or_purpose_stays_text_and_pings_nobody(t, text):
    await t.do(t.ann, "sheet set", game="rise", name=text)
    reply = await t.do(t.ann, "rise check", 1, skill="Climb", purpose=f"{text} {t.bo.mention}")
    [inline] = MARKDOWN.parseInline(reply.message.content)
    assert inline.children[2].content.replace("\u200b", "") == text
    assert not t.pinged(reply) and not reply.message.message.mention_everyone
    assert t.bo.mention in reply.text and "@everyone" not in reply.text
    assert (await t.records())[0]["character"] == text


@pytest.mark.parametrize(
    "invite",
    ["discord.gg/x", "Discord.com/invite/x", "www.discordapp.com/invite/x", "discord.new/x"],
)
async def test_an_invite_without_a_scheme_stays_text(t, invite):
    await t.seat(ann=invite)
    for reply in (
        await t.do(t.ann, "rise check", 1, skill="Climb"),
        await t.do(t.bo, "roll", 1, dice="1d6", purpose=f"see {invite}"),
        await t.do(t.gm, "rise call", skill="Climb", save=f"see {invite}"),
        await t.do(t.gm, "prep"),  # which shows the name as code
    ):
        assert invite not in reply.text and invite in reply.text.replace("\u200b", "")


@given(st.text(), st.integers(2, 30))
def test_clipping_fits_and_leaves_no_half_character_or_escape(text, limit):
    clipped = clip(escape(text), limit)
    assert length(clipped) <= limit and clipped.encode().decode() == clipped
    assert clipped == escape(text) or not clipped.endswith("\\…")


def test_lines_that_do_not_fit_are_counted():
    assert fit_lines(["verdict", "x" * 20, "y" * 20], 25) == "verdict\n…and 2 more."


def test_a_chance_is_never_rounded_to_a_certainty():
    chances = [Fraction(n, 10_000) for n in (0, 1, 1234, 9999, 10_000)]
    assert list(map(percent, chances)) == ["0.0%", "under 0.1%", "12.3%", "over 99.9%", "100.0%"]


async def test_a_secret_reads_as_it_was_typed(t):
    await t.seat(ann="Rina")
    secret = f"{t.bo.mention} is the spy <:wink:123>"
    await t.do(t.gm, "rise hidden", 9, skill="Awareness", dv="1", reveal=secret)
    assert secret in t.dms(t.ann)[0] and secret in (await t.do(t.ann, "log show")).text


@pytest.mark.parametrize("purpose", ["a *big* [jump]", "the 🔥", "<:fire:123> ahead"])
async def test_text_that_would_break_a_links_label_stands_beside_the_link(t, purpose):
    await t.do(t.gm, "rise call", skill="Jump", purpose=purpose)
    listing = (await t.do(t.ann, "table show")).message.content
    assert f"“{escape(purpose)}” [(link)](https://" in listing


async def test_a_picked_emoji_is_named_where_it_cannot_be_drawn(t):
    await t.do(t.gm, "rise call", skill="Jump", purpose="<:fire:123> by <@45>")
    (offered,) = await t.suggest(t.gm, "table task", "task")
    assert "“:fire: by @user”" in offered["name"]


def test_a_mention_is_never_cut_in_half():
    assert clip(escape("ask <@123456789012345678> now"), 12) == "ask …"


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("help", "/r text: climb"),
        ("log show", "Climb"),
        ("log stats", "0 of 1 succeeded"),
        ("sheet show", "Climb +4"),
        ("sheet list", "Rina"),
        ("table show", "Scene 1"),
    ],
)
async def test_a_page_can_be_read_with_embeds_off(t, command, shown):
    await t.seat(ann="Rina: Climb 4")
    await t.do(t.ann, "rise check", 1, skill="Climb", dv="10")
    assert shown in (await t.do(t.ann, command)).message.content
