"""Part 1's known mistakes, as edits to a tokenize that uses a heap."""

from bpe_lessons.author import Mistake

from .cases import HAND_BUILT

HEAP = """\
from heapq import heappop, heappush


class FastTokenizer:
    def __init__(self, token_alphabet):
        id_of = {e: i for i, e in enumerate(token_alphabet)}
        self.made = {}  # (left id, right id): new id
        for new, entry in enumerate(token_alphabet):
            for cut in range(1, len(entry)):
                left = id_of.get(entry[:cut], new)
                right = id_of.get(entry[cut:], new)
                if left < new and right < new:
                    self.made[left, right] = new

    def tokenize(self, text):
        made = self.made
        ids = [*text, None]  # one None guards both ends
        before = list(range(-1, len(text)))
        after = [*range(1, len(ids)), 0]
        heap = []

        def queue(at):
            if new := made.get((ids[at], ids[after[at]])):
                heappush(heap, (new, at))

        for at in range(len(text)):
            queue(at)
        while heap:
            new, at = heappop(heap)
            gone = after[at]
            if made.get((ids[at], ids[gone])) != new:
                continue  # stale
            ids[at], ids[gone] = new, None
            after[at] = after[gone]
            before[after[at]] = at
            queue(before[at])
            queue(at)
        return [i for i in ids if i is not None]
"""

_STILL_THERE = "made.get((ids[at], ids[gone])) != new"
_FIRST_LINE = "        made = self.made\n"
_LONGEST_MATCH = """\
        ids = []
        while text:
            ends = range(1, len(text) + 1)
            end = max(n for n in ends if text[:n] in self.id_of)
            ids.append(self.id_of[text[:end]])
            text = text[end:]
        return ids
"""
_BY_WORDS = """\
        if len(text) > 1 and b" " in text:
            return [i for part in text.partition(b" ") for i in self.tokenize(part)]
"""
_AFTER_SPACES = """\
        if 0 < (cut := text.find(b" ") + 1) < len(text):
            return self.tokenize(text[:cut]) + self.tokenize(text[cut:])
"""
_KEEP_IDS = {"        self.made = {}": "        self.id_of = id_of\n        self.made = {}"}
_LATE_RIGHT = "left < new and right != new"
_LOOK_UP = "        if text in self.id_of:\n            return [self.id_of[text]]\n"

_EDITS = {
    "Never merges": {"while heap:": "while False:"},
    "Ties from the right": {
        "(new, at))": "(new, -at))",
        "gone = after[at]": "gone = after[at := -at]",
    },
    "Splits at spaces first": {_FIRST_LINE: _BY_WORDS + _FIRST_LINE},
    "Forgets the new pair on the right": {"(before[at])\n            queue(at)": "(before[at])"},
    "Forgets the new pair on the left": {"            queue(before[at])\n": ""},
    "Longest match": {**_KEEP_IDS, _FIRST_LINE: _LONGEST_MATCH},
    "Keeps only a token's first split": {
        "right] = new\n": "right] = new\n                    break\n"
    },
    "Keeps only a token's last split": {
        "range(1, len(entry))": "range(len(entry) - 1, 0, -1)",
        "right] = new\n": "right] = new\n                    break\n",
    },
    "Trusts a stale heap entry": {_STILL_THERE: "None in (ids[at], ids[gone])"},
    "Lets a stale entry merge early": {_STILL_THERE: "not (new := made.get((ids[at], ids[gone])))"},
    "Looks the whole text up": {**_KEEP_IDS, _FIRST_LINE: _LOOK_UP + _FIRST_LINE},
    "Goes back to a lower id, as tiktoken does": {
        "left < new and right < new": "new not in (left, right)"
    },
    "Splits between words": {_FIRST_LINE: _AFTER_SPACES + _FIRST_LINE},
    "Goes back to a lower id on the left": {"left < new and right < new": _LATE_RIGHT},
    "Leaves a link pointing at a merged token": {"            before[after[at]] = at\n": ""},
}
KNOWN = {
    case.name: Mistake(case.name[0].lower() + case.name[1:], case.advice, _EDITS[case.name])
    for case in HAND_BUILT
    if case.name in _EDITS
}
