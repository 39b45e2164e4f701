"""A plain static server on loopback, with no special headers."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """Browsers drop connections at will."""


@contextmanager
def serving(folder, handler=Quiet):
    with Server(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Uncached(Quiet):
    """So that only a service worker can answer once the server has stopped."""

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()
