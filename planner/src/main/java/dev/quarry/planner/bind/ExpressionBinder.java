package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.quarry.catalog.access.AccountName;
import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.UserVariables;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one block. The typing rules themselves are in {@link Functions}. */
final class ExpressionBinder {
  private static final Expression ANY_DATE = Constant.zero(SqlType.DATE);
  private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=", "<=>");

  /** Besides comparisons, the operators that treat a parameter just as they treat a literal. */
  private static final Set<String> BLIND_OPERATORS = Set.of("not", "+", "-", "*", "negate");

  private static final SqlType FINEST_DATETIME =
      SqlType.time(TypeKind.DATETIME, Times.MAX_FRACTION_DIGITS);

  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");

  final SubqueryBinder subqueries;
  private final QueryBlock block;
  private final Binding binding;

  ExpressionBinder(QueryBlock block) {
    this.block = block;
    this.binding = block.environment.binding();
    subqueries = new SubqueryBinder(block);
  }

  Expression bind(Expr expression) {
    return bind(expression, block.freesLiterals());
  }

  Expression condition(Expr expression) {
    return Functions.condition(bind(expression));
  }

  /** The values of a row, or one value. */
  List<Expression> row(Expr expression) {
    return row(expression, block.freesLiterals());
  }

  private List<Expression> row(Expr expression, boolean free) {
    if (expression instanceof Expr.Row row) {
      // Rows inside a row compare as if their values stood in their place.
      return row.values().stream()
          .flatMap(value -> row(value, free).stream())
          .map(block::repeatable)
          .toList();
    }
    return expression instanceof Expr.Subquery subquery
        ? subqueries.scalar(subquery.query())
        : List.of(bind(expression, free));
  }

  private List<Expression> all(List<Expr> expressions, boolean free) {
    List<Expression> bound = new ArrayList<>(expressions.size());
    for (Expr expression : expressions) {
      bound.add(bind(expression, free));
    }
    return bound;
  }

  /** If {@code free}, a literal here may become a parameter. */
  private Expression bind(Expr expression, boolean free) {
    Expression bound = bindAny(expression, free);
    return binding.noteType(
        expression, passesValueOn(expression) ? Functions.asPlainValue(bound) : bound);
  }

  /** Whether a predicate's value is only a number after it. MySQL unwraps a SELECT without FROM. */
  private static boolean passesValueOn(Expr expression) {
    return expression instanceof Expr.Name
        || (expression instanceof Expr.Operation call && call.name().equals("any_value"))
        || expression instanceof Expr.Aggregate
        || expression instanceof Expr.Windowed
        || (expression instanceof Expr.Subquery subquery
            && !(subquery.query() instanceof Query.Select select && select.from() == null));
  }

  private Expression bindAny(Expr expression, boolean free) {
    if (expression instanceof Expr.Literal literal) {
      Parameter parameter = free && LiteralBinder.isPlain(literal) ? binding.free(literal) : null;
      return parameter != null
          ? parameter
          : LiteralBinder.constant(literal, binding.textCollation());
    }
    if (expression instanceof Expr.Name name) {
      return block.resolve(name).value();
    }
    binding.descend();
    Expression bound = compound(expression, free);
    binding.ascend();
    // Folded at once, since a comparison with a known value can often leave its column bare.
    boolean folds =
        binding.context.isEnabled(Optimization.CONSTANT_FOLDING)
            && ConstantFolder.areConstant(bound.arguments());
    return folds ? ConstantFolder.fold(bound) : bound;
  }

