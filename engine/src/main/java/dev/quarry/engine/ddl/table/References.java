package dev.quarry.engine.ddl.table;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.TableChange;
import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Reference;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.Names;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps foreign keys sound while the tables at their ends are created, changed and dropped. */
public final class References {
  private final TableChange change;

  /** {@code foreign_key_checks}: without it, a parent may be missing. */
  private final boolean parentsRequired;

  public References(TableChange change, boolean parentsRequired) {
    this.change = change;
    this.parentsRequired = parentsRequired;
  }

  /** The foreign keys of other tables that point to one. */
  private List<Reference> fromOthers(Table parent) {
    SchemaName name = SchemaName.of(parent);
    return parent.isTemporary()
        ? List.of()
        : change.schema().referencesTo(name).stream()
            .filter(reference -> !SchemaName.of(reference.child()).equals(name))
            .toList();
  }

  /** To be called once all the tables of a DROP have been removed. */
  public void checkDropped(Table table) {
    for (Reference reference : parentsRequired ? fromOthers(table) : List.<Reference>of()) {
      throw new SqlException(
          ErrorCode.DROP_OF_PARENT, table.name(), reference.key().name(), reference.child().name());
    }
  }

  public void checkTruncated(Table table) {
    for (Reference reference : parentsRequired ? fromOthers(table) : List.<Reference>of()) {
      throw new SqlException(
          ErrorCode.TRUNCATE_OF_PARENT,
          reference.description().replaceFirst(" FOREIGN KEY .*", ""));
    }
  }

  /**
   * Has the children of a table follow it to its new name and column names. The old version has
   * been removed.
   */
  void follow(Table old, Table table) {
    for (Reference reference : fromOthers(old)) {
      ForeignKey key = reference.key();
      List<String> names = new ArrayList<>();
      for (String name : key.parentColumns()) {
        Column column = TableRewrite.counterpart(requireNonNull(old.column(name)), table);
        if (column == null) {
          throw new SqlException(
              ErrorCode.COLUMN_NEEDED_BY_CHILD, name, key.name(), reference.child().name());
        }
        names.add(column.name());
      }
      Table child =
          (Table) requireNonNull(change.schema().relation(SchemaName.of(reference.child())));
      change.put(
          child.withForeignKeys(
              child.foreignKeys().stream()
                  .map(
                      each ->
                          each.equals(key)
                              ? key.withParent(table.database(), table.name(), names)
                              : each)
                  .toList()));
    }
  }

  /**
   * Checks the constraints of a table that has just been put, and the keys that point to it.
   *
   * @param old its version before the statement, if it had one
   * @param added its foreign keys that the statement has added
   */
  void check(Table table, @Nullable Table old, List<ForeignKey> added) {
    checkNames(table);
    for (Reference reference : change.schema().referencesFrom(table)) {
      ForeignKey key = reference.key();
      if (table.indexes().stream().noneMatch(index -> index.startsWith(key.columns()))) {
        throw indexNeeded(old, key.columns());
      }
      checkUnpartitioned(reference.parent());
      checkChild(table, key);
      if (reference.parent() != null) {
        checkParent(reference, reference.parent(), added.contains(key) ? null : old);
      } else if (parentsRequired && added.contains(key)) {
        throw new SqlException(ErrorCode.CANNOT_OPEN_PARENT, key.parentTable());
      }
    }
    for (Reference reference : fromOthers(table)) {
      checkUnpartitioned(table);
      checkParent(reference, table, old);
    }
  }

  private static void checkUnpartitioned(@Nullable Table parent) {
    if (parent != null && parent.partitioning() != null) {
      throw new SqlException(ErrorCode.FOREIGN_KEY_ON_PARTITIONED);
    }
  }

  /** Converting the values at either end of a key could part children from their parents. */
  void checkUnconverted(Table table, List<ForeignKey> added, Predicate<Column> isConverted) {
    if (!parentsRequired || table.isTemporary()) {
      return;
    }
    Predicate<String> converted = name -> isConverted.test(requireNonNull(table.column(name)));
    for (Reference reference : change.schema().referencesTo(SchemaName.of(table))) {
      for (String name : reference.key().parentColumns()) {
        if (converted.test(name) && !added.contains(reference.key())) {
          throw new SqlException(
              ErrorCode.PARENT_COLUMN_CANNOT_CHANGE,
              name,
              reference.key().name(),
              reference.child());
        }
      }
    }
    for (ForeignKey key : table.foreignKeys()) {
      for (String name : key.columns()) {
        if (converted.test(name) && !added.contains(key)) {
          throw new SqlException(ErrorCode.CHILD_COLUMN_CANNOT_CHANGE, name, key.name());
        }
      }
    }
  }

