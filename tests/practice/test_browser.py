import re

import pytest
from playwright.sync_api import expect

from bot.practice.cast import TO_TRY_AS_GM, TRAP
from tests.practice.demo import run_demo
from tests.practice.driver import Driver, open_page

pytestmark = pytest.mark.browser


def test_a_call_and_the_gms_desk_are_played_through_the_page(tmp_path):
    with open_page() as page, run_demo(tmp_path) as demo:
        table = Driver(page, demo.ready())
        table.visit()
        expect(table.messages).to_have_count(2)  # the greeting and its call, and no set-up

        table.view_as("Gwen")
        table.command("rise call", skill="Climb", dv="5", purpose="scale the wall")
        table.view_as("Ann")
        table.press("Roll")
        # Rina's sheet has Climb +4, so no face of the die fails.
        call = table.messages.filter(has_text="scale the wall").first
        expect(call).to_contain_text(re.compile(r"Rina.*success", re.IGNORECASE | re.DOTALL))
        expect(table.messages.last).to_contain_text(re.compile(r"Rina.*\(d10\) \+ 4", re.DOTALL))

        table.visit("gwen")
        for line in TO_TRY_AS_GM:
            table.paste(line)
        expect(table.messages.last).to_contain_text(re.compile("@Ann @Bo.*At #table", re.DOTALL))
        table.press("Run: the trap")
        table.visit("cy")  # whose Awareness is +7
        expect(table.messages.last).to_contain_text(TRAP["reveal"])
        expect(table.messages.last).to_contain_text("the GM of #table")

        with page.context.expect_page() as opened:
            page.get_by_role("link", name="Back to #table").click()
        back = Driver(opened.value, table.address)
        expect(back.messages.last).to_contain_text(re.compile(r"Roll Climb.*Sent by", re.DOTALL))
        expect(back.messages.filter(has_text="Awareness")).to_have_count(0)
