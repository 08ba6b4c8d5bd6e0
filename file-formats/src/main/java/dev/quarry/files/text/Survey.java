package dev.quarry.files.text;

import dev.quarry.files.Crew;
import dev.quarry.types.file.FileOptions;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the cells of a block, or of a whole file, are like. */
final class Survey implements RowSink, BlockPass.Work {
  /** About what a column's name and profile take. */
  private static final int BYTES_PER_COLUMN = 400;

  /** The columns' positions, in the order in which they first appear. */
  final Map<String, Integer> columns = new LinkedHashMap<>();

  long rows;
  long bytes;

  private final TextLayout layout;
  private final List<String> nulls;
  private final int readings;
  private ColumnProfile[] profiles = {};
  private long offset;

  private Survey(TextLayout layout) {
    this.layout = layout;
    FileOptions options = layout.options();
    nulls = options.nulls();
    int marks =
        options.decimalMark() == null
            ? ColumnProfile.NUMBERS
            : options.decimalMark() == '.' ? ColumnProfile.POINT : ColumnProfile.COMMA;
    int orders =
        options.dates() == null ? ColumnProfile.DATES : ColumnProfile.readingOf(options.dates());
    readings = marks | orders | ColumnProfile.TIME | ColumnProfile.TRUTH;
    layout.names().forEach(name -> columns.put(name, columns.size()));
  }

  /** Reads all of the file, since any row may be the one that does not fit a type. */
  static Survey of(TextLayout layout, Crew crew) throws IOException {
    Survey all = new Survey(layout);
    try (BlockPass<Survey> pass =
        new BlockPass<>(layout, BlockPass.BLOCK_BYTES, crew, () -> new Survey(layout))) {
      for (Survey block = pass.next(); block != null; block = pass.next()) {
        all.addAll(block);
      }
    }
    return all;
  }

  private void addAll(Survey block) {
    rows += block.rows;
    bytes += block.bytes;
    try {
      block.columns.forEach(
          (name, position) ->
              profile(JsonSyntax.positionOf(name, columns)).addAll(block.profile(position)));
    } catch (BadRow fault) {
      throw layout.file().error(fault.at(1), block.offset, List.of());
    }
  }

  ColumnProfile profile(int column) {
    if (column >= profiles.length) {
      int known = profiles.length;
      profiles = Arrays.copyOf(profiles, Math.max(column + 1, columns.size()));
      for (int i = known; i < profiles.length; i++) {
        profiles[i] = new ColumnProfile(readings, offset);
        profiles[i].saidToBeText = layout.textColumns().contains(i);
      }
    }
    return profiles[column];
  }

  @Override
  public void take(Block block) {
    rows = 0;
    bytes = block.length;
    offset = block.offset;
    profiles = new ColumnProfile[0];
    if (layout.names().isEmpty()) {
      columns.clear();
    }
    layout.syntax().parse(block, columns, this);
  }

  @Override
  public boolean wants(int column, int length) {
    ColumnProfile profile = profile(column);
    return profile.readings != 0 || length > profile.longest;
  }

  @Override
  public void cell(int column, char[] text, int start, int end, Spelling spelling, long line) {
    if (!Cells.isAnyOf(nulls, text, start, end)) {
      profile(column).add(text, start, end, spelling, line);
    }
  }

  @Override
  public void endRow() {
    rows++;
  }

  @Override
  public long retainedBytes() {
    return (long) profiles.length * BYTES_PER_COLUMN;
  }
}
