package dev.quarry.expression.eval;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Call;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.function.ServerFunctionsLoops;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Chooses the evaluator for each part of an expression. */
final class EvaluatorBuilder {
  /** Each part of an expression holds a vector or two, so only so many of one list stay built. */
  private static final int MAX_KEPT_PARTS = 1024;

  private final Scope scope;
  private final boolean perDictionaryEntry;
  private final List<FunctionEvaluator> longStrings;
  private final Map<Expression, Evaluator> computed = new HashMap<>();

  EvaluatorBuilder(Scope scope) {
    this(scope, false, new ArrayList<>());
  }

  private EvaluatorBuilder(
      Scope scope, boolean perDictionaryEntry, List<FunctionEvaluator> longStrings) {
    this.longStrings = longStrings;
    this.perDictionaryEntry = perDictionaryEntry;
    this.scope = scope;
  }

  /** Lets later expressions on the same chunk reuse a value instead of computing it again. */
  void reuse(Expression expression, Evaluator value) {
    computed.put(expression, value);
  }

  /** The functions built so far whose results may be long strings. */
  List<FunctionEvaluator> longStrings() {
    return List.copyOf(longStrings);
  }

  Evaluator[] buildAll(List<Expression> expressions) {
    Evaluator[] evaluators = new Evaluator[expressions.size()];
    for (int i = 0; i < evaluators.length; i++) {
      evaluators[i] = build(expressions.get(i));
    }
    return evaluators;
  }

  Evaluator build(Expression expression) {
    if (expression instanceof Constant constant) {
      Vector value = constant.toVector();
      return new Broadcast(input -> value, constant.type());
    }
    if (expression instanceof Parameter parameter) {
      EvaluationContext context = scope.context();
      int index = parameter.index();
      return new Broadcast(input -> context.parameters().value(index), parameter.type());
    }
    if (expression instanceof ColumnRef column) {
      return column(column);
    }
    if (!computed.isEmpty() && computed.containsKey(expression)) {
      return computed.get(expression);
    }
    if (!scope.input().isEmpty() && scope.isRowIndependent(expression)) {
      Evaluator value = Evaluator.of(expression, scope.withInput(List.of()));
      boolean fixed = !expression.readsColumn();
      return new Broadcast(
          fixed ? new OncePerExecution(value, scope.context()) : value, expression.type());
    }
    ColumnRef text =
        expression.readsColumn() ? DictionaryEvaluator.soleTextColumn(expression) : null;
    if (text != null && scope.input().contains(text) && !perDictionaryEntry) {
      Evaluator perValue =
          new EvaluatorBuilder(scope.withInput(List.of(text)), true, longStrings)
              .compound(expression);
      return new DictionaryEvaluator(column(text), perValue, expression.type());
    }
    return compound(expression);
  }

  private Evaluator column(ColumnRef column) {
    int position = scope.input().indexOf(column);
    if (position >= 0) {
      return input -> input.column(position);
    }
    Vector value = requireNonNull(scope.outer().get(column.id()), column.name());
    return new Broadcast(input -> value, column.type());
  }

  private Evaluator compound(Expression expression) {
    if (expression instanceof FunctionCall call) {
      Evaluator[] arguments = buildAll(call.arguments());
      if (call.function() == ServerFunctionsLoops.benchmark()) {
        arguments = new Evaluator[] {new Repetition(arguments[0], arguments[1], scope)};
      }
      FunctionEvaluator function =
          new FunctionEvaluator(new Call(call, scope.context()), arguments);
      if (function.mayMakeLongStrings() && longStrings.size() < MAX_KEPT_PARTS) {
        longStrings.add(function);
      }
      return function;
    }
    SpecialForm form = (SpecialForm) expression;
    return switch (form.form()) {
      case AND, OR -> new LogicEvaluator(form, scope);
      case CASE, COALESCE -> new BranchEvaluator(form, scope);
      case IN -> new InEvaluator(form, this);
      case IS_NULL -> isNull(build(form.arguments().get(0)));
    };
  }

  private static Evaluator isNull(Evaluator argument) {
    LongVector result = new LongVector();
    return input -> {
      Vector values = argument.evaluate(input);
      result.reset(input.size());
      long[] flags = result.values();
      for (int row = 0; row < input.size(); row++) {
        flags[row] = values.isNull(row) ? 1 : 0;
      }
      return result;
    };
  }

  /**
   * For expressions whose values are needed one after another. Those of a long list are built anew
   * for each chunk, which costs about as much as computing them and holds no memory.
   */
  Evaluator[] buildInTurn(List<Expression> expressions) {
    Evaluator[] evaluators = new Evaluator[expressions.size()];
    int room = MAX_KEPT_PARTS;
    for (int i = 0; i < evaluators.length; i++) {
      Expression expression = expressions.get(i);
      int parts = parts(expression);
      boolean sortsList =
          expression instanceof SpecialForm form && form.form() == SpecialForm.Form.IN;
      if (parts <= room || sortsList || !expression.isDeterministic()) {
        room -= parts;
        evaluators[i] = build(expression);
      } else {
        evaluators[i] =
            input -> {
              scope.context().checkCancelled();
              return build(expression).evaluate(input);
            };
      }
    }
    return evaluators;
  }

  private static int parts(Expression expression) {
    List<Expression> arguments = expression.arguments();
    int parts = arguments.isEmpty() ? 0 : 1;
    for (int i = 0; i < arguments.size(); i++) {
      parts += parts(arguments.get(i));
    }
    return parts;
  }
}
