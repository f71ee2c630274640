"""The network between the bot and PostgreSQL, which a test can cut."""

import asyncio
from contextlib import suppress

from bot.store.engine import parse_url

TLS_REQUEST_BYTES = 8


class Relay:
    def __init__(self, url, tls=None):
        """With `tls`, it offers the bot that context's certificate."""
        self._tls = tls
        self._target = parse_url(url)
        self._ends = set()
        self.down = False
        self.cut_after = None
        """Bytes that still reach the server, whose answer never comes back."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        # In the clear, so that statements can be recognised on their way.
        url = self._target.set(host="127.0.0.1", port=port, query={"sslmode": "disable"})
        self.url = url.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._server.close()

    def cut(self):
        self.down = True
        while self._ends:
            self._ends.pop().close()

    async def _serve(self, from_bot, to_bot):
        if self.down:
            to_bot.close()
            return
        if self._tls:
            await from_bot.readexactly(TLS_REQUEST_BYTES)
            to_bot.write(b"S")
            try:
                await to_bot.start_tls(self._tls)
            except OSError:
                return
        address = self._target.host, self._target.port or 5432
        from_server, to_server = await asyncio.open_connection(*address)
        self._ends |= {to_bot, to_server}
        await asyncio.gather(self._pass(from_bot, to_server), self._pass(from_server, to_bot))

    async def _pass(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                writer.write(data)
                if self.cut_after and self.cut_after in data:
                    self.cut_after = None
                    self.cut()
        writer.close()
