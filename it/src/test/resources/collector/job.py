"""Logs, and exits without flushing."""

import logging
import pathlib
import sys

import logloom

logging.basicConfig(level=logging.INFO, handlers=[logloom.LogloomHandler(application="py")])
log = logging.getLogger("shop")

log.warning("got %s", pathlib.Path(sys.argv[1]).read_text("utf-8"), extra={"order": 7})
try:
    print(1 / 0)
except ZeroDivisionError:
    log.exception("It failed")
for row in range(2000):
    log.info("row %d", row)
