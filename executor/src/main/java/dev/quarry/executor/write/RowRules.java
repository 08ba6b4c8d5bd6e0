package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.planner.physical.TableRules;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes the generated columns and timestamps of a batch of rows, and tests its CHECK
 * constraints.
 */
final class RowRules {
  private final Table table;
  private final List<Computed> generated;
  private final List<Computed> timestamps;
  private final String[] checkNames;
  private final Evaluator[] checks;
  private final Vector[] outcomes;
  private final ColumnChunk rows;

  private record Computed(Column column, int position, Evaluator value) {}

  /** Tells of a NULL that was given for a NOT NULL column, and may fail the statement. */
  interface NullReport {
    void report(Column column, int row);
  }

  /**
   * @param columns will hold the stored columns of each batch
   * @param stampsExcept null if rows get no timestamps, or else the columns that are assigned and
   *     so get none
   */
  RowRules(
      TableRules rules,
      Vector[] columns,
      @Nullable List<Column> stampsExcept,
      EvaluationContext context) {
    table = rules.table();
    Scope scope = Scope.of(context).withInput(rules.row());
    generated = computed(rules.generated(), scope);
    timestamps =
        stampsExcept == null
            ? List.of()
            : computed(rules.timestamps(), scope).stream()
                .filter(stamp -> !stampsExcept.contains(stamp.column))
                .toList();
    checkNames = rules.checks().keySet().toArray(String[]::new);
    checks =
        rules.checks().values().stream()
            .map(condition -> Evaluator.of(condition, scope))
            .toArray(Evaluator[]::new);
    outcomes = new Vector[checks.length];
    rows = new ColumnChunk(0, columns);
  }

  private List<Computed> computed(Map<Column, Expression> values, Scope scope) {
    return values.entrySet().stream()
        .map(
            entry ->
                new Computed(
                    entry.getKey(),
                    table.position(entry.getKey()),
                    Evaluator.of(entry.getValue(), scope)))
        .toList();
  }

  /** Puts the computed columns in their places, and evaluates the checks. */
  void complete(int size, NullReport nulls) {
    stamp(size);
    derive(nulls);
  }

  /**
   * Computes one row's columns for a trigger to read, which may yet mend what would be an error.
   */
  void preview(boolean stamps) {
    rows.setSize(1);
    if (stamps) {
      stamp(1);
    }
    generated.forEach(computed -> rows.setColumn(computed.position, computed.value.evaluate(rows)));
  }

  void stamp(int size) {
    rows.setSize(size);
    compute(timestamps, (column, row) -> {});
  }

  /** The rest of {@link #complete}, after {@link #stamp}. */
  void derive(NullReport nulls) {
    compute(generated, nulls);
    for (int i = 0; i < checks.length; i++) {
      outcomes[i] = checks[i].evaluate(rows);
    }
  }

  private void compute(List<Computed> columns, NullReport nulls) {
    for (int i = 0; i < columns.size(); i++) {
      Computed computed = columns.get(i);
      rows.setColumn(
          computed.position, withoutNulls(computed.column, computed.value.evaluate(rows), nulls));
    }
  }

  /** Fails if a row of the completed batch violates a check. */
  void check(int row) {
    for (int i = 0; i < checks.length; i++) {
      if (!outcomes[i].isNull(row) && ((LongVector) outcomes[i]).get(row) == 0) {
        throw new SqlException(ErrorCode.CHECK_VIOLATED, checkNames[i]);
      }
    }
  }

  /**
   * Returns the values, or for a NOT NULL column a copy in which each NULL is the type's zero
   * value.
   */
  static Vector withoutNulls(Column column, Vector values, NullReport nulls) {
    if (column.nullable() || !values.mayHaveNulls()) {
      return values;
    }
    Vector zero = Constant.zero(column.type()).toVector();
    Vector checked = Vector.of(column.type());
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        nulls.report(column, row);
        checked.append(zero, 0);
      } else {
        checked.append(values, row);
      }
    }
    return checked;
  }
}
