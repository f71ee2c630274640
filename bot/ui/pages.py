"""Drawing what the asker reads a page at a time: listings and the log.

They are plain text, so that they read the same for someone who has embeds switched off.
"""

from discord.utils import format_dt

from bot.play.core.replies import Listing
from bot.play.core.secrecy import ToldSecret, VisibleRoll
from bot.play.core.suggestions import TAG_LENGTH
from bot.play.log.pages import PAGE, LogPage, Page
from bot.ui import cards, results
from bot.ui.message import CONTENT, Message, embed, page_of_text
from bot.ui.text import clip, dotted, escape, length, name, sentence
from rules.base.result import SymbolResult
from rules.frozen import replace

A_DMS_LOG = (
    "This log shows only rolls made in this DM. For your game's log, use `/log show` in its "
    "channel. If you are its GM, `/table use` lets you see it from here."
)
LINES_PER_PAGE = 40
ROOM_FOR_HARM = 400
ROOM = CONTENT - 150
"""What a page's lines may take, leaving room for its title, a heading and its number."""


def draw_listing(listing: Listing) -> Message:
    """Draw one page of a listing, with buttons for the pages on either side."""
    pages = _paginate(listing)
    current = min(listing.page, len(pages) - 1)
    page_buttons = []
    if current > 0:
        page_buttons.append(replace(listing.button_to_page(current - 1), label="Previous"))
    if current + 1 < len(pages):
        page_buttons.append(replace(listing.button_to_page(current + 1), label="Next"))
    footer = f"Page {current + 1} of {len(pages)}" if page_buttons else ""
    text = page_of_text(listing.title, pages[current], footer)
    message = Message(text, buttons=[page_buttons, listing.buttons], private=True)
    return message.with_file(listing.download) if listing.download else message


def _paginate(listing: Listing) -> list[list[str]]:
    """A section that runs on to another page has its heading there again."""
    page: list[str] = []
    pages = [page]
    for heading, lines in listing.sections.items():
        for number, line in enumerate(lines):
            text = clip(sentence(line), ROOM)
            too_long = length("\n".join([*page, text])) > ROOM
            if too_long or len(page) >= LINES_PER_PAGE:
                page = []
                pages.append(page)
            if heading and not page:
                page.append(f"__{heading}__")
            elif heading and number == 0:
                page.append(f"\n__{heading}__")
            page.append(text)
    return pages


def draw_log(page: Page) -> Message:
    """Draw as many entries as fit, with a button that goes on from the last one shown."""
    lines: list[str] = []
    scene = None
    for entry in page.entries[:PAGE]:
        text = _secret(entry) if isinstance(entry, ToldSecret) else _roll(entry, page)
        if isinstance(entry, VisibleRoll) and entry.scene != scene:
            scene = entry.scene
            text = f"__{escape(entry.scene_title)}__\n{text}"
        if lines and length("\n".join([*lines, text])) > ROOM:
            break
        lines.append(text)
    page_buttons = []
    if not page.is_newest:
        page_buttons.append(LogPage(page.whose, label="Newest"))
    if len(lines) < len(page.entries):
        last_shown = page.entries[len(lines) - 1]
        page_buttons.append(LogPage(page.whose, last_shown.id, label="Older"))
    embeds = []
    if lines and length(lines[0]) > ROOM:  # a long secret, once it is escaped
        heading, _, secret = lines[0].partition("\n")
        lines, embeds = [heading], [embed("Secret", [secret])]
    if not lines:
        lines = ["No rolls to show.", *([A_DMS_LOG] if page.is_of_a_dm else [])]
    text = page_of_text("Log, newest first", lines)
    return Message(text, embeds, buttons=[page_buttons], private=True)


def _roll(roll: VisibleRoll, page: Page) -> str:
    what = escape(roll.skill or roll.formula or "")
    if roll.type not in ("check", "roll", "damage", "healing"):
        what += f" ({roll.type})"
    if roll.target:
        what += f" {'at' if roll.skill else 'to'} {name(roll.target, 70)}"
    score = ""
    if isinstance(roll.result, SymbolResult) or (roll.result and roll.result.verdict):
        score = results.score(roll)
    who = f"{results.icon(roll)} {name(roll.actor, 70)}"
    details = dotted(
        clip(escape(roll.purpose or ""), 100),
        f"🔒 {roll.visibility.value.replace('-', ' ')}" if roll.shows_a_secret else None,
        f"revealed by {name(roll.revealed_by, 40)}" if roll.revealed_by else None,
        page.remarks.get(roll.id),
        format_dt(roll.at, "R"),
        f"#{roll.id[-TAG_LENGTH:]}",
    )
    verdict = results.verdict(roll)
    if roll.type in ("damage", "healing"):
        verdict = "Void" if roll.voided else ""
    told = f"\n✉️ The GM told you: {escape(roll.told)}" if roll.told else ""
    harm = "" if roll.voided else clip("\n".join(cards.injury_lines(roll)), ROOM_FOR_HARM)
    lines = [dotted(who, what, verdict, score), harm, f"↳ {details}{told}"]
    return "\n".join(filter(None, lines))


def _secret(told: ToldSecret) -> str:
    heading = f"✉️ The GM told {name(told.actor, 70)}, {format_dt(told.at, 'R')}:"
    return f"{heading}\n{escape(told.text)}"
