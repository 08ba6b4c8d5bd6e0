package dev.quarry.operators.spill;

import dev.quarry.operators.Operator;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some stores one after the other, from the start each time that it is opened. */
public final class StoreScan implements Operator {
  private final int firstPage;
  private final int stride;
  private List<RowStore> stores;
  private RowStore.@Nullable Cursor cursor;
  private int current;
  private int page;

  public StoreScan(List<RowStore> stores) {
    this(stores, 0, 1);
  }

  /** One of several lanes, which take the pages in turns. */
  public StoreScan(List<RowStore> stores, int lane, int lanes) {
    this.stores = stores;
    firstPage = lane;
    stride = lanes;
    page = lane;
  }

  /** Chooses what the next opening reads. */
  public void setStores(List<RowStore> newStores) {
    stores = newStores;
  }

  public long rows() {
    return stores.stream().mapToLong(RowStore::size).sum();
  }

  public long bytes() {
    return stores.stream().mapToLong(RowStore::totalBytes).sum();
  }

  /** Frees the rows, which nobody else may still need. */
  public void discard() {
    stores.forEach(RowStore::clear);
    stores = List.of();
  }

  @Override
  public void open() {
    current = 0;
    page = firstPage;
    cursor = null;
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    while (current < stores.size() && page >= stores.get(current).pageCount()) {
      current++;
      page = firstPage;
      cursor = null;
    }
    if (current >= stores.size()) {
      return null;
    }
    if (cursor == null) {
      cursor = stores.get(current).newCursor();
    }
    cursor.turnTo(page);
    page += stride;
    return cursor.page();
  }

  @Override
  public void close() {
    cursor = null;
  }
}
