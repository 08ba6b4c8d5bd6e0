package dev.quarry.catalog.codec;

import dev.quarry.catalog.fulltext.Postings;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.types.Lists;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import java.util.List;

/**
 * Writes the entries of an index that is not {@linkplain Index#isOrdinary ordinary}, where a row
 * has any number of them. Writes, builds and CHECK TABLE know no more of such an index than this.
 * Used by one thread at a time.
 */
public interface EntrySetEncoder {
  /** One for each of the indexes that is not ordinary and has entries. */
  static List<EntrySetEncoder> of(Table table, List<Index> indexes) {
    return Lists.map(
        Lists.filter(indexes, index -> !index.isOrdinary() && index.kind() != Index.Kind.SPATIAL),
        index -> of(table, index));
  }

  private static EntrySetEncoder of(Table table, Index index) {
    return switch (index.kind()) {
      case FULL_TEXT, NGRAM -> new Postings(table, index);
      default -> new ArrayEntries(table, index);
    };
  }

  Index index();

  /**
   * Adds a row's entries, in any order. Each key starts with the index's space. Unless it {@link
   * #isExclusive}, it ends with the row's locator, so no two rows share one.
   *
   * @param columns the table's {@linkplain Table#storedColumns stored columns}, of which only those
   *     of the index and the clustered key may be read
   */
  void addEntries(Vector[] columns, int row, ByteBuilder rowKey, EntrySet entries);

  /** Whether a second row with this entry's key is a duplicate. */
  default boolean isExclusive(EntrySet.Entry entry) {
    return false;
  }

  /** Told that a row has given a key once more. It may change the entry's value. */
  default void repeat(ByteBuilder value) {}
}
