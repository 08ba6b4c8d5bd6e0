package dev.quarry.tests.hunt;

import dev.quarry.tests.hunt.Term.Sort;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The columns that every table has, and the literals and operations of each sort of value. */
final class Vocabulary {
  /** A column, and the sort of the literals that fill it. */
  record Column(String name, String type, Sort sort) {}

  /** After {@code id}, and before a generated one. */
  static final List<Column> STORED =
      List.of(
          new Column("i", "INT", Sort.INTEGER),
          new Column("j", "BIGINT", Sort.INTEGER),
          new Column("u", "INT UNSIGNED", Sort.INTEGER),
          new Column("h", "BIGINT", Sort.HUGE),
          new Column("w", "BIGINT UNSIGNED", Sort.HUGE),
          new Column("d", "DECIMAL(6,2)", Sort.DECIMAL),
          new Column("f", "DOUBLE", Sort.DOUBLE),
          new Column("r", "FLOAT", Sort.DOUBLE),
          new Column("s", "VARCHAR(8)", Sort.TEXT),
          new Column("c", "CHAR(4)", Sort.TEXT),
          new Column("b", "VARCHAR(8) COLLATE utf8mb4_bin", Sort.TEXT),
          new Column("l", "VARCHAR(8) CHARACTER SET latin1", Sort.TEXT),
          new Column("v", "VARBINARY(8)", Sort.TEXT),
          new Column("e", "ENUM('b', '2', 'a', 'zz')", Sort.TEXT),
          new Column("t", "DATE", Sort.DATE),
          new Column("m", "DATETIME(3)", Sort.MOMENT),
          new Column("p", "TIMESTAMP NULL", Sort.MOMENT),
          new Column("a", "SET('b', '1', 'a')", Sort.TEXT),
          new Column("k", "TIME(1)", Sort.INTEGER),
          new Column("yr", "YEAR", Sort.INTEGER),
          new Column("bt", "BIT(7)", Sort.INTEGER),
          new Column("o", "JSON", Sort.JSON));

  /** For a table with a unique key. */
  static final List<String> PARTITIONINGS_BY_ID =
      List.of(
          "HASH (id) PARTITIONS 3",
          "LINEAR KEY (id) PARTITIONS 5",
          "RANGE (id)" + lessThan("3", "8", "20"));

  static final List<String> PARTITIONINGS =
      List.of(
          "HASH (h) PARTITIONS 3",
          "HASH (i - j) PARTITIONS 4",
          "KEY (s) PARTITIONS 4",
          "KEY (c, w) PARTITIONS 3",
          "KEY (d) PARTITIONS 3",
          "KEY (r) PARTITIONS 3",
          "KEY (e) PARTITIONS 3",
          "KEY (l) PARTITIONS 3",
          "KEY (m) PARTITIONS 3",
          "RANGE (w)" + lessThan("1", "9223372036854775808"),
          "RANGE (g)" + lessThan("0", "2"),
          "RANGE (TO_DAYS(t))" + lessThan("TO_DAYS('2020-02-29')", "TO_DAYS('2020-03-01')"),
          "RANGE (TO_SECONDS(m))"
              + lessThan("TO_SECONDS('2020-02-29')", "TO_SECONDS('2020-03-01')"),
          "RANGE (YEAR(m))" + lessThan("2020", "2021"),
          "RANGE COLUMNS (s)" + lessThan("'a'", "'b'"),
          "RANGE COLUMNS (t)" + lessThan("'2020-02-29'"),
          "LIST (u % 2) (PARTITION p0 VALUES IN (0, NULL), PARTITION p1 VALUES IN (1))");

  static final List<String> KEYS =
      List.of(
          "i",
          "j",
          "u",
          "h",
          "w",
          "w DESC",
          "d",
          "f",
          "r",
          "s",
          "c",
          "b",
          "l",
          "v",
          "e",
          "t",
          "m",
          "p",
          "a",
          "k",
          "yr",
          "bt",
          "g",
          "s(1)",
          "i, j",
          "s, i",
          "j DESC, t",
          "u, d DESC",
          "e, f DESC",
          "l DESC, m",
          "(ABS(d))",
          "(UPPER(s))");

