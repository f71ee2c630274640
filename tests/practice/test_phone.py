"""A newcomer's first minute, in a window the size of a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.practice.demo import run_demo
from tests.practice.driver import PHONE, Driver, open_page

pytestmark = pytest.mark.browser


@pytest.fixture
def table(tmp_path):
    with run_demo(tmp_path) as demo, open_page(PHONE) as page:
        driver = Driver(page, demo.ready())
        driver.visit()
        yield driver


def expect_in_view(message):
    expect(message).to_be_in_viewport(ratio=0.99)  # the page scrolls by whole pixels


def expect_shown(table, text):
    """The newest message has this text, and all of it is in view."""
    expect(table.messages.last).to_contain_text(text)
    expect_in_view(table.messages.last)


def test_the_welcome_leads_with_r_and_me_and_fits_with_its_call(table):
    welcome, call = table.messages.all()
    assert welcome.locator("code").all_inner_texts()[:2] == ["/r climb 10", "/me"]
    expect_in_view(welcome)
    expect_in_view(call)


def test_a_whole_line_is_run_and_not_posted(table):
    table.paste("/rise check skill: Climb dv: 10")
    expect_shown(table, re.compile(r"Rina.*Climb", re.DOTALL))
    table.type("/roll 2d6+3")
    expect_shown(table, "Ann used /roll")
    expect(table.messages).to_have_count(4)
    expect(table.box).to_have_value("")

    table.paste("I try /roll 1d6 next")
    expect_shown(table, "I try /roll 1d6 next")

    table.paste("/sheet edit")
    expect(table.page.locator("#modal-root").get_by_role("button", name="Submit")).to_be_visible()

    table.visit("gwen")
    table.paste("/rise hidden skill: Awareness dv: 8 reveal: The wall is hollow.")
    table.visit("cy")  # whose Awareness is +7
    expect_shown(table, "The wall is hollow.")


def test_a_line_that_cannot_be_run_is_explained_to_its_sender_and_kept(table):
    table.paste("/rise check skil: Climb")
    expect_shown(table, "Did you mean skill:?")
    expect(table.box).to_have_value("/rise check skil: Climb")

    table.paste("/table rules max_helpers: " + "9" * 20)  # more than Discord can send
    expect_shown(table, "That command can't be run.")

    table.paste("/roll 1d6")
    expect_shown(table, "Ann used /roll")
    table.view_as("Bo")
    expect(table.messages).to_have_count(3)


def test_each_new_reply_is_scrolled_into_view(table):
    for purpose in ("the first wall", "the second wall", "the third wall"):
        table.paste(f"/rise check skill: Climb dv: 10 purpose: {purpose}")
        expect_shown(table, purpose)

    table.command("rise check", skill="Swim", dv="10")
    expect_shown(table, "Swim")

    table.press("Roll")  # on the first call, far above
    expect_shown(table, "Balance")

    table.paste("/help")  # a private reply, and a tall one
    expect(table.messages.last.get_by_text("Ann used")).to_be_in_viewport()


def test_a_fight_is_ready_to_play_in_three_taps(table):
    table.view_as("Gwen")
    table.paste("/fight who: everyone, goblin x2")
    expect_shown(table, "Turn: Rina, Borin and Sable")
    table.view_as("Ann")
    for label in ("Attack", "sword", "goblin 2"):
        table.press(label)
    expect_shown(table, "Rina attacks goblin 2")


def test_a_line_for_r_may_hold_a_games_option(table):
    table.type("/r devices 10 time: 10 min")
    expect_shown(table, re.compile(r"Rina.*Devices.*min", re.DOTALL))


def test_a_menu_answers_each_pick_of_one_skill(table):
    table.paste("/me")
    for picks in (1, 2, 3):
        table.pick("Climb +4")
        expect(table.messages.filter(has_text="(d10) + 4")).to_have_count(picks)
