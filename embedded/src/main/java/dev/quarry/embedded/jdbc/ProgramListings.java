package dev.quarry.embedded.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The metadata on stored programs, and on the kinds of object that MySQL lacks. */
abstract class ProgramListings extends Capabilities {
  private static final String PARAMETER_TYPE =
"""
%s AS DATA_TYPE, %s AS TYPE_NAME, %s AS `PRECISION`, %3$s AS LENGTH, %s AS SCALE, 10 AS RADIX, 1 AS NULLABLE, NULL AS REMARKS"""
          .formatted(
              TypeListings.JDBC_TYPE,
              TypeListings.TYPE_NAME,
              TypeListings.SIZE,
              TypeListings.DIGITS);

  final JdbcConnection connection;

  ProgramListings(JdbcConnection connection) {
    this.connection = connection;
  }

  @Override
  public ResultSet getProcedures(String catalog, String schema, String name) throws SQLException {
    return new Listing(
            connection,
            """
        SELECT ROUTINE_SCHEMA AS PROCEDURE_CAT, NULL AS PROCEDURE_SCHEM, ROUTINE_NAME AS PROCEDURE_NAME,
          NULL AS reserved1, NULL AS reserved2, NULL AS reserved3, ROUTINE_COMMENT AS REMARKS,
          IF(ROUTINE_TYPE = 'FUNCTION', 2, 1) AS PROCEDURE_TYPE, SPECIFIC_NAME
        FROM information_schema.ROUTINES WHERE TRUE""")
        .equal("ROUTINE_SCHEMA", catalog)
        .like("ROUTINE_NAME", name)
        .orderBy("1, 3");
  }

  @Override
  public ResultSet getFunctions(String catalog, String schema, String name) throws SQLException {
    return new Listing(
            connection,
            """
        SELECT ROUTINE_SCHEMA AS FUNCTION_CAT, NULL AS FUNCTION_SCHEM, ROUTINE_NAME AS FUNCTION_NAME,
          ROUTINE_COMMENT AS REMARKS, 1 AS FUNCTION_TYPE, SPECIFIC_NAME
        FROM information_schema.ROUTINES WHERE ROUTINE_TYPE = 'FUNCTION'""")
        .equal("ROUTINE_SCHEMA", catalog)
        .like("ROUTINE_NAME", name)
        .orderBy("1, 3");
  }

  @Override
  public ResultSet getProcedureColumns(String catalog, String schema, String name, String column)
      throws SQLException {
    return parameters(
"""
SPECIFIC_SCHEMA AS PROCEDURE_CAT, NULL AS PROCEDURE_SCHEM, SPECIFIC_NAME AS PROCEDURE_NAME, COLUMN_NAME,
CASE PARAMETER_MODE WHEN 'IN' THEN 1 WHEN 'INOUT' THEN 2 WHEN 'OUT' THEN 4 ELSE 5 END AS COLUMN_TYPE,
%s, NULL AS COLUMN_DEF, NULL AS SQL_DATA_TYPE, NULL AS SQL_DATETIME_SUB"""
                .formatted(PARAMETER_TYPE),
            catalog,
            name,
            column)
        .orderBy("1, 3, ROUTINE_TYPE, ORDINAL_POSITION");
  }

  @Override
  public ResultSet getFunctionColumns(String catalog, String schema, String name, String column)
      throws SQLException {
    return parameters(
"""
SPECIFIC_SCHEMA AS FUNCTION_CAT, NULL AS FUNCTION_SCHEM, SPECIFIC_NAME AS FUNCTION_NAME, COLUMN_NAME,
IF(ORDINAL_POSITION = 0, 4, 1) AS COLUMN_TYPE, %s"""
                .formatted(PARAMETER_TYPE),
            catalog,
            name,
            column)
        .where("ROUTINE_TYPE = 'FUNCTION'")
        .orderBy("1, 3, ORDINAL_POSITION");
  }

  private Listing parameters(
      String columns,
      @Nullable String catalog,
      @Nullable String routine,
      @Nullable String parameter) {
    return new Listing(
            connection,
"""
SELECT %s, LEAST(CHARACTER_OCTET_LENGTH, 2147483647) AS CHAR_OCTET_LENGTH, ORDINAL_POSITION, 'YES' AS IS_NULLABLE, SPECIFIC_NAME
FROM (SELECT *, DTD_IDENTIFIER AS COLUMN_TYPE, IFNULL(PARAMETER_NAME, '') AS COLUMN_NAME FROM information_schema.PARAMETERS) p
WHERE TRUE"""
                .formatted(columns))
        .equal("SPECIFIC_SCHEMA", catalog)
        .like("SPECIFIC_NAME", routine)
        .like("COLUMN_NAME", parameter);
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return Listing.empty(connection, "TABLE_SCHEM TABLE_CATALOG");
  }

  @Override
  public ResultSet getSchemas(String catalog, String schema) throws SQLException {
    return getSchemas();
  }

  @Override
  public ResultSet getUDTs(String catalog, String schema, String name, int[] types)
      throws SQLException {
    return Listing.empty(
        connection, "TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE REMARKS BASE_TYPE");
  }

  @Override
  public ResultSet getSuperTypes(String catalog, String schema, String name) throws SQLException {
    return Listing.empty(
        connection, "TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME");
  }

  @Override
  public ResultSet getSuperTables(String catalog, String schema, String table) throws SQLException {
    return Listing.empty(connection, "TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME");
  }

  @Override
  public ResultSet getAttributes(String catalog, String schema, String type, String name)
      throws SQLException {
    return Listing.empty(
        connection,
        """
        TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE ATTR_TYPE_NAME ATTR_SIZE DECIMAL_DIGITS
        NUM_PREC_RADIX NULLABLE REMARKS ATTR_DEF SQL_DATA_TYPE SQL_DATETIME_SUB CHAR_OCTET_LENGTH
        ORDINAL_POSITION IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE""");
  }

  @Override
  public ResultSet getPseudoColumns(String catalog, String schema, String table, String column)
      throws SQLException {
    return Listing.empty(
        connection,
        """
        TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE COLUMN_SIZE DECIMAL_DIGITS NUM_PREC_RADIX
        COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH IS_NULLABLE""");
  }

  @Override
  public ResultSet getClientInfoProperties() throws SQLException {
    return Listing.empty(connection, "NAME MAX_LEN DEFAULT_VALUE DESCRIPTION");
  }
}
