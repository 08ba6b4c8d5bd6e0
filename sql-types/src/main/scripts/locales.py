#!/usr/bin/env python3
"""Writes locales.tsv by asking MySQL 8.4 how each of its locales shows dates and numbers.

Usage: locales.py PORT
It needs PyMySQL, and root on the loopback address. SqlLocale.java describes the columns.
"""
import itertools
import pathlib
import re
import sys

import pymysql

TARGET = pathlib.Path(__file__).parent.parent / "resources/dev/quarry/types/text/locales.tsv"
MONTHS = [f"2024-{month}-1" for month in range(1, 13)]
DAYS = [f"2024-1-{day}" for day in range(1, 8)]


def names(cursor, dates, specifier):
    cursor.execute("SELECT " + ", ".join(f"DATE_FORMAT('{day}', '%{specifier}')" for day in dates))
    return "|".join(cursor.fetchone())


def describe(cursor):
    cursor.execute("SELECT @@lc_time_names, FORMAT(111111111111, 1, @@lc_time_names)")
    name, number = cursor.fetchone()
    whole, point = number[:-2], number[-2]
    groups = [str(len(group)) for group in re.split(r"\D", whole)]
    separator = re.sub(r"\d", "", whole)[:1]
    sizes = [groups[-1], groups[-2]] if separator else ["0", "0"]
    dates = [names(cursor, *pair) for pair in ((MONTHS, "M"), (MONTHS, "b"), (DAYS, "W"), (DAYS, "a"))]
    return "\t".join([name, point, separator, *sizes, *dates]) + "\n"


def main():
    cursor = pymysql.connect(host="127.0.0.1", port=int(sys.argv[1]), user="root").cursor()
    lines = []
    for number in itertools.count():
        try:
            cursor.execute("SET lc_time_names = %s", number)
        except pymysql.OperationalError:
            break
        lines.append(describe(cursor))
    TARGET.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
