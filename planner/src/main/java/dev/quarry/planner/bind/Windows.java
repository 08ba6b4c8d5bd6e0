package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.expression.typing.Functions;
import dev.quarry.expression.window.Frame;
import dev.quarry.expression.window.WindowCall;
import dev.quarry.expression.window.WindowCalls;
import dev.quarry.expression.window.WindowFunction;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.WindowSpec;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Binds the window calls of one block, and gathers those that can share a sort. */
final class Windows {
  private static final String UNNAMED = "<unnamed window>";

  private final QueryBlock block;
  private final Map<String, WindowSpec> named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** By partitioning and order, given as a window without calls. */
  private final Map<WindowCalls, Map<WindowCall, ColumnRef>> calls = new LinkedHashMap<>();

  private boolean insideCall;

  Windows(QueryBlock block) {
    this.block = block;
  }

  void define(List<WindowSpec.Named> definitions) {
    for (WindowSpec.Named definition : definitions) {
      if (named.put(definition.name(), definition.spec()) != null) {
        throw new SqlException(ErrorCode.WINDOW_DEFINED_TWICE, definition.name());
      }
    }
  }

  /** A window that no call uses must still be valid. */
  void checkDefinitions() {
    insideCall = true;
    named.forEach(
        (name, spec) -> {
          WindowSpec whole = resolve(spec, name, 0);
          FrameBinder.bind(whole.frame(), sorting(whole, name).order(), name, block);
        });
    insideCall = false;
  }

  Expression bind(Expr.Windowed written) {
    if (block.clause == Clause.WINDOW) {
      throw new SqlException(ErrorCode.WINDOW_NESTED, UNNAMED);
    }
    boolean allowed =
        block.clause == Clause.SELECT
            || block.clause == Clause.QUALIFY
            || block.clause == Clause.ORDER_BY;
    if (!allowed || insideCall || block.insideAggregate) {
      String function =
          written.call() instanceof Expr.Operation call
              ? call.name()
              : ((Expr.Aggregate) written.call()).name();
      throw new SqlException(ErrorCode.WINDOW_FUNCTION_MISPLACED, function);
    }
    insideCall = true;
    ColumnRef result = block.guards.suspended(() -> bindCall(written));
    insideCall = false;
    return result;
  }

  private ColumnRef bindCall(Expr.Windowed written) {
    String name = written.byName() ? requireNonNull(written.window().base()) : UNNAMED;
    WindowSpec spec = resolve(written.byName() ? lookUp(name) : written.window(), name, 0);
    WindowCalls sorting = sorting(spec, name);
    Frame frame = FrameBinder.bind(spec.frame(), sorting.order(), name, block);
    WindowCall call =
        written.call() instanceof Expr.Aggregate aggregate
            ? aggregate(aggregate, frame)
            : function((Expr.Operation) written.call(), frame);
    return calls
        .computeIfAbsent(sorting, unused -> new LinkedHashMap<>())
        .computeIfAbsent(
            call,
            unused ->
                block
                    .ids()
                    .temporary(
                        call.function().name().toLowerCase(Locale.ROOT),
                        call.type(),
                        call.nullable()));
  }

  private WindowSpec lookUp(String name) {
    WindowSpec spec = named.get(name);
    if (spec == null) {
      throw new SqlException(ErrorCode.WINDOW_NOT_DEFINED, name);
    }
    return spec;
  }

  /** Fills in what a window inherits. */
  private WindowSpec resolve(WindowSpec spec, String name, int depth) {
    if (spec.base() == null) {
      return spec;
    } else if (depth > named.size()) {
      throw new SqlException(ErrorCode.WINDOW_CIRCULARITY);
    }
    WindowSpec base = resolve(lookUp(spec.base()), spec.base(), depth + 1);
    if (!spec.partition().isEmpty()) {
      throw new SqlException(ErrorCode.WINDOW_CHILD_PARTITIONING);
    } else if (base.frame() != null) {
      throw new SqlException(ErrorCode.WINDOW_INHERITS_FRAME, spec.base());
    } else if (!spec.orderBy().isEmpty() && !base.orderBy().isEmpty()) {
      throw new SqlException(ErrorCode.WINDOW_REDEFINES_ORDER, name, spec.base());
    }
    return new WindowSpec(
        null,
        base.partition(),
        spec.orderBy().isEmpty() ? base.orderBy() : spec.orderBy(),
        spec.frame());
  }