  private static SqlException indexNeeded(@Nullable Table old, List<String> columns) {
    return new SqlException(
        ErrorCode.INDEX_NEEDED_BY_FOREIGN_KEY,
        Stream.ofNullable(old)
            .flatMap(table -> table.indexes().stream())
            .filter(index -> index.startsWith(columns))
            .map(Index::name)
            .findFirst()
            .orElse(columns.get(0)));
  }

  /** The names of foreign keys, and those of checks, are unique in a database. */
  private void checkNames(Table table) {
    checkNames(
        table,
        each -> each.foreignKeys().stream().map(ForeignKey::name),
        ErrorCode.DUPLICATE_FOREIGN_KEY_NAME);
    checkNames(
        table, each -> each.checks().stream().map(Check::name), ErrorCode.DUPLICATE_CHECK_NAME);
  }

  private void checkNames(
      Table table, Function<Table, Stream<String>> namesOf, ErrorCode whenTaken) {
    Database database = requireNonNull(change.schema().database(table.database()));
    for (String name : namesOf.apply(table).toList()) {
      Names.checkLength(name);
      Stream<Table> rivals =
          table.isTemporary() ? Stream.of(table) : database.tablesWithConstraint(name).stream();
      if (rivals.flatMap(namesOf).filter(name::equalsIgnoreCase).count() > 1) {
        throw new SqlException(whenTaken, name);
      }
    }
  }

  private static void checkChild(Table table, ForeignKey key) {
    boolean setsNull =
        key.onDelete() == ForeignKey.Action.SET_NULL
            || key.onUpdate() == ForeignKey.Action.SET_NULL;
    for (String name : key.columns()) {
      Column column = requireNonNull(table.column(name));
      if (column.isVirtual()) {
        throw new SqlException(ErrorCode.FOREIGN_KEY_ON_VIRTUAL_COLUMN, key.name(), name);
      }
      if (column.generation() != null && (setsNull || key.onUpdate().changesChildren())) {
        throw new SqlException(
            ErrorCode.FOREIGN_KEY_ACTION_ON_GENERATED,
            key.onUpdate().changesChildren()
                ? "ON UPDATE " + key.onUpdate().sql()
                : "ON DELETE SET NULL");
      }
      if (setsNull && !column.nullable()) {
        throw new SqlException(ErrorCode.SET_NULL_ON_NOT_NULL, name, key.name());
      }
      boolean feedsStoredColumn =
          table.columns().stream()
              .anyMatch(
                  other ->
                      other.generation() != null
                          && !other.isVirtual()
                          && StoredExpression.parse(other.generation().sql())
                              .columns()
                              .contains(name));
      if (feedsStoredColumn
          && (key.onDelete().changesChildren() || key.onUpdate().changesChildren())) {
        throw new SqlException(ErrorCode.CANNOT_ADD_FOREIGN_KEY);
      }
    }
  }

  /**
   * @param old the parent's version before the statement, if the key was there then
   */
  private void checkParent(Reference reference, Table parent, @Nullable Table old) {
    ForeignKey key = reference.key();
    for (int i = 0; i < key.columns().size(); i++) {
      Column column = requireNonNull(reference.child().column(key.columns().get(i)));
      Column referenced = parent.column(key.parentColumns().get(i));
      if (referenced == null) {
        throw new SqlException(
            ErrorCode.PARENT_COLUMN_MISSING, key.parentColumns().get(i), key.name(), parent.name());
      }
      if (referenced.isVirtual()) {
        throw new SqlException(
            ErrorCode.FOREIGN_KEY_ON_VIRTUAL_COLUMN, key.name(), referenced.name());
      }
      // Without checks, the two ends of a key can be converted to another character set in turn.
      SqlType type =
          old == null
                  || parentsRequired
                  || column.type().collation() == Collation.BINARY
                  || referenced.type().collation() == Collation.BINARY
              ? column.type()
              : column.type().withCollation(referenced.type().collation());
      if (!haveOneForm(type, referenced.type())) {
        throw new SqlException(
            ErrorCode.INCOMPATIBLE_FOREIGN_KEY_COLUMNS,
            column.name(),
            referenced.name(),
            key.name());
      }
    }
    if (reference.parentIndex() == null) {
      throw old != null
          ? indexNeeded(old, key.parentColumns())
          : new SqlException(ErrorCode.PARENT_KEY_MISSING, key.name(), parent.name());
    }
  }

  /** Whether equal values of the two types are equal as stored. */
  private static boolean haveOneForm(SqlType left, SqlType right) {
    if (IndexDefinitions.takesPrefix(left) && IndexDefinitions.takesPrefix(right)) {
      return left.collation() == right.collation();
    }
    return left.kind() == right.kind()
        && (left.kind().isInteger()
            ? left.unsigned() == right.unsigned()
            : left.kind() != TypeKind.DECIMAL || left.scale() == right.scale());
  }
}
