"""Format 1."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

ROW_NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
NUMBERS = {"table_id", "parent_id", "user_id", "owner_id", "server_id", "home_id", "scene"}

# Each table's unique key, then its other indexes.
DOCUMENTS = {
    "tables": ("table_id", "parent_id"),
    "gm_posts": ("user_id table_id", "table_id"),
    "seats": ("table_id user_id",),
    "settings": ("owner_id name",),
    "characters": ("server_id key", "user_id server_id game", "server_id name_key"),
    "standings": ("table_id actor_key",),
    "tasks": ("id", "table_id seq", "table_id listed"),
    "glances": ("id", "table_id scene"),
    "prompts": ("id", "table_id"),
    "messages": ("id", "table_id"),
    "group_rolls": ("id", "home_id status", "table_id"),
    "records": ("id", "table_id seq", "user_id table_id seq"),
}


def upgrade() -> None:
    for table in ("servers", "interactions"):
        op.create_table(table, sa.Column("id", ROW_NUMBER, primary_key=True, autoincrement=False))
    for table, (key, *indexes) in DOCUMENTS.items():
        names = [name for name in dict.fromkeys(" ".join((key, *indexes)).split()) if name != "seq"]
        types = dict.fromkeys(NUMBERS, sa.BigInteger) | {"listed": sa.Boolean}
        op.create_table(
            table,
            sa.Column("seq", ROW_NUMBER, primary_key=True),
            *(sa.Column(name, types.get(name, sa.Text)) for name in names),
            sa.Column("body", sa.Text, nullable=False),
        )
        op.create_index(f"{table}_key", table, key.split(), unique=True)
        for index in indexes:
            op.create_index(f"{table}_by_{index.replace(' ', '_')}", table, index.split())
