package dev.quarry.embedded.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;

/** The metadata on stored programs, and on the kinds of object that MySQL lacks. */
abstract class ProgramListings extends Capabilities {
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
    return Listing.empty(
        connection,
        """
        PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE DATA_TYPE TYPE_NAME PRECISION
        LENGTH SCALE RADIX NULLABLE REMARKS COLUMN_DEF SQL_DATA_TYPE SQL_DATETIME_SUB CHAR_OCTET_LENGTH
        ORDINAL_POSITION IS_NULLABLE SPECIFIC_NAME""");
  }

  @Override
  public ResultSet getFunctionColumns(String catalog, String schema, String name, String column)
      throws SQLException {
    return Listing.empty(
        connection,
        """
        FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE DATA_TYPE TYPE_NAME PRECISION
        LENGTH SCALE RADIX NULLABLE REMARKS CHAR_OCTET_LENGTH ORDINAL_POSITION IS_NULLABLE SPECIFIC_NAME""");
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
