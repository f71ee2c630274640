"""A simcord environment that answers without simcord's usual pause."""

from typing import Any

import simcord


class BriskEnv(simcord.Env):
    """Looks every millisecond for the bot to finish. simcord's 50 would be most of each command."""

    async def _settle_internal(self, *args: Any, **options: Any) -> None:
        options["idle"] = 0.001
        await super()._settle_internal(*args, **options)