  private WindowCalls sorting(WindowSpec spec, String name) {
    return new WindowCalls(
        Lists.map(spec.partition(), key -> key(key, name)),
        Lists.map(
            spec.orderBy(), key -> new SortKey(key(key.expression(), name), key.descending())),
        List.of());
  }

  private Expression key(Expr written, String window) {
    if (written instanceof Expr.Literal literal && literal.kind() == LiteralKind.INTEGER) {
      throw new SqlException(ErrorCode.WINDOW_ORDER_BY_POSITION, window);
    }
    Clause outside = block.clause;
    block.clause = Clause.WINDOW;
    Expression value = block.asShown(Functions.settle(block.expressions.bind(written)));
    block.clause = outside;

    return value.isDeterministic() ? value : block.repeatable(value);
  }

  private WindowCall aggregate(Expr.Aggregate written, Frame frame) {
    if (written.distinct()) {
      throw SqlException.notSupported("<window function>(DISTINCT ..)");
    }
    AggregateCall call = new AggregateBinder(block).call(written);
    if (call.function() == AggregateFunction.MIN || call.function() == AggregateFunction.MAX) {
      call = call.withArguments(List.of(TemporaryTypes.ofInteger(call.arguments().get(0))));
    }
    return new WindowCall(WindowFunction.AGGREGATE, call.arguments(), call, frame);
  }

  private WindowCall function(Expr.Operation written, Frame frame) {
    WindowFunction function = WindowFunction.valueOf(written.name().toUpperCase(Locale.ROOT));
    List<Expression> given =
        written.arguments().stream().map(block.expressions::bind).map(Functions::settle).toList();
    List<Expression> arguments =
        switch (function) {
          case NTILE -> List.of(count(given.get(0), 1, written));
          case NTH_VALUE ->
              List.of(TemporaryTypes.ofInteger(given.get(0)), count(given.get(1), 1, written));
          case LAG, LEAD -> {
            Expression otherwise = given.size() > 2 ? given.get(2) : Constant.NULL;
            Expression value =
                TemporaryTypes.ofInteger(
                    Functions.cast(
                        given.get(0), Functions.commonType(List.of(given.get(0), otherwise))));
            yield List.of(
                value,
                given.size() > 1 ? count(given.get(1), 0, written) : Constant.of(1),
                Functions.cast(otherwise, value.type()));
          }
          default -> Lists.map(given, TemporaryTypes::ofInteger);
        };
    return new WindowCall(function, arguments, null, function.readsFrame() ? frame : Frame.DEFAULT);
  }

  private Expression count(Expression value, long least, Expr.Operation call) {
    Constant known = block.environment.binding().valueOf(value);
    if (known == null
        || !known.type().kind().isInteger()
        || !(known.value() instanceof Long count)
        || count < least) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, call.name());
    }
    return known;
  }

  boolean areReadBy(Expression value) {
    return !calls.isEmpty() && value.readsAnyOf(results());
  }

  Set<ColumnRef> results() {
    Set<ColumnRef> results = new HashSet<>();
    calls.values().forEach(each -> results.addAll(each.values()));
    return results;
  }

  /** The steps that compute the calls, each on a placeholder. */
  List<LogicalPlan> steps() {
    List<LogicalPlan> steps = new ArrayList<>();
    calls.forEach(
        (sorting, results) ->
            steps.add(
                new LogicalWindow(
                    LogicalValues.ONE_ROW,
                    new WindowCalls(
                        sorting.partition(), sorting.order(), List.copyOf(results.keySet())),
                    List.copyOf(results.values()))));
    return steps;
  }
}
