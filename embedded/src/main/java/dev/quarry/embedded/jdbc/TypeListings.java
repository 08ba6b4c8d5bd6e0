package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.DriverType;
import dev.quarry.types.Shape;
import dev.quarry.types.SqlType;
import java.sql.Types;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The parts of metadata queries that turn MySQL's types into JDBC's. */
final class TypeListings {
  private static final String IS_BOOLEAN = "COLUMN_TYPE = 'tinyint(1)'";

  private static final String SHAPES =
      Arrays.stream(Shape.values())
          .map(shape -> "'" + shape + "'")
          .collect(Collectors.joining(", "));

  /** These three read a row of {@code information_schema.COLUMNS}. */
  static final String TYPE_NAME =
      """
      CASE WHEN %s THEN 'BIT' WHEN UPPER(DATA_TYPE) IN (%s) THEN 'GEOMETRY'
        WHEN COLUMN_TYPE LIKE '%% unsigned%%' AND NUMERIC_PRECISION IS NOT NULL THEN CONCAT(UPPER(DATA_TYPE), ' UNSIGNED')
        ELSE UPPER(DATA_TYPE) END"""
          .formatted(IS_BOOLEAN, SHAPES);

  static final String JDBC_TYPE =
      Arrays.stream(DriverType.values())
          .map(type -> " WHEN '" + type.sqlName() + "' THEN " + type.jdbcType())
          .collect(Collectors.joining("", "CASE " + TYPE_NAME, " ELSE " + Types.OTHER + " END"));

  static final String SIZE =
      """
      CASE WHEN %s THEN 1 WHEN UPPER(DATA_TYPE) IN (%s) THEN 65535
        WHEN DATA_TYPE = 'date' THEN 10 WHEN DATA_TYPE = 'year' THEN 4 WHEN DATA_TYPE = 'json' THEN 1073741824
        WHEN DATETIME_PRECISION IS NOT NULL THEN IF(DATA_TYPE = 'time', 8, 19) + DATETIME_PRECISION + SIGN(DATETIME_PRECISION)
        WHEN COLUMN_TYPE LIKE 'mediumint%% unsigned%%' THEN 8
        ELSE LEAST(COALESCE(CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION), 2147483647) END"""
          .formatted(IS_BOOLEAN, SHAPES);

  static final String DIGITS =
      "IF(DATA_TYPE IN ('decimal', 'float', 'double'), COALESCE(NUMERIC_SCALE, 0), NULL)";

  private TypeListings() {}

  /** The rows of {@code getTypeInfo}. */
  static String allTypes() {
    return Arrays.stream(DriverType.values())
        .filter(type -> type != DriverType.NULL)
        .map(TypeListings::describe)
        .collect(Collectors.joining(" UNION ALL "));
  }

  private static String describe(DriverType type) {
    boolean number = Number.class.isAssignableFrom(type.javaClass());
    boolean decimal = type.jdbcType() == Types.DECIMAL;
    boolean integer =
        number && !decimal && type.jdbcType() != Types.REAL && type.jdbcType() != Types.DOUBLE;
    return String.format(
        Locale.ROOT,
        """
        SELECT '%1$s' AS TYPE_NAME, %2$d AS DATA_TYPE, %3$d AS `PRECISION`, %4$s AS LITERAL_PREFIX,
          %4$s AS LITERAL_SUFFIX, NULL AS CREATE_PARAMS, 1 AS NULLABLE, 'true' AS CASE_SENSITIVE, 3 AS SEARCHABLE,
          '%5$b' AS UNSIGNED_ATTRIBUTE, 'false' AS FIXED_PREC_SCALE, '%6$b' AS AUTO_INCREMENT, '%1$s' AS LOCAL_TYPE_NAME,
          0 AS MINIMUM_SCALE, %7$d AS MAXIMUM_SCALE, 0 AS SQL_DATA_TYPE, 0 AS SQL_DATETIME_SUB, 10 AS NUM_PREC_RADIX""",
        type.sqlName(),
        type.jdbcType(),
        type.maxPrecision(),
        number || type == DriverType.BIT ? "''" : "''''",
        type.name().endsWith("UNSIGNED"),
        integer,
        decimal ? SqlType.MAX_DECIMAL_SCALE : 0);
  }
}
