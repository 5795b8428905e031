"""`check`: try a solution on hand-picked cases, then on drawn ones, and explain a failure."""

import inspect
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Any

from .borrowing import noting_borrowed
from .exercise import Exercise, Mistake
from .exercises import find
from .feedback import a, explain, too_slow
from .guard import guarded
from .naming import known_mistakes
from .result import Result
from .runs import Seen, Trial, trials
from .shrinking import Shrinker, size
from .untouched import is_empty, is_untouched
from .values import is_a, plain, written

PATIENCE = 5  # a call may run on for this many times its count, to tell slow from endless
IN_ALL = 20  # all the calls together may run this many times one call's count
EVIDENCE = 60  # to tell mistakes apart: runs right after the first failure, and as many more later
SHORT = 15  # items in an input that is worth calling long
NOT_ATTEMPTED = Result("not attempted", "Write your solution, run it, then check again.")
_REMEMBERS = Mistake(
    "remembers earlier calls",
    "Its answer changes when it is called again. Look for a variable outside the "
    "function, or a default argument, that keeps what an earlier call put in it.",
)
_KEPT = (
    "The variable {} keeps what earlier calls put in it, so this input may fail only after others. "
    "If it is a cache, does its key hold every argument?"
)
Solution = Callable[..., Any]


def check(name: str, solution: Any) -> Result:
    """Judge `solution` to the exercise `name`. A wrong solution never makes this raise."""
    exercise = find(name)
    if isinstance(solution, dict) and "__builtins__" in solution:  # a notebook's globals()
        solution = _among(solution, exercise)
    judge = exercise.judge or compare_with_reference
    if solution is None or solution is Ellipsis or is_empty(solution):
        return NOT_ATTEMPTED
    if is_untouched(exercise, solution):
        if "NotImplementedError" in exercise.stub:
            return NOT_ATTEMPTED
        start = judge(exercise, solution)  # code to repair: how it fails is the starting point
        summary = f"This is the code as it was given. {start._summary}"
        return Result("not attempted", summary, None, None, start._details, start._drawing)
    if not callable(solution):
        return Result(
            "failed",
            f"check needs {exercise.defines} itself, and got {a(type(solution))}. "
            "Leave out the brackets after its name.",
        )
    return noting_borrowed(judge, exercise, solution)


def _among(names: dict[str, Any], exercise: Exercise) -> Any:
    """The learner's own solution, under any of the names that the exercise accepts."""
    found = (names[name] for name in (exercise.defines, *exercise.aliases) if name in names)
    own = (each for each in found if not getattr(each, "__module__", "").startswith("bpe_lessons"))
    return next((each for each in own if not is_untouched(exercise, each)), None)


