package dev.quarry.engine.ddl;

import dev.quarry.catalog.CatalogSession;
import dev.quarry.catalog.SchemaChange;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ParserOptions;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one DDL statement needs of its session, which has no open transaction.
 *
 * @param evaluation receives the notes
 * @param database the current database, if one has been selected
 * @param systemDatabases those that the engine computes, which DDL may not touch
 * @param parserOptions those that the statement was parsed with
 * @param describer binds a query against a schema, and gives its columns
 */
public record DdlContext(
    CatalogSession catalog,
    EvaluationContext evaluation,
    @Nullable String database,
    String user,
    String host,
    List<String> systemDatabases,
    ParserOptions parserOptions,
    BiFunction<Query, Schema, List<ResultColumn>> describer) {

  /** Waits until the statement has the names to itself. */
  SchemaChange claim(List<SchemaName> names) {
    for (SchemaName name : names) {
      if (systemDatabases.contains(name.database().toLowerCase(Locale.ROOT))) {
        throw new SqlException(ErrorCode.DATABASE_ACCESS_DENIED, user, host, name.database());
      }
    }
    return catalog.changeSchema(names);
  }

  SchemaChange claim(TableName name) {
    return claim(List.of(qualify(name)));
  }

  SchemaName qualify(TableName name) {
    return new SchemaName(name.databaseOr(database), name.name());
  }

  @Nullable Relation find(Schema schema, TableName name) {
    return schema.relation(name.databaseOr(database), name.name());
  }

  /** The stored table of that name. */
  Table table(Schema schema, TableName name) {
    Relation relation = find(schema, name);
    if (relation instanceof Table table) {
      return table;
    }
    throw relation == null ? noSuchTable(name) : wrongObject(relation, "BASE TABLE");
  }

  /** The database that a new table or view goes into. */
  Database databaseOf(Schema schema, TableName name) {
    Database found = schema.database(name.databaseOr(database));
    if (found == null) {
      throw new SqlException(ErrorCode.BAD_DATABASE, name.databaseOr(database));
    }
    return found;
  }

  SqlException noSuchTable(TableName name) {
    return new SqlException(ErrorCode.NO_SUCH_TABLE, name.databaseOr(database), name.name());
  }

  static SqlException wrongObject(Relation relation, String expected) {
    return new SqlException(ErrorCode.WRONG_OBJECT, relation.database(), relation.name(), expected);
  }

  /** Raises an error, which IF EXISTS and IF NOT EXISTS turn into a note. */
  void failUnless(boolean excused, ErrorCode code, String subject) {
    if (!excused) {
      throw new SqlException(code, subject);
    }
    evaluation.report(Warning.Level.NOTE, code, subject);
  }
}