  /** The columns of a sort. Those in other collations appear only as {@link Sort#ANY}. */
  static final Map<Sort, List<String>> COLUMNS =
      Map.of(
          Sort.INTEGER, List.of("id", "i", "j", "u", "g"),
          Sort.HUGE, List.of("h", "w"),
          Sort.DECIMAL, List.of("d"),
          Sort.DOUBLE, List.of("f", "r"),
          Sort.TEXT, List.of("s", "c"),
          Sort.DATE, List.of("t"),
          Sort.MOMENT, List.of("m", "m", "p"),
          Sort.JSON, List.of("o"),
          Sort.ANY,
              List.of(
                  "i", "u", "h", "w", "d", "f", "r", "s", "c", "b", "b", "l", "l", "v", "e", "e",
                  "t", "m", "p", "a", "k", "yr", "bt"));

  static final Map<Sort, List<String>> LITERALS =
      Map.of(
          Sort.INTEGER, words("0; 1; 1; 2; 2; 3; 5; -1; 127; -128; 255; 2147483647"),
          Sort.HUGE,
              words(
                  """
                  0; 1; 2; -1; 9007199254740992; 9007199254740993; 9223372036854775807;
                  -9223372036854775808; 9223372036854775808; 18446744073709551615"""),
          Sort.DECIMAL, words("0.00; 1.00; 2.00; 0.50; -0.50; 2.55; -1.25; 9999.99"),
          Sort.DOUBLE,
              words("0e0; -0e0; 1e0; 2e0; 5e-1; -125e-2; 255e-2; 9007199254740992e0; 1e30; -1e-30"),
          Sort.TEXT, words("''; 'a'; 'A'; 'á'; 'a '; 'ab'; 'b'; 'B_'; '1'; '2'; '01'; 'zz'"),
          Sort.DATE,
              words("DATE '2020-02-29'; DATE '2020-03-01'; DATE '1999-12-31'; DATE '2021-01-31'"),
          Sort.MOMENT,
              words(
                  """
                  TIMESTAMP '2020-02-29 00:00:00'; TIMESTAMP '2020-02-29 23:59:59.999';
                  TIMESTAMP '2020-03-01 00:00:00.001'; TIMESTAMP '1999-12-31 12:00:00'"""),
          Sort.JSON,
              words(
                  """
                  CAST('1' AS JSON); CAST('2.55' AS JSON); CAST('"a"' AS JSON); CAST('null' AS JSON);
                  CAST('true' AS JSON); JSON_ARRAY(1, 'a'); JSON_ARRAY(); JSON_OBJECT('k', 2);
                  JSON_OBJECT('k', 'A'); JSON_OBJECT('k', NULL)"""),
          Sort.ANY,
              words(
                  """
                  0; 1; 2; -1; 1.0; 2.55; 0.5; 1e0; 5e-1; 9007199254740993; 18446744073709551615; 20200229;
                  ''; 'a'; 'A'; 'á'; 'a '; 'b'; '1'; '2'; '1.5'; '2020-02-29'; X'61'; _latin1'A';
                  DATE '2020-02-29'; TIMESTAMP '2020-03-01 00:00:00.001'"""));

  /** The sort of the operand that each letter in braces stands for. */
  static final Map<String, Sort> OPERANDS =
      Map.of(
          "I", Sort.INTEGER,
          "H", Sort.HUGE,
          "D", Sort.DECIMAL,
          "F", Sort.DOUBLE,
          "T", Sort.TEXT,
          "Y", Sort.DATE,
          "M", Sort.MOMENT,
          "J", Sort.JSON,
          "A", Sort.ANY,
          "C", Sort.CONDITION);

