/**
 * SQL behaviour, tested by the files in {@code src/test/sql}. Their answers are MySQL's, written in
 * by {@code Recorder}.
 *
 * <pre>
 * statement ok              # or "statement count 2", or "statement error 1062"
 * INSERT INTO t VALUES (1, 'a'), (2, NULL)
 *
 * query rowsort             # without rowsort the order counts; "labels" adds a row of names
 * SELECT * FROM t
 * ----
 * 1|a
 * 2|NULL
 * </pre>
 */
package dev.quarry.tests.logic;
