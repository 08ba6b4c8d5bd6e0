package dev.quarry.hbase.region;

import dev.quarry.hbase.wire.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.regionserver.InternalScanner;
import org.apache.hadoop.hbase.regionserver.ScannerContext;

/** Leaves out of a flush or a compaction what nobody can ask for any more. */
final class OldVersions implements InternalScanner {
  private final InternalScanner source;
  private final Predicate<Cell> isObsolete;

  private OldVersions(InternalScanner source, Predicate<Cell> isObsolete) {
    this.source = source;
    this.isObsolete = isObsolete;
  }

  /**
   * Wraps the cells of one family.
   *
   * @param seesAll whether no older version can lie in another file, so that a deletion may go too
   */
  static InternalScanner filter(
      byte[] family, InternalScanner cells, long safePoint, boolean seesAll) {
    if (Arrays.equals(family, Layout.OUTCOMES)) {
      return new OldVersions(cells, cell -> cell.getTimestamp() < safePoint);
    }
    return Arrays.equals(family, Layout.DATA)
        ? new OldVersions(cells, new Superseded(safePoint, seesAll))
        : cells;
  }

  /** Keeps the version that is current at the safe point, and all later ones. */
  private static final class Superseded implements Predicate<Cell> {
    private final long safePoint;
    private final boolean seesAll;
    private byte[] settledKey = {};

    Superseded(long safePoint, boolean seesAll) {
      this.safePoint = safePoint;
      this.seesAll = seesAll;
    }

    @Override
    public boolean test(Cell cell) {
      if (cell.getTimestamp() > safePoint || cell.getType() != Cell.Type.Put) {
        return false;
      } else if (CellUtil.matchingRows(cell, settledKey)) {
        return true;
      }
      settledKey = CellUtil.cloneRow(cell);
      return seesAll && Cells.isDeletion(cell);
    }
  }

  @Override
  public boolean next(List<Cell> cells, ScannerContext context) throws IOException {
    List<Cell> read = new ArrayList<>();
    boolean more = source.next(read, context);
    for (Cell cell : read) {
      if (!isObsolete.test(cell)) {
        cells.add(cell);
      }
    }
    return more;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
