"""The queue between the threads that log and the one that posts."""

from __future__ import annotations

import collections
import contextlib
import sys
import threading
import time

from logloom._collectors import Collectors, Refused
from logloom._events import line_of_loss

_BATCH_BYTES = 512 * 1024
_LINGER_SECONDS = 0.1
_FIRST_PAUSE_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 5.0


def complain(text: str) -> None:
    """Not through logging, which would lead back here."""
    with contextlib.suppress(OSError, ValueError):
        print(f"logloom: {text}", file=sys.stderr)


class Sender:
    """Holds a bounded number of bytes, and posts them in order from a thread of its own."""

    def __init__(self, collectors: Collectors, buffer_bytes: int) -> None:
        self._collectors = collectors
        self._free_bytes = buffer_bytes
        self._changed = threading.Condition()
        self._lines: collections.deque[bytes] = collections.deque()
        self._accepted = 0
        self._settled = 0
        self._unreported = 0
        self._hurry = threading.Event()
        self._stopped = False
        self.dropped = 0
        threading.Thread(target=self._run, name="logloom", daemon=True).start()

    def offer(self, line: bytes) -> None:
        """Never waits: what does not fit is dropped and counted."""
        with self._changed:
            if len(line) > self._free_bytes:
                self.dropped += 1
                self._unreported += 1
            else:
                self._append(line)
            if len(self._lines) <= 1:
                self._changed.notify_all()

    def flush(self, seconds: float) -> bool:
        """Whether all that was offered so far has been settled within the time."""
        with self._changed:
            self._report_loss()
            wanted = self._accepted
            self._hurry.set()
            self._changed.notify_all()
            return self._changed.wait_for(lambda: self._settled >= wanted, seconds)

    def stop(self) -> None:
        """Gives up what has not been sent, and says so."""
        with self._changed:
            self._stopped = True
            self._hurry.set()
            self._changed.notify_all()
            if self._accepted > self._settled or self.dropped:
                unsent = self._accepted - self._settled
                complain(f"closing with {unsent} events unconfirmed, and {self.dropped} dropped")

    def _append(self, line: bytes) -> None:
        self._lines.append(line)
        self._free_bytes -= len(line)
        self._accepted += 1

    def _report_loss(self) -> None:
        if self._unreported:
            self._append(line_of_loss(self._unreported))
            self._unreported = 0

    def _run(self) -> None:
        while batch := self._take():
            refused = self._deliver(batch)
            with self._changed:
                self.dropped += refused
                self._settled += len(batch)
                self._free_bytes += sum(map(len, batch))
                # The report of a refusal waits for the next batch, as it may be refused too.
                if not refused:
                    self._report_loss()
                self._unreported += refused
                self._changed.notify_all()

    def _take(self) -> list[bytes]:
        with self._changed:
            idle = not self._lines
            self._changed.wait_for(lambda: self._lines or self._stopped)
        if idle:
            self._hurry.wait(_LINGER_SECONDS)
        self._hurry.clear()
        batch: list[bytes] = []
        size = 0
        with self._changed:
            while self._lines and size < _BATCH_BYTES and not self._stopped:
                batch.append(self._lines.popleft())
                size += len(batch[-1])
        return batch

    def _deliver(self, batch: list[bytes]) -> int:
        """Tries until the batch is settled, and returns how many events were refused."""
        pause = _FIRST_PAUSE_SECONDS
        began = time.monotonic()
        complained = False
        while not self._stopped:
            try:
                self._collectors.post(batch, self._settled)
                break
            except Refused as refusal:
                complain(f"{len(batch)} events were refused: {refusal}")
                return len(batch)
            except OSError as failure:
                # A failover is over within a second, and is no news.
                if not complained and time.monotonic() - began > 1:
                    complain(f"cannot send events, and will go on trying: {failure}")
                    complained = True
            self._hurry.wait(pause)
            self._hurry.clear()
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        return 0