  static final Map<Sort, List<String>> FORMS =
      Map.of(
          Sort.INTEGER,
              words(
                  """
                  ({I} + {I}); ({I} - {I}); ({I} * {I}); ({I} DIV {I}); ({I} % {I}); ABS({I}); (- {I});
                  CHAR_LENGTH({T}); YEAR({Y}); DATEDIFF({Y}, {M}); ({C}); SIGN({D}); SIGN({F});
                  CAST({D} AS SIGNED); ({H} % 7); JSON_LENGTH({J}); MICROSECOND({M});
                  triangle({I} % 7); look_up({I} % 7); ROUND({I}, -1); LOCATE('a', {T}); FIELD({I}, 1, 2); WEEKDAY({Y});
                  TIMESTAMPDIFF(MONTH, {Y}, {M}); STRCMP({T}, {T}); JSON_DEPTH({J}); BIT_COUNT({H}); CEIL({D});
                  LEAST({I}, {I}); HOUR({M})"""),
          Sort.HUGE,
              words(
                  "({H} + {I}); ({H} DIV {I}); ({H} & {H}); (~ {I}); CAST({H} AS UNSIGNED); CAST({H} AS SIGNED)"),
          Sort.DECIMAL,
              words(
                  """
                  ({D} + {D}); ({D} - {I}); ({D} * {I}); ({H} + {D}); ROUND({D}, 1); (- {D}); ABS({D});
                  CAST({I} AS DECIMAL(12,2)); ({D} % {D}); TRUNCATE({D}, 1); ROUND({D} / {I}, 2)"""),
          Sort.DOUBLE,
              words(
                  "({F} + {F}); ({F} * {D}); ({F} / {I}); ({H} + 0e0); (- {F}); FLOOR({F}); ({T} + 0)"),
          Sort.TEXT,
              words(
                  """
                  CONCAT({T}, {T}); UPPER({T}); LEFT({T}, {I}); TRIM({T}); CAST({I} AS CHAR); first_letter({T});
                  SUBSTRING({T}, {I}); CONCAT_WS('_', {T}, {T}); REVERSE({T}); LPAD({T}, 3, 'b'); ELT({I}, {T}, {T});
                  DATE_FORMAT({M}, '%y%j')"""),
          Sort.DATE,
              words("({Y} + INTERVAL 1 DAY); ({Y} - INTERVAL 1 MONTH); LAST_DAY({Y}); DATE({M})"),
          Sort.MOMENT,
              words("({M} + INTERVAL 1 SECOND); ({Y} + INTERVAL 12 HOUR); CAST({M} AS DATETIME)"),
          Sort.JSON,
              words(
                  """
                  JSON_EXTRACT({J}, '$.k'); JSON_EXTRACT({J}, '$[0]'); JSON_ARRAY({I}); JSON_SET({J}, '$.k', {D});
                  JSON_MERGE_PATCH({J}, {J}); JSON_REMOVE({J}, '$[0]'); JSON_OBJECT('k', {T}); JSON_KEYS({J})"""),
          Sort.CONDITION,
              words(
                  """
                  ({C} AND {C}); ({C} AND {C}); ({C} AND {C}); ({C} AND {C}); ({C} OR {C}); ({C} OR {C});
                  ({C} OR {C}); ({C} OR {C}); (NOT {C}); (NOT {C}); ({C} XOR {C}); ({C} IS NOT TRUE);
                  ({C} IS TRUE); ({C} IS FALSE); ({I} < {D}); ({I} = {D}); ({I} = {H}); ({H} >= {D});
                  ({H} = {F}); ({I} <= {F}); ({D} = {F}); ({T} = {I}); ({Y} <= {M}); ({T} LIKE 'a%');
                  ({T} LIKE '_'); ({A} LIKE 'a%'); ({Y} >= '2020-03-01'); ({J} = {J}); ({J} < {I});
                  ({J} IS NULL); (JSON_UNQUOTE(JSON_EXTRACT({J}, '$.k')) = 'A'); JSON_CONTAINS({J}, '1');
                  JSON_OVERLAPS({J}, {J}); ({T} REGEXP '^a|1'); ({T} NOT LIKE '%b'); ({I} MEMBER OF ({J}));
                  (({I}, {T}) < ({I}, {T})); (({I}, {D}) IN (({I}, 1.00), (2, {D})))"""));

  private Vocabulary() {}

  private static List<String> words(String list) {
    return List.of(list.split(";\\s+"));
  }

  private static String lessThan(String... bounds) {
    return IntStream.range(0, bounds.length)
        .mapToObj(i -> "PARTITION p" + i + " VALUES LESS THAN (" + bounds[i] + "), ")
        .collect(Collectors.joining("", " (", "PARTITION rest VALUES LESS THAN (MAXVALUE))"));
  }
}
