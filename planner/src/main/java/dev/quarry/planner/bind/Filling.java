package dev.quarry.planner.bind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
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
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalLet;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalUnnest;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.LogicalWorkTable;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * ORDER BY ... WITH FILL. The rows are kept once. Each run of the keys before the filled one gives
 * a series between its bounds, and a value of the series is added unless some row has it.
 */
final class Filling {
  private final QueryBlock block;
  private final ColumnIds ids;
  private final Query.Fill fill;
  private final boolean descending;
  private final SqlType type;

  private Filling(QueryBlock block, Query.Fill fill, SortKey key) {
    this.block = block;
    this.fill = fill;
    ids = block.ids();
    descending = key.descending();
    type = key.expression().type();
    if (!type.kind().isInteger() && type.kind() != TypeKind.DECIMAL && !isDated()) {
      throw wrongArguments();
    }
  }

  static boolean isAskedFor(Query.Select select) {
    for (Query.Order key : select.orderBy()) {
      if (key.fill() != null) {
        return true;
      }
    }
    return false;
  }

  /** The items of the filled, sorted and limited rows. */
  static BoundQuery apply(
      Query.Select select,
      LogicalPlan rows,
      List<Field> items,
      List<SortKey> order,
      QueryBlock block) {
    List<Integer> filled =
        IntStream.range(0, select.orderBy().size())
            .filter(key -> select.orderBy().get(key).fill() != null)
            .boxed()
            .toList();
    if (filled.size() > 1 || order.isEmpty()) {
      throw SqlException.notSupported(
          "WITH FILL on several keys, or on aggregates without GROUP BY");
    }
    int key = filled.get(0);
    List<Field> fields = new ArrayList<>(items);
    order.forEach(each -> fields.add(Field.computed("key", each.expression())));
    BoundQuery all =
        new Filling(block, requireNonNull(select.orderBy().get(key).fill()), order.get(key))
            .fill(rows, fields, items.size(), items.size() + key);
    List<SortKey> keys =
        IntStream.range(0, order.size())
            .mapToObj(
                each ->
                    new SortKey(
                        all.columns().get(items.size() + each), order.get(each).descending()))
            .toList();
    return BoundQuery.project(
        SelectBinder.sortAndLimit(all.plan(), keys, select.limit(), block.environment.binding()),
        all.fields().subList(0, items.size()),
        block.ids());
  }

  /** The fields from {@code firstKey} on are the keys of the order. */
  private BoundQuery fill(LogicalPlan input, List<Field> fields, int firstKey, int filledKey) {
    BoundQuery kept = BoundQuery.project(input, fields, ids);
    int id = ~ids.temporary("filled", SqlType.BIGINT, false).id();
    BoundQuery measured = scan(kept, id);
    List<ColumnRef> run = measured.columns().subList(firstKey, filledKey);
    BoundQuery series = series(measured.plan(), run, measured.columns().get(filledKey));

    List<Expression> known = Plans.concat(run, series.columns());
    List<Expression> keyValues =
        fields.subList(firstKey, filledKey + 1).stream().map(Field::value).toList();
    List<Field> added = new ArrayList<>();
    for (Field field : fields) {
      int key = keyValues.lastIndexOf(field.value());
      added.add(field.withValue(key < 0 ? Constant.NULL : known.get(key)));
    }
    BoundQuery both =
        SetOperations.unionAll(
            List.of(tagged(scan(kept, id), 1), tagged(new BoundQuery(series.plan(), added), 0)),
            ids);
    LogicalPlan rows =
        withoutNeedless(
            both.plan(),
            both.columns().subList(firstKey, filledKey + 1),
            both.columns().get(fields.size()));
    return new BoundQuery(new LogicalLet(rows, kept.plan(), kept.columns(), id), both.fields());
  }

  private BoundQuery scan(BoundQuery kept, int id) {
    List<Field> fields =
        kept.fields().stream()
            .map(field -> field.withValue(ids.create(field.name(), field.value())))
            .toList();
    return new BoundQuery(
        new LogicalWorkTable(id, fields.stream().map(Field::column).toList()), fields);
  }

  private BoundQuery tagged(BoundQuery rows, int isReal) {
    return BoundQuery.project(
        rows.plan(),
        Plans.concat(rows.fields(), List.of(Field.computed("real", Constant.of(isReal)))),
        ids);
  }

  /** Drops each added row that has the keys of a real one. */
  private LogicalPlan withoutNeedless(LogicalPlan rows, List<ColumnRef> keys, ColumnRef isReal) {
    AggregateCall any = new AggregateCall(AggregateFunction.MAX, List.of(isReal), false);
    ColumnRef hasReal = ids.resultOf(any);
    WindowCall call = new WindowCall(WindowFunction.AGGREGATE, any.arguments(), any, Frame.DEFAULT);
    return Plans.filter(
        new LogicalWindow(
            rows, new WindowCalls(List.copyOf(keys), List.of(), List.of(call)), List.of(hasReal)),
        List.of(Functions.call("=", isReal, hasReal)));
  }

