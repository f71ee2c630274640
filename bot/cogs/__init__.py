"""Slash commands and buttons. Each gathers what was typed, calls one use case, and replies."""

from bot.cogs.character import Counter, Effect
from bot.cogs.dino import Dino
from bot.cogs.fight import Fight
from bot.cogs.game import Game
from bot.cogs.general import General, Privacy
from bot.cogs.log import Log
from bot.cogs.mello import Mello
from bot.cogs.prep import Prep
from bot.cogs.rise import Rise
from bot.cogs.running import Presses
from bot.cogs.sheet import Sheet
from bot.cogs.story_posts import StoryPosts
from bot.cogs.table import Table
from bot.cogs.upkeep import Upkeep

COGS = (
    Rise,
    Dino,
    Mello,
    Table,
    Game,
    Sheet,
    Effect,
    Counter,
    Fight,
    Prep,
    Log,
    Privacy,
    General,
    StoryPosts,
    Presses,
    Upkeep,
)
