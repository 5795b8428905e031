"""Compare a candidate with a paper's solution on small cases. Shrink a failure, and name it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import islice, zip_longest
from typing import Any, Protocol

from bpe_lessons._assessment.trial import UNWRITTEN, Finding, Rejected, Watch, attempt, brief
from bpe_lessons.author import Mistake

SECONDS = 5  # for one small case: this only ends an endless loop
SHRINKING = 1_500 * 500**2
LIKENESS = 0.6  # the share of a known mistake's wrong answers that the candidate must give too


class Case(Protocol):
    """A named tuple of arguments."""

    def run(self, candidate: Any) -> object: ...

    def shown(self) -> str:
        """The calls that `run` makes, as the candidate could type them."""

    def is_allowed(self) -> bool:
        """Whether it keeps all that the task promises."""


class Trouble(str):
    """In place of an answer: what went wrong."""


@dataclass(frozen=True)
class Examiner:
    solution: str  # its source
    defines: str

    def build(self, mistake: Mistake | None = None) -> Any:
        namespace: dict[str, Any] = {}
        exec(mistake.code(self.solution) if mistake else self.solution, namespace)
        return namespace[self.defines]

    def compare(
        self,
        candidate: type,
        watch: Watch,
        what: str,
        cases: Sequence[Case],
        mistakes: Iterable[Mistake],
    ) -> Finding:
        ours, theirs = self.build(), partial(_answer, candidate, watch)

        def fails(case: Case) -> bool:
            return case.is_allowed() and theirs(case) != case.run(ours)

        for case in cases:
            if (given := theirs(case)) != case.run(ours):
                break
        else:
            return Finding("pass", f"{what}: right on {len(cases):,} cases")
        if given == UNWRITTEN:
            return Finding("FAIL", what, UNWRITTEN)
        small = _shrink(case, fails)
        if (again := theirs(small)) != small.run(ours):  # else it depends on what ran before
            case, given = small, again
        detail = f"{case.shown()}\n{_contrast(case.run(ours), given)}"
        if _only_together(case, fails):
            advice = "Each is right by itself. Keep what a stream holds in locals, not on self."
            return Finding("FAIL", "Known mistake: streams share their state", detail, advice)
        if mistake := self._name(theirs, case, given, cases, mistakes):
            return Finding("FAIL", f"Known mistake: {mistake.name}", detail, mistake.hint)
        return Finding("FAIL", f"{what}: a wrong answer", detail)

    def _name(
        self,
        theirs: Callable[[Case], object],
        shown: Case,
        given: object,
        cases: Sequence[Case],
        mistakes: Iterable[Mistake],
    ) -> Mistake | None:
        """The mistake that gives the same wrong answer on the case shown, and on most others."""
        right = partial(_answer, self.build(), unwatched)
        best, most = None, LIKENESS
        for mistake in mistakes:
            wrong = partial(_answer, self.build(mistake), unwatched)
            if _alike(wrong(shown), given):
                telling = list(islice((c for c in cases if wrong(c) != right(c)), 40))
                likeness = sum(_alike(wrong(c), theirs(c)) for c in telling) / max(len(telling), 1)
                if likeness > most:
                    best, most = mistake, likeness
        return best


def apart(
    watch: Watch,
    doing: str,
    makers: Sequence[Callable[[], Any]],
    ask: Callable[[Any], object],
    right: Sequence[object],
) -> Iterator[Finding]:
    """A failure if one tokenizer changes another's answer. No single case would show that."""

    def answers() -> list[object]:
        first = makers[0]()
        return [copy(ask(first)), copy(ask(makers[1]())), ask(first)]

    with suppress(Rejected):  # the cases will say what is wrong
        alone, *later = attempt(watch, doing, SECONDS, answers)
        if alone == right[0] and later != [right[1], right[0]]:
            detail = f"{doing}, and the first once more.\nexpected  {(*right, right[0])}\n"
            yield Finding(
                "FAIL",
                "Known mistake: keeps state between calls or tokenizers",
                f"{detail}you gave  {brief((alone, *later))}",
                "Keep tables and caches on self, and start each call with a new list. Look at "
                "class attributes, globals and default arguments.",
            )


