"""Two processes on one SQLite file never write or checkpoint at the same moment."""

import asyncio
from threading import Event

import pytest

from bot.store.database import Database
from bot.store.engine import Unavailable, lock_file
from bot.store.writers import ProcessLock


@pytest.mark.parametrize(
    "work",
    [lambda database: database.write(1, lambda store: None), Database.clear_traces],
    ids=["a commit", "a checkpoint"],
)
async def test_it_waits_for_the_other_process(database, work):
    others = ProcessLock(lock_file(database.url))
    with others.held():
        waiting = asyncio.ensure_future(work(database))
        await asyncio.wait([waiting], timeout=0.2)
        assert not waiting.done()
    await waiting
    others.close()


async def test_a_checkpoint_waits_for_a_commit(database, database_url):
    """Left to itself, SQLite would start the checkpoint beside the commit."""
    rival, has_begun, may_end = Database(database_url), Event(), Event()
    committing = rival.write(1, lambda store: (has_begun.set(), may_end.wait()))
    await asyncio.to_thread(has_begun.wait)
    checkpoint = asyncio.ensure_future(database.clear_traces())
    done, _ = await asyncio.wait([checkpoint], timeout=0.2)
    may_end.set()
    await asyncio.gather(committing, checkpoint)
    rival.close()
    assert not done


def test_a_lock_file_that_cannot_be_written_is_refused(tmp_path, monkeypatch):
    """Root may write to any file, so the system's answer is changed instead of the file."""
    monkeypatch.setattr("os.access", lambda path, mode: False)
    with pytest.raises(Unavailable, match="may not write"), ProcessLock(tmp_path / "lock").held():
        pass
