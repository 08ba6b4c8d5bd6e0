package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window as it was written.
 *
 * @param base the name of a window that it builds on
 */
public record WindowSpec(
    @Nullable String base,
    List<Expr> partition,
    List<Query.Order> orderBy,
    @Nullable Extent frame) {
  /** One definition of a WINDOW clause. */
  public record Named(String name, WindowSpec spec) {}

  /** ROWS, or with {@code byValue} RANGE. */
  public record Extent(boolean byValue, Edge start, Edge end) {}

  /**
   * One end of a frame.
   *
   * @param unit that of an INTERVAL, in upper case
   */
  public record Edge(Place place, @Nullable Expr distance, @Nullable String unit) {}

  /** Where an end lies. */
  public enum Place {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }
}
