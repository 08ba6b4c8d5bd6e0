#!/usr/bin/env python3
"""Writes the weight file of a collation by asking MySQL 8.4 for every character's WEIGHT_STRING.

Usage: collation_weights.py PORT COLLATION... (needs PyMySQL, and root on the loopback address)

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


def weights_of_all_characters(cursor, collation):
    for block in range(0, 0x110000, BLOCK):
        if block == SURROGATES:
            continue
        cursor.execute(
            f"""WITH RECURSIVE t (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM t WHERE n < {BLOCK - 1})
                SELECT CAST(HEX(WEIGHT_STRING(
                    CONVERT(CHAR({block} + n USING utf32) USING utf8mb4) COLLATE {collation}))
                  AS CHAR(100))
                FROM t ORDER BY n"""
        )
        for offset, (text,) in enumerate(cursor.fetchall()):
            yield block + offset, [int(text[i : i + 4], 16) for i in range(0, len(text), 4)]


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
    for collation in sys.argv[2:]:
        runs = runs_of(weights_of_all_characters(cursor, collation))
        (RESOURCES / f"{collation}.weights").write_bytes(encode(runs))


if __name__ == "__main__":
    main()
