package dev.quarry.files.text;

import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Some columns of a block's rows, as chunks. */
final class BlockValues implements RowSink, BlockPass.Work {
  private final TextLayout layout;
  private final List<String> nulls;
  private final Map<String, Integer> positions;
  private final List<SqlType> types;
  private final CellConverter[] converters;

  /** For each of the file's columns, its place in a chunk, or negative. */
  private final int[] places;

  private final List<ColumnChunk> chunks = new ArrayList<>();
  private int current;
  private ColumnChunk chunk;
  private int cellsInRow;

  BlockValues(TextLayout layout, Map<String, Integer> positions, List<TextColumn> columns) {
    this.layout = layout;
    this.positions = new HashMap<>(positions);
    nulls = layout.options().nulls();
    types = Lists.map(columns, each -> each.column().type());
    converters = columns.stream().map(CellConverter::new).toArray(CellConverter[]::new);
    places = new int[positions.size()];
    Arrays.fill(places, -1);
    for (int i = 0; i < columns.size(); i++) {
      places[columns.get(i).position()] = i;
    }
    chunk = emptyChunk();
  }

  private ColumnChunk emptyChunk() {
    if (current == chunks.size()) {
      chunks.add(new ColumnChunk(types));
    }
    chunks.get(current).clear();
    return chunks.get(current);
  }

  @Override
  public void take(Block block) {
    current = 0;
    chunk = emptyChunk();
    layout.syntax().parse(block, positions, this);
  }

  @Override
  public boolean wants(int column, int length) {
    return places[column] >= 0;
  }

  @Override
  public void cell(int column, char[] text, int start, int end, Spelling spelling, long line) {
    int place = column < places.length ? places[column] : -1;
    if (place >= 0 && !Cells.isAnyOf(nulls, text, start, end)) {
      converters[place].append(text, start, end, spelling, chunk.column(place));
      cellsInRow++;
    }
  }

  @Override
  public void endRow() {
    int rows = chunk.size() + 1;
    for (int i = 0; i < converters.length && cellsInRow < converters.length; i++) {
      if (chunk.column(i).size() < rows) {
        chunk.column(i).appendNull();
      }
    }
    cellsInRow = 0;
    chunk.setSize(rows);
    if (rows == Chunk.CAPACITY) {
      current++;
      chunk = emptyChunk();
    }
  }

  Iterator<ColumnChunk> chunks() {
    return chunks.subList(0, chunk.size() > 0 ? current + 1 : current).iterator();
  }

  @Override
  public long retainedBytes() {
    return chunks.stream().mapToLong(ColumnChunk::retainedBytes).sum();
  }
}
