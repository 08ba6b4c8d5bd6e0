package dev.quarry.catalog.schema;

import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An ordered key of a table: the clustered one, whose entries are the rows, or a secondary one.
 *
 * @param storageId the key space of its entries, which is never reused
 * @param hints USING and KEY_BLOCK_SIZE, as SHOW CREATE TABLE prints them
 * @param visible whether the planner may read it
 * @param implicit whether it was made for a foreign key, and so makes way for any index that serves
 *     as well
 * @param publishedAt the version of the oldest snapshot that holds the index's entries
 */
public record Index(
    int storageId,
    String name,
    Kind kind,
    List<IndexPart> parts,
    String comment,
    String hints,
    boolean visible,
    boolean implicit,
    long publishedAt) {

  public static final String PRIMARY_NAME = "PRIMARY";

  /** What an index promises, or for those after PLAIN, what it finds. */
  public enum Kind {
    PRIMARY,
    /** Clusters a table that has no primary key by {@link Column#ROW_ID}. */
    ROW_ID,
    /** A unique key with no nullable part, which clusters a table that has no primary key. */
    CLUSTERED_UNIQUE,
    UNIQUE,
    PLAIN,
    /** Finds nothing, and has no entries: it is only kept in the schema. */
    SPATIAL,
    /** Finds words. */
    FULL_TEXT,
    /** Finds words by the pairs of characters in them, for text without spaces. */
    NGRAM
  }

  public Index {
    parts = List.copyOf(parts);
  }

  public Index(
      int storageId,
      String name,
      Kind kind,
      List<IndexPart> parts,
      String comment,
      long publishedAt) {
    this(storageId, name, kind, parts, comment, "", true, false, publishedAt);
  }

  public static Index onRowId(int storageId, long publishedAt) {
    List<IndexPart> parts = List.of(new IndexPart(Column.ROW_ID, false));
    return new Index(storageId, "GEN_CLUST_INDEX", Kind.ROW_ID, parts, "", publishedAt);
  }

  public boolean isClustered() {
    return kind == Kind.PRIMARY || kind == Kind.ROW_ID || kind == Kind.CLUSTERED_UNIQUE;
  }

  /** Whether values for all parts, none of them NULL, match at most one row. */
  public boolean isUnique() {
    return isClustered() || kind == Kind.UNIQUE;
  }

  /**
   * Whether each row has one entry, in the order of the parts. In any other index a row has a set
   * of entries, which serves no range, order or foreign key.
   */
  public boolean isOrdinary() {
    return isClustered() || ((kind == Kind.UNIQUE || kind == Kind.PLAIN) && array() == null);
  }

  /** Null unless the index is multi-valued: a row has an entry for each element of this. */
  public @Nullable Column array() {
    for (IndexPart part : parts) {
      if (part.column().isIndexedArray()) {
        return part.column();
      }
    }
    return null;
  }

  /**
   * The parts of a multi-valued index but its array, as an index of their own in the same storage.
   */
  public Index withoutArray() {
    return new Index(
        storageId,
        name,
        Kind.PLAIN,
        Lists.filter(parts, part -> !part.column().isIndexedArray()),
        comment,
        publishedAt);
  }

  public boolean isFullText() {
    return kind == Kind.FULL_TEXT || kind == Kind.NGRAM;
  }

  public List<Column> columns() {
    return Lists.map(parts, IndexPart::column);
  }

  /** Whether its first parts are these columns, whole. */
  public boolean startsWith(List<String> columnNames) {
    return isOrdinary()
        && columnNames.size() <= parts.size()
        && IntStream.range(0, columnNames.size())
            .allMatch(
                i ->
                    !parts.get(i).isPrefix()
                        && parts.get(i).column().name().equalsIgnoreCase(columnNames.get(i)));
  }

  /** Whether a part holds all of a column's value. */
  public boolean holds(Column column) {
    return isOrdinary()
        && Lists.anyMatch(parts, part -> !part.isPrefix() && part.column().id() == column.id());
  }

  /** The same definition, kept somewhere else. */
  public Index withStorage(int newStorageId, long newPublishedAt) {
    return new Index(
        newStorageId, name, kind, parts, comment, hints, visible, implicit, newPublishedAt);
  }

  /** Fails a read whose snapshot is older than the index, and so would find it empty. */
  public void checkReadableAt(long snapshotVersion) {
    if (snapshotVersion < publishedAt) {
      throw new SqlException(ErrorCode.TABLE_DEFINITION_CHANGED);
    }
  }
}
