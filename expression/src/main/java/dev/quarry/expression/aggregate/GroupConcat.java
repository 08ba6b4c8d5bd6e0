package dev.quarry.expression.aggregate;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Ordering;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;

/** GROUP_CONCAT, whose arguments {@link Concatenation} describes. */
final class GroupConcat extends CollectedRows {
  private final Concatenation how;
  private final Ordering[] orderings;
  private final boolean isText;
  private final EvaluationContext context;
  private final ByteBuilder text = new ByteBuilder();
  private final Slice part = new Slice();

  GroupConcat(List<SqlType> types, Concatenation how, EvaluationContext context) {
    super(types);
    this.how = how;
    this.context = context;
    orderings = types.stream().map(Ordering::of).toArray(Ordering[]::new);
    isText = types.get(0).collation() != Collation.BINARY;
  }

  @Override
  boolean takes(Vector[] arguments, int row) {
    return !arguments[0].isNull(row);
  }

  @Override
  void appendValue(int[] members, int group, BytesVector result) {
    int count = how.distinctKeys() == 0 ? members.length : removeDuplicates(members);
    IntArrays.stableSort(
        members, 0, count, (a, b) -> compare(a, b, 1 + how.distinctKeys(), orderings.length));
    text.clear();
    for (int i = 0; i < count && text.length() <= how.maxBytes(); i++) {
      (i == 0 ? text : text.append(how.separator()))
          .append(((BytesVector) rows.column(0)).get(members[i], part));
    }
    if (text.length() > how.maxBytes()) {
      int end = (int) how.maxBytes();
      while (isText && Utf8.isContinuation(text.data()[end])) {
        end--;
      }
      text.setLength(end);
      context.warn(ErrorCode.GROUP_CONCAT_CUT, group + 1);
    }
    result.append(text.slice());
  }

  /**
   * Leaves the rows in the order of their values, as MySQL does, and returns how many there are.
   */
  private int removeDuplicates(int[] members) {
    int end = 1 + how.distinctKeys();
    IntArrays.stableSort(members, (a, b) -> compare(a, b, 1, end));
    int kept = 1;
    for (int i = 1; i < members.length; i++) {
      if (compare(members[kept - 1], members[i], 1, end) != 0) {
        members[kept++] = members[i];
      }
    }
    return kept;
  }

  private int compare(int a, int b, int firstColumn, int endColumn) {
    for (int column = firstColumn; column < endColumn; column++) {
      int order = orderings[column].compare(rows.column(column), a, rows.column(column), b);
      if (order != 0) {
        int key = column - 1 - how.distinctKeys();
        return key >= 0 && how.descending().get(key) ? -order : order;
      }
    }
    return 0;
  }
}
