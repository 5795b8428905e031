"""Calling a candidate's code, and saying what came of it."""

import os
import traceback
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from .._catalogue import PACKAGE
from .._practice.worker import Watch as Watch

STOPPED = "Stopped before it finished"
UNWRITTEN = "Not written yet: it raises NotImplementedError."


class Finding(NamedTuple):
    """One line of the report. A note neither passes nor fails."""

    status: Literal["pass", "FAIL", "note"]
    title: str
    detail: str = ""
    advice: str = ""  # what to do about a mistake that we recognise


class Rejected(Exception):
    """The candidate's code did something that ends a check. The message says what."""


def attempt(watch: Watch, doing: str, seconds: float, call: Callable[[], Any]) -> Any:
    """Run the candidate's code. Whatever it raises becomes Rejected."""

    def caught() -> Any:
        try:
            return call()
        except NotImplementedError:
            raise Rejected(UNWRITTEN) from None
        except (Exception, SystemExit) as error:
            raise Rejected(f"{doing} raised {_describe(error)}") from None

    return watch(doing, seconds, caught)


def brief(value: object, limit: int = 120) -> str:
    """A repr that fits a report."""
    text = repr(value)
    return text if len(text) <= limit else text[:limit] + "..."


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(f"{PACKAGE}{os.sep}")]
    # The deepest line of their own, not of a library that they called.
    lines = [frame.lineno for frame in theirs if frame.filename == theirs[0].filename]
    return brief(error, 200) + (f" at line {lines[-1]}." if lines else ".")
