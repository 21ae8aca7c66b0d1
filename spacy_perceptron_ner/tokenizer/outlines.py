"""A chunk's outline: the chunk with those words and digits masked that no rule can tell apart.

"(Tarn)," splits as "(Velm)," does, so the rules need to run only once for the two. What stays of a
masked word is its case and its script. A word or number is not masked where a rule names it, alone
or with the mark next to it: "who" is masked in "who," and not in "who's".
"""

import numpy as np

from ..chain.arrays import Hashes, Integer, Ints, Longs, Wide, as_int
from ..chain.index import look_up, mix_id
from ..kernel import inline_kernel, kernel

# The rules see a longer chunk only in part, so the lengths of its words matter.
LONGEST_MASKED = 200
_LONGEST_WORD = 20  # Beyond this, some rules count letters.

# What a character is.
_UPPER, _LOWER, _LATIN, _CYRILLIC, _TELLING = (1 << bit for bit in range(5))
_DIGIT, _OTHER_ALNUM, SPACE, _MARK, DASH, RARE_MARK = (1 << bit for bit in range(5, 11))
_LETTER = _UPPER | _LOWER
_KEPT = _LETTER | _LATIN | _CYRILLIC  # Of a masked word.
_ALNUM = _LETTER | _DIGIT | _OTHER_ALNUM
_SCRIPTS = {range(0x80): 0, range(0xC0, 0x17F): _LATIN, range(0x400, 0x460): _CYRILLIC}
# A capital with only these after it may be a Roman numeral or, with a period, an abbreviation.
_UNTELLING = "bcdfghjklmnpqrstvwxzIVXLCDM"
_AT, _PERIOD, _SLASH, _COLON, _HYPHEN, _BLANK = map(ord, "@./:- ")
_AMPERSAND, _SEMICOLON, _BACKSLASH = map(ord, "&;\\")
_APOSTROPHES = tuple(map(ord, "'’"))
_BEFORE, _AFTER = range(2)
ID_SEED, _MASKED_DIGIT, _MASKED_WORD = (
    0x2545F491,
    1 << 21,
    1 << 22,
)  # The last two are no code points.


def _tables() -> tuple[Ints, Ints]:
    """Each character's kind and lower case, up to the last white space. The rest share a row."""
    lower = np.arange(0x3002, dtype=np.int32)
    characters = lower.view("U1")
    kinds = np.where(np.char.isalnum(characters), _OTHER_ALNUM, _MARK | RARE_MARK).astype(np.int32)
    kinds[list(map(ord, ',.;:!?()"“”„«»/'))] = _MARK
    kinds[list(map(ord, "-–—~"))] = _MARK | DASH
    kinds[np.char.isspace(characters)] = SPACE | _MARK
    kinds[-1] = _OTHER_ALNUM
    kinds[ord("0") : ord("9") + 1] = _DIGIT
    for codes, script in _SCRIPTS.items():
        for letter in filter(str.isalpha, map(chr, codes)):
            case = _UPPER if letter.isupper() else _LOWER
            kinds[ord(letter)] = case | script | _TELLING * (letter not in _UNTELLING)
            lower[ord(letter)] = ord(letter.lower()[0])
    return kinds, lower


_KINDS, _LOWER_CASE = _tables()


@inline_kernel
def kind_of(code: Integer) -> Integer:
    return as_int(_KINDS[code if code < len(_KINDS) else len(_KINDS) - 1])


@inline_kernel
def id_of(codes: Hashes, start: Integer, end: Integer) -> Integer:
    """A 64-bit hash of some text as it is."""
    key = np.uint64(ID_SEED)
    for position in range(start, end):
        key = mix_id(key, codes[np.uint64(position)])
    return key


@kernel
def list_ids(codes: Hashes, starts: Wide, ends: Wide, ids: Longs) -> None:
    for word in range(len(starts)):
        ids[word] = id_of(codes, starts[word], ends[word])


@inline_kernel
def _name_of(codes: Hashes, start: Integer, end: Integer) -> Integer:
    """The hash under which a word is named: the same in any letter case."""
    key = np.uint64(ID_SEED)
    for position in range(start, end):
        code = codes[np.uint64(position)]
        key = mix_id(key, _LOWER_CASE[code if code < len(_KINDS) else len(_KINDS) - 1])
    return key


@inline_kernel
def _beside(name: Integer, mark: Integer, side: int) -> Integer:
    return mix_id(name, as_int(mark) << 1 | side)


@inline_kernel
def _run_kinds(first: Integer) -> Integer:
    return _DIGIT if first & _DIGIT else _LETTER | _OTHER_ALNUM if first & _ALNUM else 0