def written(value: object) -> str:
    """Python for a value, with a long run of one letter as a product."""
    text = re.sub(
        r"([a-z ])\1{19,}", lambda run: f"' + '{run[1]}' * {len(run[0])} + '", ascii(value)
    )
    return re.sub(r"(?<!\\)'' \+ | \+ ''", "", text)


def side_by_side(streams: Sequence[Iterable[int]], most: int) -> list[list[int]]:
    """What each stream yields, when they take turns. An endless one is cut off."""
    nothing: Any = object()
    turns = list(islice(zip_longest(*streams, fillvalue=nothing), most))
    return [[t[n] for t in turns if t[n] is not nothing] for n in range(len(streams))]


def one_or_all(answers: Sequence[object]) -> object:
    return answers[0] if len(answers) == 1 else tuple(answers)


def unwatched(doing: str, seconds: float, call: Callable[[], Any]) -> Any:
    return call()


def _answer(candidate: type, watch: Watch, case: Case) -> object:
    doing = re.sub(r"(?m)\s+# [A-Za-z ,:]+$", "", case.shown()).replace("\n", "; ")
    if len(doing) > 300:  # the call is at the end
        doing = f"{doing[:150]} ... {doing[-150:]}"
    try:
        return attempt(watch, doing, SECONDS, lambda: case.run(candidate))
    except Rejected as rejection:
        return Trouble(str(rejection).replace(doing, "It", 1))


def _contrast(right: object, given: object) -> str:
    """Two answers. Long lists are shown from where they part, which cutting the end could hide."""
    if isinstance(given, Trouble):
        return f"expected  {brief(right, 300)}\n{given}"
    where = ""
    if isinstance(right, list) and isinstance(given, list) and len(repr((right, given))) > 300:
        pairs = enumerate(zip_longest(right, given, fillvalue=...))
        at = next((n for n, (a, b) in pairs if a != b), 0)
        right, given = right[at : at + 8], given[at : at + 8]
        where = f"From index {at:,}, up to 8 items:\n"
    return f"{where}expected  {brief(right, 300)}\nyou gave  {brief(given, 300)}"


def _only_together(case: Any, fails: Callable[[Any], bool]) -> bool:
    """Whether streams fail when they take turns, and not one by one."""
    alone = [case._replace(streams=(each,)) for each in getattr(case, "streams", ())]
    return len(alone) > 1 and not any(map(fails, alone))


def _alike(one: object, other: object) -> bool:
    """Two errors are alike if they are of one type."""
    if isinstance(one, Trouble) and isinstance(other, Trouble):
        return one.partition("(")[0] == other.partition("(")[0]
    return one == other


def _shrink(case: Any, fails: Callable[[Any], bool]) -> Any:
    """A try is charged the square of its size, since that is what it may cost the candidate.

    The charge has a ceiling, or the largest cases, which need it most, would not be shrunk.
    """
    left, before = SHRINKING, None
    while case != before:
        before, tries, tried = case, _smaller(case), 0
        while less := next(tries, None):
            if (left := left - min(max(len(repr(less)), 500), 2_500) ** 2) < 0:
                return case
            if fails(less):  # carry on from here: what did not help before seldom helps now
                case, tries = less, islice(_smaller(less), tried, None)
            else:
                tried += 1
    return case


def _smaller(value: Any) -> Iterator[Any]:
    """Values like this one, with something taken out."""
    is_record = hasattr(value, "_make")
    if isinstance(value, int) and value > 0:
        yield from map(type(value), sorted({0, value // 2, value - 1}))
    if isinstance(value, str | tuple) and not is_record:
        whole: Any = value
        size = len(whole)
        while size:
            yield from (whole[:at] + whole[at + size :] for at in range(0, len(whole), size))
            size //= 2
    if isinstance(value, tuple):
        for n, part in sorted(enumerate(value), key=lambda each: -len(repr(each[1]))):
            for less in _smaller(part):
                parts = (*value[:n], less, *value[n + 1 :])
                yield value._make(parts) if is_record else parts  # type: ignore[attr-defined]
