"""Hosting the bot: the `checkwright` command, the process that it runs, and its limits and logs."""
