package dev.quarry.engine.ddl.table;

import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a statement's clauses about columns to a draft. As in MySQL, they name columns as they
 * were before the statement.
 */
final class ColumnClauses {
  private final TableDraft draft;
  private final EvaluationContext evaluation;
  private final List<Column> before;
  private final Set<Integer> changed = new HashSet<>();

  ColumnClauses(TableDraft draft, EvaluationContext evaluation) {
    this.draft = draft;
    this.evaluation = evaluation;
    before = List.copyOf(draft.columns);
  }

  void apply(List<Alteration> clauses) {
    for (Alteration.DropColumn drop : TableClauses.only(Alteration.DropColumn.class, clauses)) {
      draft.columns.remove(take(drop.name(), ErrorCode.CANNOT_DROP_FIELD_OR_KEY));
    }
    clauses.forEach(this::alter);
    clauses.forEach(this::place);
    if (!before.isEmpty() && draft.columns.isEmpty()) {
      throw new SqlException(ErrorCode.CANNOT_REMOVE_ALL_FIELDS);
    }
    followInKeys();
    checkChecks();
    checkComputedColumns();
  }

  private void alter(Alteration clause) {
    if (clause instanceof Alteration.ChangeColumn change) {
      replace(change.name(), old -> redefined(old, change.column()));
    } else if (clause instanceof Alteration.RenameColumn rename) {
      replace(rename.name(), old -> old.withName(rename.newName()));
    } else if (clause instanceof Alteration.SetDefault set) {
      replace(
          set.column(),
          old ->
              set.value() == null
                  ? old.withoutDefault()
                  : old.withDefault(Defaults.canonicalSql(old, set.value(), evaluation)));
    } else if (clause instanceof Alteration.ShowColumn show) {
      replace(
          show.name(),
          old ->
              old.withVisibility(
                  show.visible() ? Column.Visibility.VISIBLE : Column.Visibility.INVISIBLE));
    }
  }

  /** The position of a column that no other clause has changed. */
  private int take(String name, ErrorCode whenMissing) {
    for (Column old : before) {
      if (old.name().equalsIgnoreCase(name) && !old.isHidden() && changed.add(old.id())) {
        return draft.columns.indexOf(old);
      }
    }
    throw new SqlException(whenMissing, name, draft.name);
  }

  private void replace(String name, UnaryOperator<Column> change) {
    int position = take(name, ErrorCode.BAD_FIELD);
    draft.columns.set(position, change.apply(draft.columns.get(position)));
  }

  private Column redefined(Column old, Ddl.ColumnDefinition definition) {
    Column column = define(old.id(), definition).replacing(old);
    if (column.isVirtual() != old.isVirtual()) {
      throw new SqlException(ErrorCode.UNSUPPORTED_FOR_GENERATED, "Changing the STORED status");
    }
    return column;
  }

  private Column define(int id, Ddl.ColumnDefinition definition) {
    if (Boolean.TRUE.equals(definition.nullable())) {
      draft.declaredNullable.add(id);
    }
    return ColumnDefinitions.column(id, definition, draft.collation, evaluation);
  }

  private void place(Alteration clause) {
    if (clause instanceof Alteration.AddColumn add) {
      insert(define(draft.newColumnId(), add.column()), add.position());
    } else if (clause instanceof Alteration.ChangeColumn change && change.position() != null) {
      insert(draft.columns.remove(draft.position(change.column().name())), change.position());
    }
  }

  private void insert(Column column, Alteration.@Nullable Position position) {
    int at = position == null ? draft.columns.size() : 0;
    if (position != null && position.after() != null) {
      at = draft.position(position.after()) + 1;
      if (at == 0) {
        throw new SqlException(ErrorCode.BAD_FIELD, position.after(), draft.name);
      }
    }
    draft.columns.add(at, column);
  }

  /** What has become of the column that had a name, or null if it is dropped. */
  private @Nullable Column successor(String oldName) {
    return before.stream()
        .filter(old -> old.name().equalsIgnoreCase(oldName))
        .flatMap(old -> draft.columns.stream().filter(column -> column.id() == old.id()))
        .findAny()
        .orElse(null);
  }

  private void followInKeys() {
    draft.indexes.replaceAll(
        index ->
            IndexDefinitions.withParts(
                index, index.parts().stream().flatMap(this::follow).toList()));
    draft.indexes.removeIf(index -> index.parts().isEmpty());
    draft.foreignKeys.replaceAll(
        key -> key.withColumns(follow(key.columns(), key, ErrorCode.COLUMN_NEEDED_BY_FOREIGN_KEY)));
    draft.foreignKeys.replaceAll(
        key ->
            draft.isOwn(key)
                ? key.withParent(
                    draft.database,
                    draft.name,
                    follow(key.parentColumns(), key, ErrorCode.COLUMN_NEEDED_BY_CHILD))
                : key);
  }

  /** A prefix goes if the column no longer has room for it. */
  private Stream<Ddl.IndexPart> follow(Ddl.IndexPart part) {
    return Stream.ofNullable(successor(IndexDefinitions.columnName(part)))
        .map(
            column -> {
              boolean keepsPrefix =
                  IndexDefinitions.takesPrefix(column.type())
                      && part.prefixLength() <= column.type().length();
              return new Ddl.IndexPart(
                  column.name(), keepsPrefix ? part.prefixLength() : 0, part.descending());
            });
  }

  private List<String> follow(List<String> names, ForeignKey key, ErrorCode whenDropped) {
    List<String> followed = new ArrayList<>();
    for (String name : names) {
      Column column = successor(name);
      if (column == null) {
        throw new SqlException(whenDropped, name, key.name(), draft.name);
      }
      followed.add(column.name());
    }
    return followed;
  }

  /** The first column that stored SQL reads and that is dropped or renamed. */
  private @Nullable String lostColumn(String sql) {
    for (String name : StoredExpression.parse(sql).columns()) {
      Column column = successor(name);
      if (column == null || !column.name().equalsIgnoreCase(name)) {
        return name;
      }
    }
    return null;
  }

  private void checkComputedColumns() {
    for (Column old : before) {
      String sql = old.expressionSql();
      Column column = successor(old.name());
      String lost =
          sql == null || column == null || !sql.equals(column.expressionSql())
              ? null
              : lostColumn(sql);
      if (lost != null && !old.isHidden()) {
        throw new SqlException(
            old.generation() != null
                ? ErrorCode.COLUMN_NEEDED_BY_GENERATED
                : ErrorCode.COLUMN_NEEDED_BY_DEFAULT,
            lost,
            draft.name);
      } else if (lost != null
          && Lists.anyMatch(
              draft.indexes, index -> IndexDefinitions.columnNames(index).contains(old.name()))) {
        throw new SqlException(ErrorCode.COLUMN_NEEDED_BY_INDEX, lost);
      }
    }
  }

  private void checkChecks() {
    for (Check check : List.copyOf(draft.checks)) {
      String lost = lostColumn(check.sql());
      if (lost == null) {
        continue;
      }
      // A check goes with the only column that it reads.
      if (successor(lost) != null || StoredExpression.parse(check.sql()).columns().size() > 1) {
        throw new SqlException(ErrorCode.COLUMN_NEEDED_BY_CHECK, check.name(), lost);
      }
      draft.checks.remove(check);
    }
  }
}
