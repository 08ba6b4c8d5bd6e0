package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.SqlErrors;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The metadata on tables, from {@code information_schema}. A database is a catalog. */
abstract class TableListings extends ProgramListings {
  private static final String TABLE = "TABLE_SCHEMA AS TABLE_CAT, NULL AS TABLE_SCHEM, TABLE_NAME";

  private static final String TABLE_TYPE =
      """
      CASE WHEN TABLE_TYPE <> 'BASE TABLE' THEN CONCAT(TABLE_TYPE)
        WHEN TABLE_SCHEMA IN ('mysql', 'performance_schema') THEN 'SYSTEM TABLE' ELSE 'TABLE' END""";

  TableListings(JdbcConnection connection) {
    super(connection);
  }

  private Listing from(String table, String columns, @Nullable String catalog) {
    return new Listing(
            connection, "SELECT " + columns + " FROM information_schema." + table + " WHERE TRUE")
        .equal("TABLE_SCHEMA", catalog);
  }

  private static String required(@Nullable String table) throws SQLException {
    if (table == null) {
      throw SqlErrors.misuse("Table not specified.");
    }
    return table;
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return from("SCHEMATA", "SCHEMA_NAME AS TABLE_CAT", null).orderBy("1");
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return new Listing(
            connection,
            """
        SELECT 'LOCAL TEMPORARY' AS TABLE_TYPE UNION SELECT 'SYSTEM TABLE' UNION SELECT 'SYSTEM VIEW'
        UNION SELECT 'TABLE' UNION SELECT 'VIEW'""")
        .orderBy("1");
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return new Listing(connection, TypeListings.allTypes()).orderBy("DATA_TYPE");
  }

  @Override
  public ResultSet getTables(String catalog, String schema, String table, String[] types)
      throws SQLException {
    String columns =
        TABLE
            + ", "
            + TABLE_TYPE
            + " AS TABLE_TYPE, TABLE_COMMENT AS REMARKS, "
            + Listing.nulls(
                "TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION");
    Listing tables = from("TABLES", columns, catalog).like("TABLE_NAME", table);
    if (types != null && types.length > 0) {
      tables.where(
          "FIND_IN_SET(" + TABLE_TYPE + ", ?)", String.join(",", types).toUpperCase(Locale.ROOT));
    }
    return tables.orderBy("4, 1, 3");
  }

  @Override
  public ResultSet getColumns(String catalog, String schema, String table, String column)
      throws SQLException {
    String columns =
        """
        %s, COLUMN_NAME, %s AS DATA_TYPE, %s AS TYPE_NAME, %s AS COLUMN_SIZE, 65535 AS BUFFER_LENGTH,
        %s AS DECIMAL_DIGITS, 10 AS NUM_PREC_RADIX, IF(IS_NULLABLE = 'YES', 1, 0) AS NULLABLE,
        COLUMN_COMMENT AS REMARKS, COLUMN_DEFAULT AS COLUMN_DEF, 0 AS SQL_DATA_TYPE, 0 AS SQL_DATETIME_SUB,
        LEAST(CHARACTER_OCTET_LENGTH, 2147483647) AS CHAR_OCTET_LENGTH, ORDINAL_POSITION, IS_NULLABLE,
        NULL AS SCOPE_CATALOG, NULL AS SCOPE_SCHEMA, NULL AS SCOPE_TABLE, NULL AS SOURCE_DATA_TYPE,
        IF(EXTRA LIKE '%%auto_increment%%', 'YES', 'NO') AS IS_AUTOINCREMENT,
        IF(EXTRA LIKE '%%GENERATED%%', 'YES', 'NO') AS IS_GENERATEDCOLUMN"""
            .formatted(
                TABLE,
                TypeListings.JDBC_TYPE,
                TypeListings.TYPE_NAME,
                TypeListings.SIZE,
                TypeListings.DIGITS);
    return from("COLUMNS", columns, catalog)
        .like("TABLE_NAME", table)
        .like("COLUMN_NAME", column)
        .orderBy("1, 3, ORDINAL_POSITION");
  }

  @Override
  public ResultSet getBestRowIdentifier(
      String catalog, String schema, String table, int scope, boolean nullable)
      throws SQLException {
    return specialColumns(catalog, table, Integer.toString(bestRowSession), "COLUMN_KEY = 'PRI'");
  }

  @Override
  public ResultSet getVersionColumns(String catalog, String schema, String table)
      throws SQLException {
    return specialColumns(catalog, table, "NULL", "EXTRA LIKE '%on update%'");
  }

  private ResultSet specialColumns(String catalog, String table, String scope, String condition)
      throws SQLException {
    String columns =
        """
        %s AS SCOPE, COLUMN_NAME, %s AS DATA_TYPE, %s AS TYPE_NAME, %s AS COLUMN_SIZE,
        65535 AS BUFFER_LENGTH, %s AS DECIMAL_DIGITS, 1 AS PSEUDO_COLUMN"""
            .formatted(
                scope,
                TypeListings.JDBC_TYPE,
                TypeListings.TYPE_NAME,
                TypeListings.SIZE,
                TypeListings.DIGITS);
    return from("COLUMNS", columns, catalog)
        .equal("TABLE_NAME", required(table))
        .where(condition)
        .orderBy("ORDINAL_POSITION");
  }

