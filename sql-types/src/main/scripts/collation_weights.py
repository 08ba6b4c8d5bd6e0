#!/usr/bin/env python3
"""Writes the weight file of a collation by asking MySQL 8.4 for every character's WEIGHT_STRING.

Usage: collation_weights.py PORT COLLATION[.LEVEL]... COLLATION:BASE...
The second form writes only how a language's collation differs from the one that it is based on.
It needs PyMySQL, and root on the loopback address.

Sort keys are stored on disk, so a file that has been released must never change.
WeightTable.java and Tailoring.java describe the layouts.
"""
import json
import pathlib
import string
import struct
import sys
import textwrap

import pymysql

RESOURCES = pathlib.Path(__file__).parent.parent / "resources/dev/quarry/types/text"
BLOCK = 0x800
SURROGATES = 0xD800
UNICODE = 0x110000
TWO_WEIGHTS = 0xFE00
ABSENT = 0xFFFE
ALPHABETS = [chr(c) for c in (*range(0x2200), *range(0xFB00, 0xFFFE))]
CONTRACTING = string.ascii_letters + "žŽ" + "".join(map(chr, range(0x300, 0x332)))


def weight_strings(cursor, collation, limit):
    """Each code point's weight string, or None if the character set lacks it."""
    character_set = collation.split("_")[0]
    for block in range(0, limit, BLOCK):
        if block == SURROGATES:
            continue
        cursor.execute(
            f"""WITH RECURSIVE t (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM t WHERE n < {BLOCK - 1})
                SELECT IF(c = '?' COLLATE utf8mb4_0900_bin AND {block} + n <> 63, NULL, weights)
                FROM (SELECT n, CONVERT(c USING utf8mb4) c,
                        CAST(HEX(WEIGHT_STRING(c COLLATE {collation})) AS CHAR(400)) weights
                      FROM (SELECT n, CONVERT(CHAR({block} + n USING utf32) USING {character_set}) c
                            FROM t) converted) weighed
                ORDER BY n"""
        )
        for offset, (text,) in enumerate(cursor.fetchall()):
            yield block + offset, None if text is None else bytes.fromhex(text)


def unicode_weights(cursor, collation, level):
    """A weight of zero separates the levels: letters, accents, case."""
    for code_point, packed in weight_strings(cursor, collation, UNICODE):
        weights = list(struct.unpack(f">{len(packed) // 2}H", packed))
        if level > 1:
            breaks = [i for i, weight in enumerate(weights + [0] * level) if weight == 0]
            weights = weights[breaks[level - 2] + 1 : breaks[level - 1]]
        yield code_point, weights


def legacy_weights(cursor, collation):
    """These weights vary in width, so each is replaced by its rank."""
    limit = UNICODE if collation.startswith("gb18030") else 0x10000
    strings = dict(weight_strings(cursor, collation, limit))
    if collation == "gbk_chinese_ci":
        strings[ord("~")] = b"~"  # MySQL gives it the weight of Y, by a slip in its table
    if collation == "big5_chinese_ci":  # MySQL sorts by strokes, but compares the codes
        for code_point, code in weight_strings(cursor, "big5_bin", limit):
            if code is not None and len(code) > 1:
                strings[code_point] += code
    ranks = {packed: rank for rank, packed in enumerate(sorted(set(strings.values()) - {None}))}
    for code_point, packed in strings.items():
        if packed is None:
            yield code_point, [ABSENT]
        elif collation == "latin1_german2_ci":  # an umlaut weighs as two letters
            yield code_point, list(packed)
        elif ranks[packed] < TWO_WEIGHTS:
            yield code_point, [ranks[packed]]
        else:
            yield code_point, [TWO_WEIGHTS + (ranks[packed] >> 15), 0x8000 | ranks[packed] & 0x7FFF]


def weigh(cursor, collation, texts):
    cursor.execute(
        f"""SELECT CAST(HEX(WEIGHT_STRING(c COLLATE {collation})) AS CHAR(400))
            FROM JSON_TABLE(%s, '$[*]' COLUMNS (
              n FOR ORDINALITY, c VARCHAR(8) CHARSET utf8mb4 PATH '$')) t ORDER BY n""",
        json.dumps(texts),
    )
    return dict(zip(texts, (levels_of(weights) for (weights,) in cursor.fetchall())))


def levels_of(weights):
    spaced = "".join(" " if word == "0000" else word for word in textwrap.wrap(weights, 4))
    return spaced.split(" ")


def tailoring(cursor, collation, base):
    """The characters that weigh otherwise than in the base, and the sequences that weigh as one."""
    known = weigh(cursor, collation, ALPHABETS)
    plain = weigh(cursor, base, ALPHABETS)
    rules = {text: weights for text, weights in known.items() if weights != plain[text]}

    def expected(text):
        length = max(n for n in range(1, len(text) + 1) if text[:n] in known)
        first, rest = known[text[:length]], text[length:]
        return [a + b for a, b in zip(first, expected(rest))] if rest else first

    stems = sorted({*string.ascii_letters, *(text for text in rules if text < "\u0250")})
    while stems:
        longer = {stem + last for stem in stems for last in CONTRACTING}
        longer |= {first + stem for stem in stems for first in (stem[0].lower(), stem[0].upper())}
        weighed = weigh(cursor, collation, sorted(longer))
        found = {text: weights for text, weights in weighed.items() if weights != expected(text)}
        known.update(found)
        rules.update(found)
        stems = sorted(found)
    return "".join(
        f"{text.encode().hex().upper()}={','.join(levels)}\n"
        for text, levels in sorted(rules.items())
    )


def runs_of(characters):
    """Joins neighbours whose weights are the same, or whose last weight counts up by one."""
    runs = []
    for code_point, weights in characters:
        if runs:
            first, step, base = runs[-1]
            distance = code_point - first
            if len(weights) == len(base) and weights[:-1] == base[:-1]:
                rise = weights[-1] - base[-1] if weights else 0
                if distance == 1 and rise in (0, 1):
                    runs[-1][1] = rise
                    continue
                if rise == step * distance:
                    continue
        runs.append([code_point, 0, weights])
    return runs


def encode(runs):
    starts, places, weights = [], [], []
    for first, step, base in runs:
        starts.append(first)
        places.append(len(weights) << 1 | step)
        weights += base
    places.append(len(weights) << 1)
    return struct.pack(
        f">i{len(starts)}i{len(places)}i{len(weights)}H", len(runs), *starts, *places, *weights
    )


def main():
    cursor = pymysql.connect(host="127.0.0.1", port=int(sys.argv[1]), user="root").cursor()
    cursor.execute("SET cte_max_recursion_depth = %s", BLOCK)
    for name in sys.argv[2:]:
        collation, _, base = name.partition(":")
        if base:
            (RESOURCES / f"{collation}.tailoring").write_text(tailoring(cursor, collation, base))
            continue
        collation, _, level = name.partition(".")
        if collation.startswith("utf8"):
            weights = unicode_weights(cursor, collation, int(level or 1))
        else:
            weights = legacy_weights(cursor, collation)
        (RESOURCES / f"{name}.weights").write_bytes(encode(runs_of(weights)))


if __name__ == "__main__":
    main()
