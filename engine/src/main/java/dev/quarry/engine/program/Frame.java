package dev.quarry.engine.program;

import dev.quarry.catalog.program.Trigger;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Parameters;
import dev.quarry.types.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one running program. Its statements read them as their parameters. */
public final class Frame {
  /** Each length of a literal is a type of its own. */
  private static final int MAX_CONVERSIONS = 256;

  private final List<Body.Variable> variables;
  private final EvaluationContext context;
  private final Parameters values;
  private final boolean[] assigned;
  private final boolean mayChangeRow;
  private final Map<Conversion, Evaluator> conversions = new HashMap<>();

  /** What the innermost running handler was called for. */
  @Nullable Handling handling;

  private record Conversion(int slot, SqlType from) {}

  /**
   * @param listed all conditions of the statement that raised it
   */
  record Handling(Warning condition, List<Warning> listed, long rowCount) {}

  public Frame(ProgramCode code, EvaluationContext context) {
    this.context = context;
    variables = code.body().variables();
    values = new Parameters(code.types());
    assigned = new boolean[variables.size()];
    mayChangeRow = code.program() instanceof Trigger trigger && trigger.time().isBefore();
  }

  public Parameters values() {
    return values;
  }

  public Constant get(int slot) {
    return new Constant(values.value(slot).boxed(0), values.type(slot));
  }

  /** An expression that gives its value as the variable would hold it. */
  public Expr storedIn(int slot, Expr value) {
    return new Expr.Stored(value, variables.get(slot).name(), values.type(slot));
  }

  public void setNull(int slot) {
    emptied(slot).appendNull();
  }

  public void assign(int slot, Constant value) {
    if (isOfType(slot, value.type())) {
      emptied(slot).appendBoxed(value.value());
    } else {
      assign(slot, value.toVector(), 0, value.type());
    }
  }

  /** Converts a value as a write would for a column. If that fails, the variable is NULL. */
  public void assign(int slot, Vector source, int row, SqlType type) {
    if (isOfType(slot, type)) {
      emptied(slot).append(source, row);
      return;
    }
    setNull(slot);
    Vector given = Vector.of(type);
    given.append(source, row);
    boolean wasStrict = context.isStrict();
    context.setStrict(SqlMode.isStrict(context.sqlMode()));
    try {
      if (conversions.size() == MAX_CONVERSIONS) {
        conversions.clear();
      }
      Vector converted =
          conversions
              .computeIfAbsent(new Conversion(slot, type), this::converter)
              .evaluate(new ColumnChunk(1, given));
      emptied(slot).append(converted, 0);
    } finally {
      context.setStrict(wasStrict);
    }
  }

  private boolean isOfType(int slot, SqlType type) {
    return type == values.type(slot) || type.equals(values.type(slot));
  }

  private Evaluator converter(Conversion conversion) {
    ColumnRef given = new ColumnRef(0, "", conversion.from, true);
    return Evaluator.of(
        Functions.assign(
            given, variables.get(conversion.slot).name(), values.type(conversion.slot)),
        Scope.of(context).withInput(List.of(given)));
  }

  private Vector emptied(int slot) {
    assigned[slot] = true;
    Vector value = values.value(slot);
    value.clear();
    return value;
  }

  /** Gives a trigger the value of a column in the first row of a vector. */
  public void load(int slot, Vector column) {
    emptied(slot).append(column, 0);
    assigned[slot] = false;
  }

  /** Whether it has been set since it was {@linkplain #load loaded}. */
  public boolean isAssigned(int slot) {
    return assigned[slot];
  }

  public boolean isAssignable(int slot) {
    return variables.get(slot).role() != Body.Role.OLD && (mayChangeRow || !isColumn(slot));
  }

  boolean isColumn(int slot) {
    return variables.get(slot).role() == Body.Role.NEW;
  }
}
