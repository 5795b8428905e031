"""Time a candidate against a paper's solution: CPU time, in one process, as a ratio."""

import os
import time
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from bpe_lessons._assessment.trial import Finding, Rejected, Watch, attempt, brief

TIMES = 15
# Work up, so that a hopeless method is told so soon. A cubic one needs the first steps small.
SHARES = (1 / 512, 1 / 180, 1 / 64, 1 / 16, 1 / 3, 1)
GOES = 3  # for a near miss, which may be noise

# Given a class, a share of the text and the number of the go, it does what is not timed and
# returns what is. Each go has another text, so that no cache has seen it.
Job = Callable[[Any, float, int], Callable[[], list[Any]]]


def race(
    candidate: type,
    watch: Watch,
    ours: type,
    what: str,
    job: Job,
    advice: str,
    is_linear: bool = False,
) -> Finding:
    """If the job `is_linear`, a small share of the text tells what the whole would take."""
    ratios = []
    try:
        for go in range(GOES):
            par, right = _timed(job(ours, 1, go))
            for share in SHARES if go == 0 else (1,):
                call = attempt(watch, "The constructor", 60, lambda: job(candidate, share, go))  # noqa: B023
                seconds, given = attempt(watch, what, 5 + 4 * TIMES * par, lambda: _timed(call))  # noqa: B023
                _same(given, right if share == 1 else job(ours, share, go)())
                hopeless = 2 if share == 1 else max(2.5 * share, 0.1) if is_linear else 1
                if seconds > hopeless * TIMES * par:
                    part = "" if share == 1 else f" on only 1/{1 / share:.0f} of the text"
                    took = f"Yours took {seconds:.2f} s{part}. Ours takes {par:.2f} s in all."
                    return Finding("FAIL", f"Too slow: {what}", took, advice)
            ratios.append(seconds / par)
            took = f"Yours took {min(ratios):.1f} times as long as ours, and {TIMES} is allowed."
            if min(ratios) <= TIMES:
                return Finding("pass", f"Fast enough: {what}", took)
    except Rejected as rejection:
        return Finding("FAIL", what, str(rejection))
    return Finding("FAIL", f"Too slow: {what}", took, advice)


def cpu() -> float:
    """CPU time, with that of finished child processes: a pool of workers is not free."""
    return time.process_time() + sum(os.times()[2:4])


def _timed(call: Callable[[], Any]) -> tuple[float, Any]:
    began = cpu()
    answer = call()
    return max(cpu() - began, 0.001), answer  # a coarse clock can read zero


def _same(given: object, right: list[Any]) -> None:
    if not isinstance(given, list):
        raise Rejected(f"It must return a list, but returned {brief(given)}.")
    if given != right:
        at = next(n for n, (a, b) in enumerate(zip_longest(given, right, fillvalue=...)) if a != b)
        raise Rejected(
            f"Right on small inputs, but on this large one it differs from index {at:,}."
            f"\nexpected  {right[at : at + 4]}\nyou gave  {brief(given[at : at + 4])}"
        )
