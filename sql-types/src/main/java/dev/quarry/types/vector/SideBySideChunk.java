package dev.quarry.types.vector;

/** The columns of one chunk followed by those of another with as many rows. */
public final class SideBySideChunk extends Chunk {
  private Chunk left = new ColumnChunk(0);
  private Chunk right = left;
  private int leftWidth;

  public SideBySideChunk set(Chunk newLeft, Chunk newRight) {
    left = newLeft;
    right = newRight;
    leftWidth = newLeft.width();
    return this;
  }

  @Override
  public int size() {
    return left.size();
  }

  @Override
  public int width() {
    return leftWidth + right.width();
  }

  @Override
  public Vector column(int index) {
    return index < leftWidth ? left.column(index) : right.column(index - leftWidth);
  }

  @Override
  public void gather(int column, int[] rows, int count, Vector target) {
    if (column < leftWidth) {
      left.gather(column, rows, count, target);
    } else {
      right.gather(column - leftWidth, rows, count, target);
    }
  }
}