  @Override
  public ResultSet getPrimaryKeys(String catalog, String schema, String table) throws SQLException {
    return from(
            "STATISTICS",
            TABLE + ", COLUMN_NAME, SEQ_IN_INDEX AS KEY_SEQ, 'PRIMARY' AS PK_NAME",
            catalog)
        .equal("TABLE_NAME", required(table))
        .equal("INDEX_NAME", "PRIMARY")
        .orderBy("1, COLUMN_NAME");
  }

  @Override
  public ResultSet getIndexInfo(
      String catalog, String schema, String table, boolean unique, boolean approximate)
      throws SQLException {
    String columns =
        """
        %s, NON_UNIQUE, NULL AS INDEX_QUALIFIER, INDEX_NAME, 3 AS TYPE, SEQ_IN_INDEX AS ORDINAL_POSITION,
        COLUMN_NAME, COLLATION AS ASC_OR_DESC, CARDINALITY, 0 AS PAGES, NULL AS FILTER_CONDITION"""
            .formatted(TABLE);
    return from("STATISTICS", columns, catalog)
        .equal("TABLE_NAME", required(table))
        .where(unique ? "NON_UNIQUE = 0" : "TRUE")
        .orderBy("NON_UNIQUE, INDEX_NAME, SEQ_IN_INDEX");
  }

  @Override
  public ResultSet getImportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return foreignKeys(null, null, catalog, required(table)).orderBy("1, 3, FK_NAME, KEY_SEQ");
  }

  @Override
  public ResultSet getExportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return foreignKeys(catalog, required(table), null, null).orderBy("5, 7, FK_NAME, KEY_SEQ");
  }

  @Override
  public ResultSet getCrossReference(
      String parentCatalog,
      String parentSchema,
      String parent,
      String catalog,
      String schema,
      String table)
      throws SQLException {
    return foreignKeys(parentCatalog, required(parent), catalog, table)
        .orderBy("5, 7, FK_NAME, KEY_SEQ");
  }

  private Listing foreignKeys(
      @Nullable String parentCatalog,
      @Nullable String parent,
      @Nullable String catalog,
      @Nullable String table) {
    String rule =
        "CASE r.%s WHEN 'CASCADE' THEN 0 WHEN 'SET NULL' THEN 2 WHEN 'SET DEFAULT' THEN 4 ELSE 1 END";
    return new Listing(
            connection,
            """
        SELECT k.REFERENCED_TABLE_SCHEMA AS PKTABLE_CAT, NULL AS PKTABLE_SCHEM, k.REFERENCED_TABLE_NAME AS PKTABLE_NAME,
          k.REFERENCED_COLUMN_NAME AS PKCOLUMN_NAME, k.TABLE_SCHEMA AS FKTABLE_CAT, NULL AS FKTABLE_SCHEM,
          k.TABLE_NAME AS FKTABLE_NAME, k.COLUMN_NAME AS FKCOLUMN_NAME, k.ORDINAL_POSITION AS KEY_SEQ,
          %s AS UPDATE_RULE, %s AS DELETE_RULE,
          k.CONSTRAINT_NAME AS FK_NAME, r.UNIQUE_CONSTRAINT_NAME AS PK_NAME, 7 AS DEFERRABILITY
        FROM information_schema.KEY_COLUMN_USAGE k JOIN information_schema.REFERENTIAL_CONSTRAINTS r
          USING (CONSTRAINT_SCHEMA, CONSTRAINT_NAME, TABLE_NAME)
        WHERE k.REFERENCED_TABLE_NAME IS NOT NULL"""
                .formatted(rule.replace("%s", "UPDATE_RULE"), rule.replace("%s", "DELETE_RULE")))
        .equal("k.REFERENCED_TABLE_SCHEMA", parentCatalog)
        .equal("k.REFERENCED_TABLE_NAME", parent)
        .equal("k.TABLE_SCHEMA", catalog)
        .equal("k.TABLE_NAME", table);
  }

  @Override
  public ResultSet getTablePrivileges(String catalog, String schema, String table)
      throws SQLException {
    return from(
            "TABLE_PRIVILEGES",
            TABLE + ", NULL AS GRANTOR, GRANTEE, PRIVILEGE_TYPE AS PRIVILEGE, IS_GRANTABLE",
            catalog)
        .like("TABLE_NAME", table)
        .orderBy("1, 3, PRIVILEGE");
  }

  @Override
  public ResultSet getColumnPrivileges(String catalog, String schema, String table, String column)
      throws SQLException {
    return from(
            "COLUMN_PRIVILEGES",
            TABLE
                + ", COLUMN_NAME, NULL AS GRANTOR, GRANTEE, PRIVILEGE_TYPE AS PRIVILEGE, IS_GRANTABLE",
            catalog)
        .equal("TABLE_NAME", required(table))
        .like("COLUMN_NAME", column)
        .orderBy("COLUMN_NAME, PRIVILEGE");
  }
}