  private Expression compound(Expr expression, boolean free) {
    if (expression instanceof Expr.Operation call && call.name().equals(Expr.Cast.CHAR_USING)) {
      return Functions.asCoercible(bind(call.arguments().get(0), false));
    }
    if (expression instanceof Expr.Operation operation) {
      return operation(operation, free);
    }
    if (expression instanceof Expr.Marker marker) {
      Expression value = binding.context.marker(marker.index());
      return value.type().kind() == TypeKind.NULL ? Constant.NULL : value;
    }
    if (expression instanceof Expr.Local local) {
      return ProgramBinder.variable(local, binding);
    }
    if (expression instanceof Expr.Stored stored) {
      return Functions.assign(bind(stored.value(), false), stored.name(), stored.type());
    }
    if (expression instanceof Expr.StoredCall call) {
      return ProgramBinder.call(call, call.function(), all(call.arguments(), false), block);
    }
    if (expression instanceof Expr.Between between) {
      Expression value = block.repeatable(bind(between.value(), false));
      List<Expr> written = List.of(between.low(), between.high());
      List<Expression> bounds = opposite(List.of(value), written, all(written, free));
      return Functions.between(value, bounds.get(0), bounds.get(1));
    }
    if (expression instanceof Expr.InList in) {
      return inList(in, free);
    }
    Expr quotient =
        binding.context.functionSettings().dividesAsAverageDoes()
            ? null
            : averageAsQuotient(expression);
    if (quotient != null) {
      return compound(quotient, false);
    }
    if (expression instanceof Expr.Aggregate || expression instanceof Expr.GroupConcat) {
      return new AggregateBinder(block).bind(expression);
    }
    if (expression instanceof Expr.Match match) {
      return MatchBinder.bind(match, block);
    }
    if (expression instanceof Expr.JsonValue value) {
      return new JsonTableBinder(block).value(value);
    }
    if (expression instanceof Expr.Windowed windowed) {
      return block.windows.bind(windowed);
    }
    if (expression instanceof Expr.Assignment assignment) {
      return binding.assignVariable(assignment.name(), bind(assignment.value(), false));
    }
    if (expression instanceof Expr.Case choice) {
      return block.guards.scoped(() -> caseWhen(choice));
    }
    if (expression instanceof Expr.Cast cast) {
      return Functions.explicitCast(
          bind(cast.value(), false),
          LiteralBinder.castTarget(cast.type(), binding.textCollation()));
    }
    if (expression instanceof Expr.Collate collate) {
      return Functions.collate(bind(collate.value(), false), collate.collation());
    }
    if (expression instanceof Expr.DateAdd add) {
      return inConnection(
          Functions.dateAdd(
              bind(add.date(), false), bind(add.amount(), false), add.unit(), add.subtract()),
          List.of());
    }
    if (expression instanceof Expr.Extract extract) {
      return extract.unit().equals("WEEK")
          ? operation(new Expr.Operation("week", extract.value()), false)
          : Functions.extract(extract.unit(), bind(extract.value(), false));
    }
    if (expression instanceof Expr.Exists || expression instanceof Expr.Quantified) {
      return subqueries.predicate(expression);
    }
    if (expression instanceof Expr.SystemVariable variable) {
      Expression value =
          binding.fromSession(binding.context.systemVariable(variable.scope(), variable.name()));
      return value.type().kind().isString() ? Functions.systemText(value) : value;
    }
    if (expression instanceof Expr.UserVariable variable) {
      return binding.userVariable(variable.name());
    }
    if (expression instanceof Expr.Default value) {
      return TargetBinder.declaredDefault(
          block.resolve(requireNonNull(value.column())).origin(), binding);
    }
    if (expression instanceof Expr.InsertedValue value) {
      Field inserted = Field.find(binding.insertedRow, value.column(), block.clause);
      if (inserted == null && !binding.insertedRow.isEmpty()) {
        throw new SqlException(ErrorCode.BAD_FIELD, value.column(), block.clause.label);
      }
      if (inserted == null) { // outside ON DUPLICATE KEY UPDATE it is NULL, if the column exists
        block.resolve(value.column());
      }
      return inserted == null ? Constant.NULL : inserted.value();
    }
    return RowComparisons.ofWidth(1, row(expression, false)).get(0);
  }

