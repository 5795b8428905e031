"""Small alphabets and texts on which a fast tokenize goes wrong."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

BYTES = [bytes([b]) for b in range(256)]
Entries = tuple[bytes, ...]  # an alphabet from id 256 on


class Case(NamedTuple):
    name: str  # the mistake that it catches
    entries: Entries
    text: bytes
    wrong: Entries  # the tokens that this mistake gives
    advice: str


def _case(name: str, entries: str, text: str, wrong: str, advice: str) -> Case:
    def split(listed: str) -> Entries:
        return tuple(listed.encode("latin-1").split(b",")) if listed else ()

    return Case(name, split(entries), text.encode("latin-1"), split(wrong), advice)


# One mistake may trip several cases, and the first whose wrong answer it gives names it.
# So a case stands before every other that its mistake also trips.
# fmt: off
HAND_BUILT = (
    _case("Never merges", "xy", "xy", "x,y",
          "Nothing was merged. The last two bytes of a text are a pair too."),
    _case("Shares state between tokenizers", "pq", "xy", "pq",
          "This id comes from an earlier alphabet. Keep tables and caches on self."),
    _case("Ties from the right", "aa", "aaa", "a,aa",
          "Of two places that wait for the same id, the left one merges first."),
    _case("Splits at spaces first", "a ", "a ", "a, ",
          "A space is a byte like any other, and an entry may hold it anywhere."),
    _case("Forgets the new pair on the right", "ab,abc", "abc", "ab,c",
          "After a merge, the new token and its right neighbour may merge in turn."),
    _case("Forgets the new pair on the left", "bc,abc", "abc", "a,bc",
          "After a merge, the new token and its left neighbour may merge in turn."),
    _case("Splits between words", "a ,a b", "a b", "a ,b",
          "A token may reach across a space, from one word into the next."),
    _case("Longest match", "aa,ba", "baa", "ba,a",
          "The lowest id merges first, wherever it stands. Matching from the left ignores ids."),
    _case("Keeps only a token's first split", "aa,aaa", "aaa", "aa,a",
          "Every pair that spells an entry makes it: aaa is a + aa, and also aa + a."),
    _case("Keeps only a token's last split", "aa,ba,baa", "baa", "b,aa",
          "Every pair that spells an entry makes it: baa is ba + a, and also b + aa."),
    _case("Trusts a stale heap entry", "aa,ba", "baa", "ba",
          "b + a was queued, but that a has since become aa. Check a pair when you take it out."),
    _case("Lets a stale entry merge early", "aa,aaa,aaaa", "aaaaa", "aaaa,a",
          "An old entry now points at a new pair. Merge only if the pair makes the queued id."),
    _case("Looks the whole text up", "aa,ba,baaa", "baaa", "baaa",
          "A text that is an entry need not become that entry: other merges can get in the way."),
    _case("Goes back to a lower id, as tiktoken does", "bc,ab,cd,abcd,abc", "abcd", "abcd",
          "The pass for abcd is over before abc exists. Queue only ids above the one just made."),
    _case("Goes back to a lower id on the left", "aa,ca,caaa,aaa", "caaa", "caaa",
          "The pass for caaa is over before aaa exists. Queue only ids above the one just made."),
    _case("Leaves a link pointing at a merged token", "ab,ba,abba", "abba", "ab,ba",
          "After a merge, the token on the right must point back at the new token."),
    _case("Trips on an empty text", "aa", "", "", ""),
    _case("Trips on an alphabet with no merges", "", "a", "", ""),
    _case("Treats bytes as text", "\xff\x00,\r\n,.*,\xff\x00\\", "\xff\x00\\\r\n.*ab\xc3", "", ""),
    _case("Trips on long tokens", ",".join("a" * 2**n for n in range(1, 8)), "a" * 301, "", ""),
)

OUTSIDE_THE_GUARANTEE = (
    _case("A part has a higher id", "aaa,aa", "aaa", "aaa", ""),
    _case("A repeated entry", "aa,aa", "aa", "", ""),
    _case("An empty entry shifts ids", ",ab", "ab", "", ""),
)
# fmt: on

_LETTERS = (b"ab", b"ab", b"abc", b"abcd", b"abcd", b"ab ", b"a \n", b"a\x00\xff")


def random_entries(rng: random.Random, letters: bytes, count: int, longest: int) -> Entries:
    """Entries that each join two earlier ones. There must be room for `count` of them."""
    parts = [bytes([b]) for b in letters]
    seen = set(parts)
    while len(parts) < len(letters) + count:
        entry = rng.choice(parts) + rng.choice(parts)
        if len(entry) <= longest and entry not in seen:
            seen.add(entry)
            parts.append(entry)
    return tuple(parts[len(letters) :])


def random_cases(count: int) -> Iterator[tuple[Entries, list[bytes]]]:
    """The same alphabets on every run, each with a few texts."""
    rng = random.Random(0)
    for _ in range(count):
        letters = rng.choice(_LETTERS)
        entries = random_entries(rng, letters, rng.randint(1, 30), rng.randint(5, 8))
        # Texts strung together from entries meet the deep merges that random letters miss.
        strung = [b"".join(rng.choices(entries, k=k)) for k in (1, 4, 12)]
        yield entries, [*strung, bytes(rng.choices(letters, k=rng.randint(0, 60)))]


def large_cases() -> Iterator[tuple[str, Entries, list[bytes]]]:
    """Past the limits that people assume: of a token's length, a text's, and the number of ids."""
    rng = random.Random(0)
    runs = tuple(b"a" * 2**n for n in range(1, 12))
    yield "Tokens of up to 2,048 bytes", runs, [b"a" * n for n in (257, 1_025, 2_100)]
    word = bytes(rng.sample(range(256), 256)) + bytes(range(44))
    for name, entries in (
        ("left", [word[:n] for n in range(2, 301)]),
        ("right", [word[-n:] for n in range(2, 301)]),
    ):
        yield f"A token of 300 bytes, grown from the {name}", tuple(entries), [word * 2]
    for letters in (b"ab", b"a \n", b"\x00\x80\xff"):
        text = bytes(rng.choices(letters, k=700))
        alike = text[:350] + text[350:-99][::-1] + text[-99:]  # a cache must read all of its key
        yield "Longer texts", random_entries(rng, letters, 60, 12), [text, alike, text]
    alphabet, text = never_cut_evenly()
    yield "A text of 70 KB", tuple(alphabet[256:]), [text[:70_000]]


def many_ids() -> tuple[list[bytes], bytes]:
    """Ids that do not fit in 16 bits, and a text that makes the highest of them."""
    pairs = [a + b for a in BYTES for b in BYTES]
    fours = [pair * 2 for pair in pairs[-1::-257]]
    return [*BYTES, *pairs, *fours], b"".join(fours[::4]) + b"\xd8\x01\xdc"


def never_cut_evenly() -> tuple[list[bytes], bytes]:
    """Every token has 7 bytes, so a cut at any round number falls inside one."""
    return [*BYTES, *(b"abcdefg"[:n] for n in range(2, 8))], b"abcdefg" * 80_000


def guaranteed(entries: Sequence[bytes]) -> Entries:
    """Those entries that join two earlier ones and are no repeats."""
    kept: dict[bytes, None] = dict.fromkeys(BYTES)
    for entry in entries:
        if any(entry[:cut] in kept and entry[cut:] in kept for cut in range(1, len(entry))):
            kept[entry] = None
    return tuple(kept)[256:]


def shrink(
    entries: Entries, text: bytes, fails: Callable[[Entries, bytes], bool]
) -> tuple[Entries, bytes]:
    """A failing case from which no entry and no stretch of text can be taken."""
    while smaller := next((case for case in _smaller(entries, text) if fails(*case)), None):
        entries, text = smaller
    return entries, text


def _smaller(entries: Entries, text: bytes) -> Iterator[tuple[Entries, bytes]]:
    for half in (text[: len(text) // 2], text[len(text) // 2 :]):
        if len(half) < len(text):
            yield entries, half
    if (used := tuple(entry for entry in entries if entry in text)) != entries:
        yield used, text
    for i in range(len(entries)):
        yield guaranteed(entries[:i] + entries[i + 1 :]), text
    for size in range(1, len(text) + 1):
        for at in range(len(text) - size + 1):
            yield entries, text[:at] + text[at + size :]