@inline_kernel
def _run_end(codes: Hashes, start: Integer, limit: Integer) -> Integer:
    """A run is some letters, or some digits, or else one character."""
    end = start + 1
    while end < limit and kind_of(codes[end]) & _run_kinds(kind_of(codes[start])):
        end += 1
    return end


@kernel
def list_names(codes: Hashes, starts: Wide, ends: Wide, names: Longs) -> int:
    """The hashes for the table of named words, from strings that the rules spell out."""
    count = 0
    for string in range(len(starts)):
        start, limit = starts[string], ends[string]
        while start < limit:
            end = _run_end(codes, start, limit)
            name = _name_of(codes, start, end)
            if end < limit:
                name = _beside(name, codes[end], _AFTER)
            elif start > starts[string]:
                name = _beside(name, codes[start - 1], _BEFORE)
            names[count], count, start = name, count + 1, end
    return count


@inline_kernel
def _is_named(codes: Hashes, start: int, end: int, low: int, high: int, named: Longs) -> bool:
    name = _name_of(codes, start, end)
    return (
        look_up(named, name) != 0
        or (end < high and look_up(named, _beside(name, codes[end], _AFTER)) != 0)
        or (start > low and look_up(named, _beside(name, codes[start - 1], _BEFORE)) != 0)
    )


@kernel
def _maskable(codes: Hashes, start: int, end: int) -> int:
    """The kinds of character that may be masked in a chunk with marks in it.

    None in an address or an escape, and no digits in a likely date, decade or telephone number.
    """
    kinds, periods, joints, digits, is_joined = _LETTER | _DIGIT, 0, 0, 0, False
    has_ampersand = False
    for position in range(start, end):
        code, following = codes[position], codes[position + 1] if position + 1 < end else _BLANK
        has_ampersand |= code == _AMPERSAND
        periods += code == _PERIOD
        joints += code in (_HYPHEN, _SLASH)
        if (
            code == _BACKSLASH
            or (code == _SEMICOLON and has_ampersand)
            or (code == _AT and position > start)
            or (code == _COLON and following == _SLASH)
            or (code == _PERIOD and (periods > 2 or kind_of(following) & (_LETTER | _OTHER_ALNUM)))
        ):
            return 0
        if code in (_HYPHEN, _SLASH) and kind_of(following) == _DIGIT:
            is_joined = True
            kinds = _LETTER if digits in (1, 3) else kinds
        kinds = _LETTER if code in _APOSTROPHES else kinds
        digits = digits + 1 if kind_of(code) == _DIGIT else 0
    return _LETTER if is_joined and joints > 1 else kinds


@inline_kernel
def outline_of(
    codes: Hashes, low: int, high: int, kinds: int, named: Longs, wary: int, positions: Ints
) -> tuple[Integer, int]:
    """A chunk's outline: its hash and length. `positions` gets where its characters start.

    `kinds` has the kinds of all the chunk's characters. No word is masked before a `wary` kind.
    """
    maskable = _maskable(codes, low, high) if kinds & _MARK else _LETTER | _DIGIT
    key, length, start = np.uint64(ID_SEED + 1), 0, low
    while start < high:
        first, end, rest = kind_of(codes[np.uint64(start)]), start + 1, 0
        while end < high and kind_of(codes[np.uint64(end)]) & _run_kinds(first):
            end, rest = end + 1, rest | kind_of(codes[np.uint64(end)])
        kinds = (first | rest) & _ALNUM
        is_word = kinds & ~_LETTER == 0 and 1 < end - start <= _LONGEST_WORD
        if first & _UPPER and not rest & _TELLING:
            is_word &= rest & _LOWER != 0 and not (end < high and codes[end] == _PERIOD)
        is_masked = (_LETTER if is_word else kinds & _DIGIT) & maskable != 0
        is_masked = is_masked and not (end < high and kind_of(codes[end]) & wary)
        is_masked = is_masked and not _is_named(codes, start, end, low, high, named)
        if is_masked and is_word:
            # The rules look at the first letter and the last two.
            last, before_last = kind_of(codes[end - 1]) & _KEPT, kind_of(codes[end - 2]) & _UPPER
            shape = first & _KEPT | (rest & _KEPT) << 5 | last << 10 | before_last << 15
            key = mix_id(key, _MASKED_WORD | (end - start == 2) << 16 | shape)
            positions[length], length = start, length + 1
        else:
            for position in range(start, end):
                code = as_int(codes[np.uint64(position)])
                key = mix_id(key, _MASKED_DIGIT if is_masked and kind_of(code) == _DIGIT else code)
                positions[length], length = position, length + 1
        start = end
    positions[length] = high
    return key, length
