"""Reads requests from the browser and writes their replies, several at a time."""

import io
import threading

from athena_host import messages
from athena_host.client import Client
from athena_host.errors import ServiceError
from athena_host.frames import FrameReader, frame

# Past this, reading pauses until a reply has gone out, which bounds both threads and memory.
MAX_IN_FLIGHT = 32


class Relay:
    """Serves one browser port."""

    def __init__(self, source: io.BufferedIOBase, sink: io.BufferedIOBase, client: Client) -> None:
        self._frames = FrameReader(source)
        self._sink = sink
        self._client = client
        self._writing = threading.Lock()
        self._slots = threading.Semaphore(MAX_IN_FLIGHT)

    def serve(self) -> None:
        """Answer until the browser closes the port, then finish what is in flight."""
        while (body := self._next_request()) is not None:
            self._slots.acquire()
            threading.Thread(target=self._answer, args=(body,), daemon=True).start()
        for _ in range(MAX_IN_FLIGHT):
            self._slots.acquire()

    def turn_away(self, error: ServiceError) -> None:
        """Refuse the first request, without troubling the service."""
        if (body := self._next_request()) is not None:
            self._write(messages.refuse(body, error))

    def _next_request(self) -> bytes | None:
        while True:
            try:
                return self._frames.read()
            except ServiceError as error:
                self._write(messages.refusal(None, error))

    def _answer(self, body: bytes) -> None:
        try:
            self._write(messages.answer(body, self._client))
        finally:
            self._slots.release()

    def _write(self, body: bytes) -> None:
        with self._writing:
            try:
                self._sink.write(frame(body))
                self._sink.flush()
            except OSError:
                # The browser has gone; the reader is about to see the end of its stream.
                return
