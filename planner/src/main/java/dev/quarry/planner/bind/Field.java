package dev.quarry.planner.bind;

import com.google.common.base.Strings;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.Lists;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column that a name can refer to, or an item of a select list.
 *
 * @param database empty unless it comes straight from a table or view
 * @param table the alias of the table that it belongs to, or empty
 * @param guard null if anyone may use it
 */
record Field(
    String database,
    String table,
    String name,
    Expression value,
    @Nullable Origin origin,
    Reach reach,
    Needs.@Nullable Guard guard) {

  Field(
      String database,
      String table,
      String name,
      Expression value,
      @Nullable Origin origin,
      Reach reach) {
    this(database, table, name, value, origin, reach, null);
  }

  /** The stored column that a field shows unchanged. */
  record Origin(Table table, Column column) {}

  /** Which names find it. A join with USING hides two columns behind one that has no table. */
  enum Reach {
    ANY,
    QUALIFIED,
    UNQUALIFIED
  }

  /** Another name for a primary key of one integer column. */
  static final String ROW_ID = "_rowid";

  static Field computed(String name, Expression value) {
    return new Field("", "", name, value, null, Reach.ANY);
  }

  /** The one field that a name refers to, or null. */
  static @Nullable Field find(List<Field> fields, Expr.Name name, Clause clause) {
    Field found = null;
    for (Field field : fields) {
      if (field.name.equalsIgnoreCase(name.column()) && field.isIn(name.database(), name.table())) {
        if (found != null && !found.value.equals(field.value)) {
          throw new SqlException(ErrorCode.AMBIGUOUS_COLUMN, name, clause.label);
        }
        found = field;
      }
    }
    return found;
  }

  /** Whether a name or a star with these qualifiers can reach it. */
  boolean isIn(@Nullable String inDatabase, @Nullable String inTable) {
    if (inTable == null) {
      return reach != Reach.QUALIFIED;
    }
    return reach != Reach.UNQUALIFIED
        && table.equals(inTable)
        && (inDatabase == null || database.equals(inDatabase));
  }

  Field withValue(Expression newValue) {
    return new Field(database, table, name, newValue, origin, reach, guard);
  }

  Field named(String newName) {
    return new Field(database, table, newName, value, origin, reach, guard);
  }

  boolean isIntegerKey() {
    return origin != null
        && origin.column.type().kind().isInteger()
        && origin.table.clusteredKey().columns().equals(List.of(origin.column));
  }

  Field withReach(Reach newReach) {
    return new Field(database, table, name, value, origin, newReach, guard);
  }

  Field withGuard(Needs.@Nullable Guard newGuard) {
    return new Field(database, table, name, value, origin, reach, newGuard);
  }

  /** Notes that the statement reads it. */
  Field read() {
    if (guard != null) {
      guard.needOnColumn(Privilege.SELECT);
    }
    return this;
  }

  /** Whether a star stands for it. */
  boolean isVisible() {
    return origin == null || origin.column.isVisible();
  }

  /** As an item of a select list, where even an invisible column shows. */
  Field labelled(String label) {
    Origin shown =
        origin == null || isVisible()
            ? origin
            : new Origin(origin.table, origin.column.withVisibility(Column.Visibility.VISIBLE));
    return new Field(database, table, label, value, shown, Reach.ANY);
  }

  /** Only a select list, a merged view and an UPDATE have fields whose values are not columns. */
  ColumnRef column() {
    return (ColumnRef) value;
  }

  /** What a write to the field sets, if that is a column. A view's COLLATE does not hinder it. */
  Expression target() {
    return Functions.withoutCollate(value);
  }

  Expr.Name qualifiedName() {
    return new Expr.Name(Strings.emptyToNull(database), Strings.emptyToNull(table), name);
  }

  String fullName() {
    return (database.isEmpty() ? "" : database + ".") + table + "." + name;
  }

  ResultColumn describe() {
    if (origin == null) {
      return new ResultColumn(
          name, value.type(), value.nullable(), database, table, "", "", Set.of());
    }
    Column column = origin.column;
    Set<ResultColumn.Trait> traits = EnumSet.noneOf(ResultColumn.Trait.class);
    if (column.autoIncrement()) {
      traits.add(ResultColumn.Trait.AUTO_INCREMENT);
    }
    for (Index index : origin.table.indexes()) {
      if (index.isClustered()
          && Lists.anyMatch(index.parts(), part -> part.column().id() == column.id())) {
        traits.add(ResultColumn.Trait.PRIMARY_KEY);
      } else if (index.parts().get(0).column().id() == column.id()) {
        boolean unique = index.isUnique() && index.parts().size() == 1;
        traits.add(unique ? ResultColumn.Trait.UNIQUE_KEY : ResultColumn.Trait.MULTIPLE_KEY);
      }
    }
    return new ResultColumn(
        name,
        value.type(),
        value.nullable(),
        origin.table.database(),
        table,
        origin.table.name(),
        column.name(),
        traits);
  }
}
