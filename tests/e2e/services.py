"""A push service and a chat, as one HTTP server on loopback."""

import ssl
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.calls.standins import HANGS, Internet, Request
from tests.e2e.harness import LOOPBACK


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        services = self.server.services
        body = self.rfile.read(int(self.headers["Content-Length"]))
        url, headers = services.origin + self.path, {k.lower(): v for k, v in self.headers.items()}
        services.requests.append(Request(time.monotonic(), url, headers, body))
        answer = (services.answers.get(url) or [201]).pop(0)
        if answer is HANGS:
            services.closed.wait()
            return
        status, more = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for name, value in more.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *_line):
        pass


class _Server(ThreadingHTTPServer):
    tls = None

    def get_request(self):
        link, address = super().get_request()
        if self.tls:
            is_done = False
            try:
                link, is_done = self.tls.wrap_socket(link, server_side=True), True
            finally:
                self.services.handshakes.append(is_done)
        return link, address


class Services(Internet):
    """With the files of a certificate and its key, it speaks HTTPS."""

    def __init__(self, *certificate):
        super().__init__(clock=None)
        self.closed, self.handshakes = Event(), []
        self._server = server = _Server((LOOPBACK, 0), _Handler)
        server.services = self
        self.origin = f"http://{LOOPBACK}:{server.server_port}"
        if certificate:
            server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            server.tls.load_cert_chain(*certificate)
            self.origin = f"https://localhost:{server.server_port}"
        self.settings = f'server.notify_origins = ["{self.origin}"]\n'
        Thread(target=server.serve_forever, args=[0.01]).start()

    def close(self):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()
