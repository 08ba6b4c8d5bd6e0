package dev.quarry.expression.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.expression.function.json.ArrayElements;
import dev.quarry.expression.function.json.ArrayElementsLoops;
import dev.quarry.expression.function.json.JsonCastsLoops;
import dev.quarry.expression.function.json.JsonSearchesLoops;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the expression of a multi-valued index, and the searches of it that conditions allow. */
public final class ArrayCalls {
  private ArrayCalls() {}

  /** {@code CAST(value AS type ARRAY)}. */
  public static Expression indexed(Expression value, SqlType elementType, String index) {
    return ArrayElementsLoops.indexed()
        .call(
            SqlType.JSON,
            JsonCalls.parsed(value, 1, "cast_as_array"),
            new Constant(null, elementType),
            Constant.of(index));
  }

  /**
   * A {@linkplain ArrayElements#anyOf search} that finds at least the rows which pass a condition,
   * or null.
   *
   * @param indexed the index's expression
   */
  public static @Nullable Expression searchFor(Expression condition, Expression indexed) {
    if (!(condition instanceof FunctionCall call)
        || !calls(indexed, ArrayElementsLoops.indexed())) {
      return null;
    }
    boolean contains = calls(call, JsonSearchesLoops.contains());
    boolean overlaps = calls(call, JsonSearchesLoops.overlaps());
    Expression array = essence(indexed.arguments().get(0));
    Expression type = indexed.arguments().get(1);
    List<Expression> given = call.arguments();
    if ((contains || overlaps) && essence(given.get(0)).equals(array)) {
      return (contains ? ArrayElementsLoops.allOf() : ArrayElementsLoops.anyOf())
          .call(SqlType.JSON, given.get(1), type);
    }
    return (overlaps || calls(call, JsonSearchesLoops.isMember()))
            && essence(given.get(1)).equals(array)
        ? ArrayElementsLoops.anyOf().call(SqlType.JSON, given.get(0), type)
        : null;
  }

  /**
   * Leaves out what differs between two spellings of one document: each function reads text as JSON
   * under its own name, and a path has its connection's collation.
   */
  private static Expression essence(Expression document) {
    if (calls(document, JsonCastsLoops.parseArgument())) {
      return document.arguments().get(0);
    }
    return calls(document, JsonSearchesLoops.extract())
        ? document.withArguments(Lists.map(document.arguments(), ArrayCalls::essence))
        : document instanceof Constant path
                && path.type().kind().isString()
                && path.value() instanceof byte[] text
            ? Constant.of(new String(text, UTF_8))
            : document;
  }

  private static boolean calls(Expression expression, ScalarFunction function) {
    return expression instanceof FunctionCall call && call.function().equals(function);
  }
}
