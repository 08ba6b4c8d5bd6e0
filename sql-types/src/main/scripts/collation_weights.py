#!/usr/bin/env python3
"""Writes the weight file of a collation by asking MySQL 8.4 for every character's WEIGHT_STRING.

Usage: collation_weights.py PORT COLLATION[.LEVEL]...
It needs PyMySQL, and root on the loopback address.

Sort keys are stored on disk, so a file that has been released must never change.
WeightTable.java describes the layout.
"""
import pathlib
import struct
import sys

import pymysql

RESOURCES = pathlib.Path(__file__).parent.parent / "resources/dev/quarry/types/text"
BLOCK = 0x800
SURROGATES = 0xD800
UNICODE = 0x110000
TWO_WEIGHTS = 0xFE00
ABSENT = 0xFFFE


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
    for code_point, string in weight_strings(cursor, collation, UNICODE):
        weights = list(struct.unpack(f">{len(string) // 2}H", string))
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
    ranks = {string: rank for rank, string in enumerate(sorted(set(strings.values()) - {None}))}
    for code_point, string in strings.items():
        if string is None:
            yield code_point, [ABSENT]
        elif ranks[string] < TWO_WEIGHTS:
            yield code_point, [ranks[string]]
        else:
            yield code_point, [TWO_WEIGHTS + (ranks[string] >> 15), 0x8000 | ranks[string] & 0x7FFF]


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
        collation, _, level = name.partition(".")
        if collation.startswith("utf8"):
            weights = unicode_weights(cursor, collation, int(level or 1))
        else:
            weights = legacy_weights(cursor, collation)
        (RESOURCES / f"{name}.weights").write_bytes(encode(runs_of(weights)))


if __name__ == "__main__":
    main()
