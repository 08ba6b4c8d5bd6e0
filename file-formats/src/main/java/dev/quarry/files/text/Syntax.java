package dev.quarry.files.text;

import java.util.Map;

/** How a text format divides into records and cells. */
interface Syntax {
  /**
   * Where the first record that ends after {@code target} does, or negative if none ends before
   * {@code end}.
   */
  int boundary(Block block, int target, int end);

  /**
   * Passes on the rows of a block. Any thread may call it.
   *
   * @param columns the positions of the columns by name. A format whose rows name their cells adds
   *     those that it meets
   */
  void parse(Block block, Map<String, Integer> columns, RowSink sink);
}
