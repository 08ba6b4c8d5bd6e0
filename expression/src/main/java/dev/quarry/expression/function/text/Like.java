package dev.quarry.expression.function.text;

import static dev.quarry.expression.function.Argument.STRING;
import static dev.quarry.expression.function.Argument.TEXT;

import dev.quarry.expression.Call;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The operator LIKE. */
public final class Like {
  private static final byte[] BACKSLASH = {'\\'};

  private Like() {}

  @Scalar(
      name = "like",
      args = {STRING, STRING},
      returns = Returns.BOOLEAN)
  public static boolean like(Call call, Slice text, Slice pattern) {
    if (call.state() instanceof LikePattern known && known.isFor(pattern)) {
      return known.matches(text);
    }
    return compile(call, pattern, BACKSLASH).matches(text);
  }

  @Scalar(
      name = "like",
      args = {STRING, STRING, TEXT},
      returns = Returns.BOOLEAN,
      mayFail = true)
  public static boolean likeWithEscape(Call call, Slice text, Slice pattern, Slice escape) {
    if (call.state() instanceof LikePattern known
        && known.isFor(pattern)
        && known.escapesWith(escape)) {
      return known.matches(text);
    }
    if (Strings.length(call.argumentType(2), escape) > 1) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "ESCAPE");
    }
    return compile(call, pattern, escape.toBytes()).matches(text);
  }

  /** A test for one pattern, for another function's use. */
  public static Predicate<Slice> matcher(Slice pattern, Slice escape, SqlType type) {
    if (Strings.length(type, escape) > 1) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "ESCAPE");
    }
    return new LikePattern(pattern.toBytes(), escape.toBytes(), type, false)::matches;
  }

  /**
   * If a condition is a LIKE with a constant pattern, the start by which an index finds its
   * matches. Null if there is none.
   */
  public static @Nullable Constant startOf(Expression condition) {
    List<Expression> arguments = condition.arguments();
    if (!(condition instanceof FunctionCall call) || !call.function().name().equals("like")) {
      return null;
    }
    byte[] pattern = bytesOf(arguments.get(1));
    byte[] escape = arguments.size() == 2 ? BACKSLASH : bytesOf(arguments.get(2));
    if (pattern == null || escape == null || escape.length > 1) {
      return null;
    }
    SqlType type = arguments.get(0).type();
    byte[] start = new LikePattern(pattern, escape, type, true).start();
    return start.length == 0 ? null : new Constant(start, type);
  }

  /** If a call is a LIKE whose constant pattern allows it, a way to match many strings at once. */
  public static @Nullable LikeSearch searchFor(FunctionCall call) {
    List<Expression> arguments = call.arguments();
    byte[] pattern =
        call.function().name().equals("like") && arguments.size() == 2
            ? bytesOf(arguments.get(1))
            : null;
    return pattern == null
        ? null
        : new LikePattern(pattern, BACKSLASH, arguments.get(0).type(), true).search();
  }

  private static byte @Nullable [] bytesOf(Expression value) {
    return value instanceof Constant constant && constant.value() instanceof byte[] bytes
        ? bytes
        : null;
  }

  private static LikePattern compile(Call call, Slice pattern, byte[] escape) {
    boolean constant = call.expression().arguments().get(1) instanceof Constant;
    LikePattern compiled =
        new LikePattern(pattern.toBytes(), escape, call.argumentType(0), constant);
    call.setState(compiled);
    return compiled;
  }
}
