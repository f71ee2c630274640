"""Discord's limits on a message, counted in UTF-16 units, which is stricter than simcord."""

import discord


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def assert_fits(message):
    assert units(message.content) <= 2000
    total = 0
    for embed in message.embeds:
        assert units(embed.title) <= 256 and units(embed.description) <= 4096
        total += units(embed.title) + units(embed.description) + units(embed.footer.text)
    assert total <= 6000
    rows = message.message.components
    assert len(rows) <= 5
    for control in (control for row in rows for control in row.children):
        assert len(control.custom_id) <= 100
        if isinstance(control, discord.SelectMenu):
            _assert_menu_fits(control)
        else:
            assert units(control.label) <= 80


def _assert_menu_fits(menu):
    assert units(menu.placeholder) <= 150 and 1 <= len(menu.options) <= 25
    assert all(0 < units(one.label) <= 100 and len(one.value) <= 100 for one in menu.options)
