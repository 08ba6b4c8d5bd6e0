package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry in the COLUMNS clause of JSON_TABLE. */
public sealed interface JsonColumn {
  /** FOR ORDINALITY. */
  record Ordinality(String name) implements JsonColumn {}

  /** A value at a path, or with {@code exists} whether there is one. */
  record AtPath(
      String name, DataType type, Expr path, boolean exists, Fallback onEmpty, Fallback onError)
      implements JsonColumn {}

  /** Further rows, one for each value at a path. */
  record Nested(Expr path, List<JsonColumn> columns) implements JsonColumn {}

  /** ERROR, NULL or DEFAULT, before ON EMPTY or ON ERROR. */
  record Fallback(boolean error, @Nullable Expr value) {
    public static final Fallback NULL = new Fallback(false, null);
  }
}
