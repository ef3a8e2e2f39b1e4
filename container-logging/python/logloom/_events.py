"""Log records as the collector's JSON lines."""

from __future__ import annotations

import json
import logging
import time
import traceback

# The collector keeps less of a text, and flags the event. This only bounds the request.
_KEPT_AT_EACH_END = 150_000
_MAX_FIELD_LENGTH = 20_000

_LEVELS = ((50, "FATAL"), (40, "ERROR"), (30, "WARN"), (20, "INFO"), (10, "DEBUG"))
_STANDARD = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}


def line_of(record: logging.LogRecord) -> bytes:
    """The record as it is now: its arguments may change once the call has returned."""
    fields = {
        key: str(value)[:_MAX_FIELD_LENGTH]
        for key, value in vars(record).items()
        if key not in _STANDARD and value is not None
    }
    fields["code.namespace"] = record.module
    fields["code.function"] = record.funcName
    fields["code.lineno"] = str(record.lineno)
    return _encode(
        {
            "timestamp": round(record.created * 1e6),
            "level": next((name for least, name in _LEVELS if record.levelno >= least), "TRACE"),
            "logger": record.name,
            "thread": record.threadName,
            "message": _shortened(record.getMessage()),
            "throwable": _shortened(_trace_of(record)),
            "fields": fields,
        }
    )


def line_of_loss(events: int) -> bytes:
    """The event by which Logloom counts a loss, and readers see it."""
    return _encode(
        {
            "timestamp": time.time_ns(),
            "level": "WARN",
            "logger": "logloom",
            "message": f"Dropped {events} events that no collector took",
            "logloom.dropped": events,
        }
    )


def _trace_of(record: logging.LogRecord) -> str:
    # A record that has come through a queue or a socket has only the text.
    trace = record.exc_text or ""
    if record.exc_info and record.exc_info[1] is not None:
        trace = "".join(traceback.format_exception(*record.exc_info))
    return "\n".join(part.rstrip() for part in (trace, record.stack_info) if part)


def _shortened(text: str) -> str:
    if len(text) <= 2 * _KEPT_AT_EACH_END:
        return text
    return text[:_KEPT_AT_EACH_END] + text[-_KEPT_AT_EACH_END:]


def _encode(event: dict[str, object]) -> bytes:
    return json.dumps(event, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"
