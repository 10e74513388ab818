"""The service's log. It never holds mail text, so it keeps an exception's type and place, but not its message."""

from __future__ import annotations

import logging
import traceback
from logging.handlers import RotatingFileHandler
from typing import Any

log = logging.getLogger("athena")


class _WithoutText(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # Libraries put whatever they were handling into their messages.
        message = record.getMessage() if record.name == log.name else f"{record.name}, line {record.lineno}"
        details: Any = record.exc_info
        trace = f"\n{''.join(traceback.format_tb(details[2]))}{details[0].__name__}" if details and details[0] else ""
        return f"{self.formatTime(record)} {record.levelname} {message}{trace}"


def start_logging(path: str) -> None:
    handler = RotatingFileHandler(path, maxBytes=500_000, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(_WithoutText())
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.captureWarnings(True)
    logging.raiseExceptions = False
    log.setLevel(logging.INFO)
