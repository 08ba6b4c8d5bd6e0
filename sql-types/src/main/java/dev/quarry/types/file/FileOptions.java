package dev.quarry.types.file;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file as a table. What is null is found out from the file.
 *
 * @param quote empty if nothing is quoted
 * @param skip the lines above the table
 * @param header the rows of the header, of which the first has the names
 * @param footer the lines below the table
 * @param nulls further spellings of NULL
 */
public record FileOptions(
    FileFormat format,
    @Nullable String characterSet,
    @Nullable Character delimiter,
    String quote,
    @Nullable Integer skip,
    @Nullable Integer header,
    @Nullable Integer footer,
    @Nullable DateOrder dates,
    @Nullable Character decimalMark,
    List<String> nulls) {
  /** The most that a header or a footer may have. */
  public static final int MAX_MARGIN_ROWS = 20;
}
