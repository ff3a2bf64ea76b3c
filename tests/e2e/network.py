"""A network between a browser and the server, which a test can break in several ways."""

import selectors
import socket
import threading
from contextlib import suppress

from tests.e2e.harness import LOOPBACK

UP, DOWN = "to the server", "to the browser"


class Network:
    """A TCP relay to the server's `http` listener. The browser visits `url`."""

    def __init__(self, server):
        self.blocks_websockets = self.mutes_websockets = False
        self.websockets = 0
        """How many it has let through."""
        self._server = server
        self._listener = socket.create_server((LOOPBACK, 0))
        self.url = f"http://{LOOPBACK}:{self._listener.getsockname()[1]}/"
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._lock = threading.Lock()
        self._flows = []
        self._silenced = ()
        self._is_down = self._is_holding = self._is_closed = False
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def silence(self, *directions):
        """Connections lose all they carry, for good, and neither end is told."""
        with self._lock:
            self._silenced = directions or (UP, DOWN)
            for flow in self._flows:
                flow.is_silent |= flow.direction in self._silenced

    def cut(self):
        """Both ends are told, and nothing new gets through."""
        with self._lock:
            self._is_down = True
            for flow in list(self._flows):
                self._end(flow)

    def hold(self):
        """What the server sends waits, as it does for a phone that is asleep."""
        self._is_holding = True

    def mend(self):
        """New connections work."""
        with self._lock:
            self._silenced = ()
            self._is_down = self._is_holding = False

    def close(self):
        self._is_closed = True
        self._thread.join()
        self.cut()
        self._listener.close()
        self._selector.close()

    def _run(self):
        while not self._is_closed:
            ready = self._selector.select(0.05)
            with self._lock:
                for key, _events in ready:
                    if key.data is None:
                        self._accept()
                    elif key.data in self._flows:
                        self._read(key.data)
                for flow in self._flows:
                    if not (self._is_holding and flow.direction == DOWN):
                        flow.deliver()

    def _accept(self):
        browser, _address = self._listener.accept()
        server = socket.socket()
        if self._is_down or server.connect_ex((LOOPBACK, self._server.ports["http"])):
            browser.close()
            server.close()
            return
        for flow in (_Flow(browser, server, UP), _Flow(server, browser, DOWN)):
            flow.is_silent = flow.direction in self._silenced
            self._flows.append(flow)
            self._selector.register(flow.source, selectors.EVENT_READ, flow)

    def _read(self, flow):
        data = b""
        with suppress(OSError):
            data = flow.source.recv(65536)
        is_websocket = data.startswith(b"GET /irc ")
        if not data or (is_websocket and self.blocks_websockets):
            self._end(flow, tell=not flow.is_silent)
        elif not flow.is_silent:
            self.websockets += is_websocket
            flow.waiting += data
            flow.is_silent = is_websocket and self.mutes_websockets

    def _end(self, flow, *, tell=True):
        self._flows.remove(flow)
        self._selector.unregister(flow.source)
        flow.source.close()
        if tell:
            with suppress(OSError):
                flow.sink.shutdown(socket.SHUT_RDWR)


class _Flow:
    def __init__(self, source, sink, direction):
        source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.source, self.sink, self.direction = source, sink, direction
        self.waiting = b""
        self.is_silent = False

    def deliver(self):
        data, self.waiting = self.waiting, b""
        if data:
            with suppress(OSError):
                self.sink.sendall(data)