  /** An AVG as SUM over COUNT, or null for any other expression. */
  private static @Nullable Expr averageAsQuotient(Expr expression) {
    Expr call = expression instanceof Expr.Windowed windowed ? windowed.call() : expression;
    if (!(call instanceof Expr.Aggregate average) || !average.name().equals("avg")) {
      return null;
    }
    return new Expr.Operation(
        "/",
        Stream.of("sum", "count")
            .<Expr>map(name -> new Expr.Aggregate(name, average.distinct(), average.arguments()))
            .map(
                part ->
                    expression instanceof Expr.Windowed over
                        ? new Expr.Windowed(part, over.window(), over.byName())
                        : part)
            .toList());
  }

  private Expression operation(Expr.Operation operation, boolean free) {
    String name = operation.name();
    if (COMPARISONS.contains(name)) {
      RowComparisons.checkShapes(operation.arguments().get(0), operation.arguments().get(1));
      // Whether a full-text index can serve depends on what its relevance is compared with.
      boolean blind = free && !Lists.anyMatch(operation.arguments(), Expr.Match.class::isInstance);
      List<Expression> left = row(operation.arguments().get(0), blind);
      List<Expression> right = row(operation.arguments().get(1), blind);
      return RowComparisons.compare(
          name,
          opposite(right, operation.arguments().subList(0, 1), left),
          opposite(left, operation.arguments().subList(1, 2), right));
    }
    List<Expr> written = operation.arguments();
    TableName function = ProgramBinder.functionOf(operation, block.environment);
    if (function != null) {
      return ProgramBinder.call(operation, function, all(written, false), block);
    }
    if (name.equals("if") && written.size() == 3) {
      return compound(
          new Expr.Case(null, written.subList(0, 1), written.subList(1, 2), written.get(2)), false);
    }
    if (name.equals("name_const")) {
      return bind(LiteralBinder.namedConstant(written), false);
    }

    if (name.equals("like") && written.size() == 3 && written.get(2) instanceof Expr.Name) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "ESCAPE");
    }
    if (name.equals("grouping")) {
      return new AggregateBinder(block).grouping(written);
    }
    if (name.equals("coalesce") || name.equals("ifnull")) {
      return Functions.call(name, block.guards.scoped(() -> alternatives(written)));
    }
    List<Expression> arguments =
        name.equals("and") || name.equals("or")
            ? block.guards.scoped(() -> operands(written, name.equals("or"), free))
            : all(written, free && BLIND_OPERATORS.contains(name));
    if (name.equals("any_value") && arguments.size() == 1) {
      arguments.get(0).addColumnsTo(block.anyValues);
      return arguments.get(0);
    }
    for (int i = 0; ARITHMETIC.contains(name) && i < arguments.size(); i++) {
      if (written.get(i) instanceof Expr.UserVariable) {
        arguments.set(i, UserVariables.asOperand(arguments.get(i)));
      }
    }
    if (name.equals("nullif")) {
      arguments.replaceAll(block::repeatable);
    }
    if (name.equals("-") && binding.context.has(SqlMode.NO_UNSIGNED_SUBTRACTION)) {
      return Functions.signedDifference(arguments);
    }
    AccountName definer = binding.needs.definer();
    if (definer != null && name.equals("current_user")) {
      return Functions.systemText(Constant.of(definer.user() + "@" + definer.host()));
    }
    Expression ofSession = binding.context.sessionFunction(name, arguments);
    return ofSession == null ? builtIn(operation, arguments) : binding.fromSession(ofSession);
  }

  private Expression builtIn(Expr.Operation call, List<Expression> arguments) {
    try {
      return inConnection(
          binding.context.functionSettings().call(call.name(), arguments), arguments);
    } catch (SqlException failure) {
      String database = block.environment.database();
      throw failure.code() == ErrorCode.DOES_NOT_EXIST && database != null
          ? ProgramBinder.missing(database, requireNonNullElse(call.spelling(), call.name()))
          : failure;
    }
  }

  /**
   * Operands that are compared with others. Beside a date, whether a number is read as one depends
   * on its value, so the plan cannot be blind to it.
   */
  private List<Expression> opposite(List<Expression> others, List<Expression> operands) {
    if (!Lists.anyMatch(others, other -> other.type().kind().isTemporal())) {
      return operands;
    }
    return Lists.map(operands, this::besideDate);
  }

  /** The same, where a marker beside a date is NULL if it is no date. A literal is an error. */
  private List<Expression> opposite(
      List<Expression> others, List<Expr> written, List<Expression> operands) {
    TypeKind kind = others.get(0).type().kind();
    if (others.size() > 1 || !kind.isTemporal() || kind == TypeKind.TIME) {
      return opposite(others, operands);
    }
    List<Expression> read = new ArrayList<>(operands);
    for (int i = 0; i < written.size(); i++) {
      if (written.get(i) instanceof Expr.Marker && read.get(i).type().kind().isString()) {
        read.set(i, Functions.explicitCast(read.get(i), FINEST_DATETIME));
      }
    }
    return opposite(others, read);
  }

  /** IF and WHEN read JSON as a number, so its false is false. WHERE compares it with zero. */
  private static Expression asBranchCondition(Expression value) {
    return value.type().kind() == TypeKind.JSON
        ? Functions.explicitCast(value, SqlType.DOUBLE)
        : value;
  }

  private Expression besideDate(Expression operand) {
    TypeKind kind = operand.type().kind();
    if (kind.isString() && binding.describesView() && operand instanceof Constant) {
      // A string that is no date fails only the reading of a view. For its types, any date will do.
      return ANY_DATE;
    }
    return kind.isNumeric() ? binding.withValues(operand) : operand;
  }

  /** Those of an AND or an OR, of which each is needed only if those before it have not decided. */
  private List<Expression> operands(List<Expr> written, boolean ofOr, boolean free) {
    List<Expression> values = new ArrayList<>();
    for (Expr operand : written) {
      Expression value = bind(operand, free);
      block.guards.addAfterOperand(value, ofOr);
      values.add(value);
    }
    return values;
  }

  /** Values of which each is needed only if those before it are NULL. */
  private List<Expression> alternatives(List<Expr> written) {
    List<Expression> values = new ArrayList<>();
    for (Expr alternative : written) {
      Expression value = bind(alternative, false);
      block.guards.add(() -> Expressions.isNull(value));
      values.add(value);
    }
    return values;
  }

  private Expression inList(Expr.InList in, boolean free) {
    List<Expression> value = Lists.map(row(in.value(), false), block::repeatable);
    if (value.size() == 1) {
      return Functions.in(value.get(0), opposite(value, in.list(), all(in.list(), free)));
    }
    in.list().forEach(item -> RowComparisons.checkShapes(in.value(), item));
    return SpecialForm.or(
        Lists.map(
            in.list(),
            item -> RowComparisons.compare("=", value, opposite(value, row(item, free)))));
  }

  private Expression caseWhen(Expr.Case choice) {
    Expression operand =
        choice.operand() == null ? null : block.repeatable(bind(choice.operand(), false));
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (Expr written : choice.conditions()) {
      Expression value = bind(written, false);
      Expression condition =
          operand == null
              ? asBranchCondition(value)
              : Functions.call("=", operand, opposite(List.of(operand), List.of(value)).get(0));
      conditions.add(condition);
      results.add(
          block.guards.scoped(
              () -> {
                block.guards.add(() -> Functions.condition(condition));
                return bind(choice.results().get(results.size()), false);
              }));
      block.guards.add(() -> Expressions.not(Functions.call("istrue", condition)));
    }
    Expression otherwise =
        choice.otherwise() == null ? Constant.NULL : bind(choice.otherwise(), false);
    return inConnection(
        Functions.caseWhen(conditions, results, otherwise),
        Plans.concat(results, List.of(otherwise)));
  }

  private Expression inConnection(Expression call, List<Expression> sources) {
    return Functions.inConnection(call, sources, binding.textCollation());
  }
}