  /** A row for each value of each run's series, which is the only field. */
  private BoundQuery series(LogicalPlan rows, List<ColumnRef> run, ColumnRef key) {
    List<AggregateCall> extremes =
        Stream.of(AggregateFunction.MIN, AggregateFunction.MAX)
            .map(function -> new AggregateCall(function, List.of(key), false))
            .toList();
    List<ColumnRef> bounds = extremes.stream().map(ids::resultOf).toList();
    Expression start =
        exact(fill.from() == null ? bounds.get(descending ? 1 : 0) : constant(fill.from()));
    Expression end =
        exact(fill.to() == null ? bounds.get(descending ? 0 : 1) : constant(fill.to()));
    Expression step = step();
    ColumnRef ordinal = ids.temporary("ordinal", SqlType.BIGINT, false);
    Expression distance = Functions.call("*", Functions.call("-", ordinal, Constant.of(1)), step);
    Expression first = descending ? end : start;
    Expression last = descending ? start : end;
    Expression span =
        isDated()
            ? Functions.call(
                "timestampdiff",
                LiteralBinder.constant(
                    new Expr.Literal(LiteralKind.STRING, unit().getBytes(UTF_8), null, -1),
                    Collation.UTF8MB4_0900_AI_CI),
                first,
                last)
            : Functions.call("-", last, first);
    // One step more than fits, since a short month may have room for it.
    Expression length =
        Functions.cast(
            Functions.call("+", Functions.call("div", span, step), Constant.of(2)), SqlType.BIGINT);
    Expression value =
        isDated()
            ? Functions.dateAdd(start, distance, unit(), descending)
            : Functions.call(descending ? "-" : "+", start, distance);
    Expression within =
        Functions.call((descending ? ">" : "<") + (fill.to() == null ? "=" : ""), value, end);
    LogicalPlan values =
        new LogicalApply(
            new LogicalAggregate(rows, run, extremes, bounds),
            new LogicalUnnest(length, ordinal, ids.temporary("element", SqlType.BIGINT, false)),
            JoinType.INNER,
            null,
            null);
    if (type.kind().isInteger() && value.type().scale() == 0) {
      value =
          Functions.cast(
              value, Integers.usesSignBit(type) ? SqlType.UNSIGNED_BIGINT : SqlType.BIGINT);
    }
    return new BoundQuery(Plans.filter(values, List.of(within)), List.of(Field.computed("", value)))
        .withColumnsForFields(ids);
  }

  private boolean isDated() {
    return type.kind() == TypeKind.DATE
        || type.kind() == TypeKind.DATETIME
        || type.kind() == TypeKind.TIMESTAMP;
  }

  private String unit() {
    return fill.unit() != null ? fill.unit() : type.kind() == TypeKind.DATE ? "DAY" : "SECOND";
  }

  /** A bound in a type whose arithmetic neither rounds nor overflows. */
  private Expression exact(Expression bound) {
    if (isDated()) {
      Expression date = Functions.cast(bound, type);
      if (bound instanceof Constant
          && !(ConstantFolder.fold(date) instanceof Constant known && known.value() != null)) {
        throw wrongArguments();
      }
      return date;
    }
    SqlType given = bound.type();
    if (!given.kind().isInteger() && given.kind() != TypeKind.DECIMAL) {
      throw wrongArguments();
    }
    return Functions.cast(bound, SqlType.decimal(given.precision(), given.scale()));
  }

  private Expression step() {
    Expression step = fill.step() == null ? Constant.of(1) : constant(fill.step());
    boolean suits =
        step.type().kind().isInteger() || (step.type().kind() == TypeKind.DECIMAL && !isDated());
    if (!suits
        || (fill.unit() != null && !isDated())
        || !(ConstantFolder.fold(Functions.call(">", step, Constant.of(0)))
                instanceof Constant positive
            && Long.valueOf(1).equals(positive.value()))) {
      throw wrongArguments();
    }
    return step;
  }

  /** An expression that reads no column. */
  private Expression constant(Expr written) {
    Expression value = Functions.settle(block.expressions.bind(written));
    if (!value.columns().isEmpty() || !value.isDeterministic()) {
      throw wrongArguments();
    }
    Constant known = block.environment.binding().valueOf(value);
    return known == null ? value : known;
  }

  private static SqlException wrongArguments() {
    return new SqlException(ErrorCode.WRONG_ARGUMENTS, "WITH FILL");
  }
}
