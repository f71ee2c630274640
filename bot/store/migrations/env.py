"""Alembic's entry point. `bot.store.versions` hands it a connection that is already locked."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
