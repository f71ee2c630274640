"""The SQL tables. Most hold one kind of document as JSON, beside the columns that find it.

Such a column's value is the document's attribute of the same name. The unique index is its key.
"""

import sqlalchemy as sa
from sqlalchemy.sql.schema import SchemaItem

from bot.store.documents import Document
from bot.store.erasing import Erasure, Membership, Naming
from bot.store.fights import Fight
from bot.store.games import ServerGame
from bot.store.people import Character, Counters, Seat, Setting, UnsentCopy
from bot.store.prep import PartySheet, SavedCheck
from bot.store.questions import Question
from bot.store.rolls import GroupRoll, Record, StoryPost
from bot.store.tables import ChannelLink, CharacterState, GmPost, HiddenAttempt, Posted, Table, Task

metadata = sa.MetaData()

BODY = "body_4"
"""The column that holds a document. Each format renames it.

So a process of an older version that outlives an upgrade can neither read nor write a document.
"""

# SQLite numbers rows by itself only for a column declared INTEGER, which is 64 bits there too.
ROW_NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def document_table(name: str, *columns_and_indexes: SchemaItem) -> sa.Table:
    """Declare a table of documents, adding the two columns that they all have.

    `seq` keeps the order of arrival. It never leaves the store, since it counts secrets too.
    """
    return sa.Table(
        name,
        metadata,
        sa.Column("seq", ROW_NUMBER, primary_key=True),
        *columns_and_indexes,
        sa.Column(BODY, sa.Text, nullable=False, key="body"),
    )


