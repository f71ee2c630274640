"""The charts of odds and statistics, read back from their pixels."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.ui.charts import canvas
from bot.ui.charts.canvas import BLUE, GOLD, GREEN, GREY, INK, Canvas
from tests.support.charts import bars_in, chart_of, down, last_columns_in, runs

TWELVE = "2 moons 2 swords 2 suns 2 rots 2 wylds 2 shields"
TEN_CARDS = "2 moons 2 swords 2 suns 2 rots wyld shield"
LARGEST = {
    "rise odds": {"dv": "999", "modifier": "-999", "helpers": ", ".join(["-999"] * 25)},
    "dino odds": {"difficulty": "999", "modifier": "-999", "mishap": 999},
    "mello odds": {"symbols": TWELVE, "dice": 30, "explode": 20, "hand": TEN_CARDS},
}
STARTING = """
import sys
import bot.hosting.cli, bot.cogs, bot.ui.draw
assert "bot.ui.figures" in sys.modules
sys.exit("PIL" in sys.modules)
"""


def assert_fits_a_phone(image):
    """Nothing is drawn in the margin, so nothing is cut off, and it is not too tall to read."""
    blank = Image.new("RGB", image.size, canvas.BACKGROUND)
    left, top, right, bottom = ImageChops.difference(image, blank).getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= 5 * canvas.SCALE
    assert image.height <= 1.6 * image.width


def written(text):
    surface = Canvas()
    surface.write(20, 20, text)
    return surface.png(30)


async def test_a_bar_is_as_long_as_its_chance(t):
    reply = await t.do(t.ann, "rise odds", dv="4", modifier="6", helpers="+0")
    assert bars_in(await chart_of(reply)) == [
        ("GREEN", 100),
        ("GOLD", 30),
        (None, 0),
        ("GREEN", 100),
    ]
    reply = await t.do(t.ann, "rise odds", dv="10", modifier="2", helpers="+0")
    assert bars_in(await chart_of(reply)) == [("GREEN", 30), (None, 0), ("RED", 70), ("GREEN", 42)]


async def test_mishaps_are_red(t):
    reply = await t.do(t.ann, "dino odds", difficulty="15", modifier="6", mishap=5)
    mishaps = bars_in(await chart_of(reply))[-6:]
    assert mishaps == [("RED", share) for share in (20, 45, 70, 95, 100, 100)]


async def test_burns_past_the_best_are_grey(t):
    reply = await t.do(t.ann, "mello odds", symbols="sun sun", dice=3, hand="2 suns rot")
    assert bars_in(await chart_of(reply))[-3:] == [("GREEN", 31), ("GREEN", 100), ("GREY", 100)]
    reply = await t.do(t.ann, "mello odds", symbols="sun", dice=3, hand="rot moon")
    assert bars_in(await chart_of(reply))[-2:] == [("GREY", 31), ("GREY", 17)]


async def test_ten_cards_are_columns_that_turn_grey_after_the_best(t):
    reply = await t.do(t.ann, "mello odds", **LARGEST["mello odds"])
    image = await chart_of(reply)
    assert "Best burn: 1 Moon, 1 Sword, 1 Sun, 1 Rot, 1 Wyld, 1 Shield." in reply.text
    assert len(last_columns_in(image, GREEN)) == 6
    assert len(last_columns_in(image, GREEN, GREY)) == 10


async def test_each_of_25_helpers_has_a_column(t):
    helpers = ", ".join(["-5"] * 25)
    reply = await t.do(t.ann, "rise odds", dv="10", modifier="0", helpers=helpers)
    heights = [height for _, _, height in last_columns_in(await chart_of(reply), GREEN)]
    assert len(heights) == 25 and heights == sorted(heights)
    assert "Helper 1 (−5): 12.0%" in reply.text and "Helper 25 (−5): 28.6%" in reply.text
    assert heights[-1] / heights[0] == pytest.approx(28.6 / 12, rel=0.05)


async def test_successes_are_drawn_beside_those_expected(t):
    for face in (10, 10, 10, 1):
        await t.do(t.ann, "rise check", face, skill="Climb", dv="6")
    assert bars_in(await chart_of(await t.do(t.ann, "log stats"))) == [("GREEN", 75), ("GREY", 50)]


async def test_a_histogram_has_each_face_against_the_expected_line(t):
    await t.do(t.ann, "roll", 1, 2, 2, 2, 2, 4, 4, 4, dice="8d4")
    image = await chart_of(await t.do(t.ann, "log stats"))
    (one, foot, once), (two, _, four_times), (four, _, thrice) = last_columns_in(image, BLUE)
    assert four - two == pytest.approx(2 * (two - one), abs=2)  # no 3 fell
    assert (four_times / once, thrice / once) == pytest.approx((4, 3), rel=0.03)
    line, _ = runs(down(image, one)[:foot], [INK])[-1]
    assert foot - line == pytest.approx(2 * once, abs=4)


async def test_an_unusual_die_is_gold_and_named_in_the_first_line(t):
    await t.do(t.ann, "roll", *[6] * 12, dice="12d6")
    reply = await t.do(t.ann, "log stats")
    assert reply.message.content.endswith("**Unusual**: the d6")
    image = await chart_of(reply)
    assert ImageColor.getrgb(GOLD) in down(image, image.width * 7 // 8)
    assert ImageColor.getrgb(BLUE) not in down(image, image.width * 7 // 8)


async def test_a_d37_has_every_face_and_a_larger_prime_has_ranges(t):
    await t.do(t.ann, "roll", *range(1, 38), dice="37d37")
    assert len(last_columns_in(await chart_of(await t.do(t.ann, "log stats")), BLUE)) == 37
    await t.do(t.bo, "roll", 1, 997, 998, 9973, dice="4d9973")
    alt_text = (await t.do(t.bo, "log stats", who="Bo")).file.description
    assert "d9973: 1–997 × 2, 998–1994 × 1, 8976–9973 × 1." in alt_text


@pytest.mark.parametrize("command", LARGEST)
async def test_the_largest_odds_fit(t, command):
    reply = await t.do(t.ann, command, **LARGEST[command])
    assert_fits_a_phone(await chart_of(reply))
    assert reply.private and 0 < len(reply.file.description) <= 1024


async def test_eight_kinds_of_die_fit(t):
    t.any_dice()
    await t.do(t.ann, "rise check", skill="Climb", dv="6")
    await t.do(t.ann, "mello roll", dice=30)
    for sides in (10000, 9973, 6859, 100, 37, 20, 2):
        await t.do(t.ann, "roll", dice=f"100d{sides}")
    reply = await t.do(t.ann, "log stats")
    assert_fits_a_phone(await chart_of(reply))
    assert reply.text.count(" rolled: ") == 8 and len(reply.file.description) <= 1024


async def test_with_nothing_to_draw_there_is_no_chart(t):
    await t.do(t.ann, "roll", 1, dice="d1")
    reply = await t.do(t.ann, "log stats")
    assert reply.text == "No dice have been rolled." and not reply.message.attachments


async def test_names_are_never_drawn(t):
    await t.seat(ann="Rina: Climb 2", bo="🐉 Żmij: Swim 2")
    rina = await t.do(t.ann, "rise odds", dv="10", skill="Climb")
    dragon = await t.do(t.bo, "rise odds", dv="10", skill="Swim")
    assert await rina.file.read() == await dragon.file.read()


async def test_secret_dice_change_neither_the_chart_nor_its_alt_text(t):
    await t.seat(ann="Rina: Awareness 2")
    await t.do(t.ann, "rise check", 7, skill="Climb", dv="6")
    before = await t.do(t.ann, "log stats")
    t.any_dice()
    await t.do(t.gm, "rise hidden", skill="Awareness", dv="30", reveal="A trap.")
    await t.do(t.bo, "roll", dice="3d10", private=True)
    assert "d10, 4 rolled" in (await t.do(t.bo, "log stats")).text
    assert any(record["hidden"] for record in await t.records(t.gm))
    after = await t.do(t.ann, "log stats")
    assert await after.file.read() == await before.file.read()
    assert after.file.description == before.file.description


def test_every_character_that_is_drawn_has_a_glyph():
    missing = written("\uffff")
    assert written("🎲") == missing
    for character in "−–×+%(),.:0123456789":
        assert written(character) not in (missing, written(" ")), character


async def test_charts_are_drawn_by_the_heavy_threads(t):
    threads = set()

    def note_the_thread(frame, event, argument):
        if frame.f_code is Canvas.png.__code__:
            threads.add(threading.current_thread().name.split("_")[0])

    threading.setprofile(note_the_thread)  # for threads that are yet to start, as the heavy are
    try:
        await t.do(t.ann, "rise odds", dv="10")
    finally:
        threading.setprofile(None)
    assert threads == {"heavy"}


def test_pillow_is_not_imported_at_start_up():
    subprocess.run([sys.executable, "-c", STARTING], cwd=Path(__file__).parents[2], check=True)
