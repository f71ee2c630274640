"""Discord's limits on a message, counted in UTF-16 units, which is stricter than simcord."""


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
    for button in (button for row in rows for button in row.children):
        assert units(button.label) <= 80 and len(button.custom_id) <= 100