DOCUMENT_TABLES: dict[type[Document], sa.Table] = {
    Table: document_table(
        "tables",
        sa.Column("table_id", sa.BigInteger),
        sa.Column("parent_id", sa.BigInteger),
        sa.Column("server_id", sa.BigInteger),
        sa.Index("tables_key", "table_id", unique=True),
        sa.Index("tables_by_server_id", "server_id"),
        sa.Index("tables_by_parent_id", "parent_id"),
    ),
    ChannelLink: document_table(
        "channel_links",
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("server_id", sa.BigInteger),
        sa.Column("table_id", sa.BigInteger),
        sa.Index("channel_links_key", "channel_id", unique=True),
        sa.Index("channel_links_by_server_id", "server_id"),
        sa.Index("channel_links_by_table_id", "table_id"),
    ),
    GmPost: document_table(
        "gm_posts",
        sa.Column("user_id", sa.BigInteger),
        sa.Column("table_id", sa.BigInteger),
        sa.Index("gm_posts_key", "user_id", "table_id", unique=True),
        sa.Index("gm_posts_by_table_id", "table_id"),
    ),
    Seat: document_table(
        "seats",
        sa.Column("table_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger),
        sa.Index("seats_key", "table_id", "user_id", unique=True),
        sa.Index("seats_by_user_id", "user_id"),
    ),
    Setting: document_table(
        "settings",
        sa.Column("owner_id", sa.BigInteger),
        sa.Column("name", sa.Text),
        sa.Index("settings_key", "owner_id", "name", unique=True),
    ),
    Character: document_table(
        "characters",
        sa.Column("server_id", sa.BigInteger),
        sa.Column("key", sa.Text),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("game", sa.Text),
        sa.Column("name_key", sa.Text),
        sa.Column("npc", sa.Boolean),
        sa.Column("campaign_id", sa.BigInteger),
        sa.Index("characters_by_campaign_id", "campaign_id"),
        sa.Index("characters_key", "server_id", "key", unique=True),
        sa.Index("characters_by_user_id_server_id_game", "user_id", "server_id", "game"),
        sa.Index("characters_by_server_id_name_key", "server_id", "name_key"),
    ),
    CharacterState: document_table(
        "character_states",
        sa.Column("table_id", sa.BigInteger),
        sa.Column("actor_key", sa.Text),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("presence", sa.Text),
        sa.Index("character_states_by_presence", "table_id", "presence", "seq"),
        sa.Index("character_states_key", "table_id", "actor_key", unique=True),
        sa.Index("character_states_by_user_id", "user_id"),
    ),
    Task: document_table(
        "tasks",
        sa.Column("id", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Column("listed", sa.Boolean),
        sa.Column("user_id", sa.BigInteger),
        sa.Index("tasks_key", "id", unique=True),
        sa.Index("tasks_by_user_id_table_id", "user_id", "table_id"),
        sa.Index("tasks_by_table_id_seq", "table_id", "seq"),
        sa.Index("tasks_by_table_id_listed", "table_id", "listed"),
    ),
    HiddenAttempt: document_table(
        "hidden_attempts",
        sa.Column("id", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Column("scene", sa.BigInteger),
        sa.Index("hidden_attempts_key", "id", unique=True),
        sa.Index("hidden_attempts_by_table_id_scene", "table_id", "scene"),
    ),
    Question: document_table(
        "questions",
        sa.Column("id", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger),
        sa.Index("questions_key", "id", unique=True),
        sa.Index("questions_by_table_id", "table_id"),
        sa.Index("questions_by_user_id", "user_id"),
    ),
    Posted: document_table(
        "messages",
        sa.Column("id", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Index("messages_key", "id", unique=True),
        sa.Index("messages_by_table_id", "table_id"),
    ),
    StoryPost: document_table(
        "story_posts",
        sa.Column("id", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Index("story_posts_key", "id", unique=True),
        sa.Index("story_posts_by_table_id", "table_id"),
    ),
    GroupRoll: document_table(
        "group_rolls",
        sa.Column("id", sa.Text),
        sa.Column("home_id", sa.BigInteger),
        sa.Column("status", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Index("group_rolls_key", "id", unique=True),
        sa.Index("group_rolls_by_home_id_status", "home_id", "status"),
        sa.Index("group_rolls_by_table_id", "table_id"),
    ),
    Fight: document_table(
        "fights",
        sa.Column("table_id", sa.BigInteger),
        sa.Column("id", sa.Text),
        sa.Column("campaign_id", sa.BigInteger),
        sa.Index("fights_key", "table_id", unique=True),
        sa.Index("fights_by_id", "id"),
        sa.Index("fights_by_campaign_id", "campaign_id"),
    ),
    Counters: document_table(
        "counters",
        sa.Column("server_id", sa.BigInteger),
        sa.Column("actor_key", sa.Text),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("table_id", sa.BigInteger),
        sa.Index("counters_by_table_id", "table_id"),
        sa.Index("counters_key", "server_id", "actor_key", unique=True),
        sa.Index("counters_by_user_id", "user_id"),
    ),
    UnsentCopy: document_table(
        "unsent_copies",
        sa.Column("id", sa.Text),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("server_id", sa.BigInteger),
        sa.Index("unsent_copies_key", "id", unique=True),
        sa.Index("unsent_copies_by_user_id", "user_id"),
    ),
    SavedCheck: document_table(
        "saved_checks",
        sa.Column("id", sa.Text),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("table_id", sa.BigInteger),
        sa.Index("saved_checks_key", "id", unique=True),
        sa.Index("saved_checks_by_user_id_table_id", "user_id", "table_id"),
        sa.Index("saved_checks_by_table_id", "table_id"),
    ),
    PartySheet: document_table(
        "party_sheets",
        sa.Column("id", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Index("party_sheets_key", "id", unique=True),
        sa.Index("party_sheets_by_table_id", "table_id"),
    ),
    ServerGame: document_table(
        "games",
        sa.Column("server_id", sa.BigInteger),
        sa.Column("key", sa.Text),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("is_removed", sa.Boolean),
        sa.Index("games_key", "server_id", "key", unique=True),
        sa.Index("games_by_user_id", "user_id"),
    ),
    Naming: document_table(
        "namings",
        sa.Column("user_id", sa.BigInteger),
        sa.Column("table_id", sa.BigInteger),
        sa.Column("document_id", sa.Text),
        sa.Index("namings_key", "user_id", "table_id", "document_id", unique=True),
        sa.Index("namings_by_table_id", "table_id"),
    ),
    Erasure: document_table(
        "erasures",
        sa.Column("of", sa.Text),
        sa.Column("subject_id", sa.BigInteger),
        sa.Index("erasures_key", "of", "subject_id", unique=True),
    ),
    Membership: document_table(
        "memberships",
        sa.Column("server_id", sa.BigInteger),
        sa.Column("is_removed", sa.Boolean),
        sa.Index("memberships_key", "server_id", unique=True),
        sa.Index("memberships_by_is_removed", "is_removed"),
    ),
    Record: document_table(
        "records",
        sa.Column("id", sa.Text),
        sa.Column("table_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("audience", sa.Text),
        sa.Index("records_key", "id", unique=True),
        sa.Index("records_by_table_id", "table_id", "audience", "seq"),
        sa.Index("records_by_user_id", "user_id", "table_id", "audience", "seq"),
    ),
}

servers = sa.Table(
    "servers", metadata, sa.Column("id", ROW_NUMBER, primary_key=True, autoincrement=False)
)
"""A row for each server or DM, which a writer on PostgreSQL locks."""

interactions = sa.Table(
    "interactions", metadata, sa.Column("id", ROW_NUMBER, primary_key=True, autoincrement=False)
)
"""The interactions lately carried out, so that a second delivery does nothing."""
