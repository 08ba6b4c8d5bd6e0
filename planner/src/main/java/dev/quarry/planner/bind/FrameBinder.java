package dev.quarry.planner.bind;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.typing.Functions;
import dev.quarry.expression.window.Frame;
import dev.quarry.parser.ast.WindowSpec;
import dev.quarry.parser.ast.WindowSpec.Edge;
import dev.quarry.parser.ast.WindowSpec.Place;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and binds a window's frame. */
final class FrameBinder {
  private final boolean byValue;
  private final List<SortKey> order;
  private final String window;
  private final QueryBlock block;

  private FrameBinder(boolean byValue, List<SortKey> order, String window, QueryBlock block) {
    this.byValue = byValue;
    this.order = order;
    this.window = window;
    this.block = block;
  }

  static Frame bind(
      WindowSpec.@Nullable Extent written, List<SortKey> order, String window, QueryBlock block) {
    if (written == null) {
      return Frame.DEFAULT;
    }
    Place start = written.start().place();
    Place end = written.end().place();
    if (start == Place.UNBOUNDED_FOLLOWING) {
      throw new SqlException(ErrorCode.WINDOW_FRAME_START, window);
    } else if (end == Place.UNBOUNDED_PRECEDING) {
      throw new SqlException(ErrorCode.WINDOW_FRAME_END, window);
    } else if (start.compareTo(end) > 0) {
      throw new SqlException(ErrorCode.WINDOW_FRAME_ILLEGAL, window);
    }
    FrameBinder binder = new FrameBinder(written.byValue(), order, window, block);
    return new Frame(written.byValue(), binder.bound(written.start()), binder.bound(written.end()));
  }

  private Frame.Bound bound(Edge edge) {
    if (edge.distance() == null) {
      return new Frame.Bound(
          edge.place() == Place.CURRENT_ROW ? Frame.Side.CURRENT : Frame.Side.UNBOUNDED, List.of());
    }
    boolean precedes = edge.place() == Place.PRECEDING;
    if (!byValue && edge.unit() != null) {
      throw new SqlException(ErrorCode.WINDOW_ROWS_INTERVAL, window);
    }
    Constant distance =
        block.environment.binding().valueOf(block.expressions.bind(edge.distance()));
    if (distance == null) {
      throw new SqlException(ErrorCode.WINDOW_BOUND_NOT_CONSTANT, window);
    } else if (distance.value() == null
        || distance.toString().matches("'?-.*")
        || (!byValue && !distance.type().kind().isInteger())) {
      throw new SqlException(ErrorCode.WINDOW_FRAME_ILLEGAL, window);
    }
    return new Frame.Bound(
        precedes ? Frame.Side.PRECEDING : Frame.Side.FOLLOWING,
        byValue ? keyAndLimit(distance, edge.unit(), precedes) : List.of(distance));
  }

  private List<Expression> keyAndLimit(Constant distance, @Nullable String unit, boolean precedes) {
    SqlType type = order.size() == 1 ? order.get(0).expression().type() : SqlType.NULL;
    if (!type.kind().isNumeric() && !type.kind().isTemporal()) {
      throw new SqlException(ErrorCode.WINDOW_RANGE_ORDER_TYPE, window);
    } else if (type.kind().isTemporal() != (unit != null)) {
      throw new SqlException(
          unit == null
              ? ErrorCode.WINDOW_RANGE_NEEDS_INTERVAL
              : ErrorCode.WINDOW_RANGE_NEEDS_NUMBER,
          window);
    }
    Expression key = order.get(0).expression();
    boolean subtract = precedes != order.get(0).descending();
    if (type.kind().isInteger()) {
      key = Functions.cast(key, SqlType.decimal(type.precision(), 0)); // which cannot overflow
    }
    Expression limit =
        unit == null
            ? Functions.call(subtract ? "-" : "+", key, distance)
            : Functions.dateAdd(key, distance, unit, subtract);
    return Functions.comparable(List.of(key, limit));
  }
}
