package dev.quarry.engine.ddl;

import dev.quarry.catalog.CatalogSession;
import dev.quarry.catalog.SchemaChange;
import dev.quarry.catalog.TableChange;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.planner.PlanningContext;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one DDL statement needs of its session.
 *
 * @param evaluation receives the notes
 * @param database the current database, if one has been selected
 * @param systemDatabases those that the engine computes, which DDL may not touch
 * @param parserOptions those that the statement was parsed with
 * @param checksForeignKeys {@code foreign_key_checks}
 * @param serverCollation that of a new database which names none
 */
public record DdlContext(
    CatalogSession catalog,
    EvaluationContext evaluation,
    @Nullable String database,
    AccountName account,
    List<String> systemDatabases,
    ParserOptions parserOptions,
    boolean checksForeignKeys,
    Collation serverCollation,
    DdlSession session) {

  /**
   * Waits until the statement has the names to itself, and those of all tables that foreign keys
   * tie to them. Each of these tables gets a new version, so that no plan outlives a change at the
   * other end of a key.
   *
   * @param further names that the statement gives to tables, or makes keys point to
   */
  public SchemaChange claim(List<SchemaName> names, List<SchemaName> further) {
    List<SchemaName> own = Stream.concat(names.stream(), further.stream()).toList();
    for (SchemaName name : own) {
      if (systemDatabases.contains(name.database().toLowerCase(Locale.ROOT))) {
        throw new SqlException(
            ErrorCode.DATABASE_ACCESS_DENIED, account.user(), account.host(), name.database());
      }
    }
    Set<SchemaName> related = new HashSet<>(further);
    related.addAll(relativesOf(own, catalog.catalog().schema()));
    while (true) {
      SchemaChange change = catalog.changeSchema(names, List.copyOf(related));
      if (!related.addAll(relativesOf(own, change.schema()))) {
        related.stream()
            .map(change.schema()::relation)
            .filter(Table.class::isInstance)
            .forEach(change::put);
        return change;
      }
      change.close();
    }
  }

  private static Set<SchemaName> relativesOf(List<SchemaName> names, Schema schema) {
    Set<SchemaName> relatives = new HashSet<>();
    for (SchemaName name : names) {
      Database whole = name.relation() == null ? schema.database(name.database()) : null;
      for (SchemaName each :
          whole == null ? List.of(name) : Lists.map(whole.tables(), SchemaName::of)) {
        schema
            .referencesTo(each)
            .forEach(reference -> relatives.add(SchemaName.of(reference.child())));
        if (schema.relation(each) instanceof Table table) {
          table.foreignKeys().forEach(key -> relatives.add(key.parent()));
        }
      }
    }
    return relatives;
  }

  SchemaChange claim(SchemaName name) {
    return claim(List.of(name), List.of());
  }

  /**
   * Starts a change to the table that a name means to the session, which may be a temporary one.
   */
  public TableChange changeTable(TableName name, List<SchemaName> further) {
    return isTaken(catalog.schema(), name, true)
        ? catalog.changeTemporaryTables(true)
        : claim(List.of(qualify(name)), further);
  }

  /** Only another temporary table stands in the way of a temporary one. */
  public boolean isTaken(Schema schema, TableName name, boolean temporary) {
    Relation relation = find(schema, name);
    return temporary ? relation instanceof Table table && table.isTemporary() : relation != null;
  }

  public PlanningContext planning() {
    return session.planning(catalog.schema());
  }

  public String label(TableName name) {
    return name.databaseOr(database) + "." + name.name();
  }

  public SchemaName qualify(TableName name) {
    return new SchemaName(name.databaseOr(database), name.name());
  }

  public @Nullable Relation find(Schema schema, TableName name) {
    return schema.relation(name.databaseOr(database), name.name());
  }

  /** The stored table of that name. */
  public Table table(Schema schema, TableName name) {
    Relation relation = find(schema, name);
    if (relation instanceof Table table) {
      return table;
    }
    catalog.locks().checkLocked(qualify(name), false);
    databaseOf(schema, name);
    throw relation == null ? noSuchTable(name) : wrongObject(relation, "BASE TABLE");
  }

  /** The database that a new table or view goes into. */
  public Database databaseOf(Schema schema, TableName name) {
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
  public void failUnless(boolean excused, ErrorCode code, String subject) {
    if (!excused) {
      throw new SqlException(code, subject);
    }
    evaluation.report(Warning.Level.NOTE, code, subject);
  }
}