def compare_with_reference(exercise: Exercise, solution: Solution) -> Result:
    cases = trials(exercise)
    again = [trial for trial in cases[::20] for _ in range(2)]  # so that kept state shows
    seen: Seen = []
    failures: Seen = []
    waiting, steps, stores = deque(cases + again), 0, _stores(solution)
    while waiting:
        trial = waiting.popleft()
        run = trial.run(solution, exercise.steps, PATIENCE)
        seen.append((trial, run))
        steps += run.outcome.steps
        if not run.like(trial.expected):
            failures.append((trial, run))
            if len(failures) == 1:  # the rest only name the mistake: some of every size will do
                rest = list(waiting)
                waiting = deque(rest[:EVIDENCE] + rest[EVIDENCE :: 1 + len(rest) // EVIDENCE])
        if run.ran_away or steps > IN_ALL * exercise.steps:
            break
    if all(isinstance(run.outcome.error, NotImplementedError) for _, run in seen):
        return NOT_ATTEMPTED
    if failures:
        grown = [name for name, size in _stores(solution).items() if size > stores.get(name, 0)]
        notes = tuple(map(_KEPT.format, grown[:1]))
        return replace(_failed(exercise, solution, seen, failures), _notes=notes)
    if waiting:
        ours = sum(trial.our_steps for trial, _ in seen)
        took = f"Its first {len(seen):,} answers are right, but took {steps:,} lines in all"
        return Result("failed", f"Too slow. {took}, where our solution needs {ours:,}.")
    for trial, run in seen:
        if not is_a(run.returned, exercise.returns):
            return explain(exercise, trial, run)
    kept = [run for _, run in seen if isinstance(run.returned, list | dict)]
    if not guarded(lambda: all(plain(run.returned) == run.value for run in kept)).value:
        summary = "Each answer was right when you returned it, but a later call changed it."
        return _named(Result("failed", summary), [_REMEMBERS])
    printed = next((run.outcome.printed for _, run in seen if run.outcome.printed), "")
    return Result("passed", f"Right on all {len(cases):,} cases.", _printed=printed)


def _stores(solution: Solution) -> dict[str, int]:
    """The size of each global container that a function names."""
    names = solution.__code__.co_names if inspect.isfunction(solution) else ()
    found = {name: solution.__globals__.get(name) for name in names}
    return {name: len(each) for name, each in found.items() if isinstance(each, dict | list | set)}


def _failed(exercise: Exercise, solution: Solution, seen: Seen, failures: Seen) -> Result:
    trial, run = failures[0]
    if not run.ran_away:  # before shrinking, which would only chase a moving fault
        second = trial.run(solution, exercise.steps)
        was_right = any(each is trial and other.like(trial.expected) for each, other in seen)
        if was_right or (second.value is not None and written(second.value) != written(run.value)):
            return _named(explain(exercise, trial, run), [_REMEMBERS])
    by_hand = [failure for failure in failures if not failure[0].draw]
    candidates = by_hand + _shrunk(exercise, solution, failures) + failures
    trial, run = min(candidates, key=lambda failure: size(failure[0].case))
    result = explain(exercise, trial, run)
    if slow := too_slow(exercise, trial, run, len(failures) == 1 < len(seen)):
        result = replace(result, _summary=slow, _drawing=None)
    elif size(trial.case) > SHORT and seen[0][1] is not failures[0][1]:
        summary = f"{result._summary} It was right on all the shorter inputs that were tried."
        result = replace(result, _summary=summary)
    others = [each for each in seen if each[1] is not run]
    return _named(result, known_mistakes(exercise, [(trial, run), *others]))


def _shrunk(exercise: Exercise, solution: Solution, failures: Seen) -> Seen:
    """The smallest failure that can be had from the domain, if there is one."""
    first, first_run = failures[0]
    left, limit = exercise.steps, first.enough(exercise.steps) if first_run.ran_away else None

    def fails(trial: Trial) -> bool:
        nonlocal left
        if left < 0:
            return False
        run = trial.run(solution, limit or exercise.steps)
        left -= exercise.steps if run.ran_away and not run.slow else run.outcome.steps + 500
        return not run.like(trial.expected) and run.ran_away == first_run.ran_away

    drawn = sorted((trial for trial, _ in failures if trial.draw), key=lambda t: size(t.case))
    start = next(
        chain(drawn, (each for each in trials(exercise) if each.draw and fails(each))), None
    )
    if not (exercise.domain and start and start.draw):
        return []
    ours = start.reference
    shrinker = Shrinker(exercise.domain, start.case, start.draw, lambda c: fails(Trial(ours, c)))
    smallest = Trial(ours, shrinker.smallest())
    if smallest.case is start.case or size(smallest.case) > size(first.case):
        return []
    run = smallest.run(solution, exercise.steps)
    return [] if run.like(smallest.expected) else [(smallest, run)]


def _named(result: Result, mistakes: list[Mistake]) -> Result:
    name, hint = ", and ".join(m.name for m in mistakes), " ".join(m.hint for m in mistakes)
    return replace(result, _mistake=name or None, _hint=hint or None)
