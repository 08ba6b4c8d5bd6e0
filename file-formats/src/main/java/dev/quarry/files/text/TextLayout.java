package dev.quarry.files.text;

import dev.quarry.types.file.FileOptions;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a text file's rows are, and how they are written.
 *
 * @param skippedLines those before the first row
 * @param names empty if each row names its cells
 * @param textColumns those that the header {@linkplain QuotedNames marks as text}
 * @param decimalMark the one to assume where no number tells, or null if either is likely
 */
record TextLayout(
    TextFile file,
    Syntax syntax,
    long skippedLines,
    List<String> names,
    Set<Integer> textColumns,
    @Nullable Character decimalMark) {
  FileOptions options() {
    return file.request().options();
  }
}
