package dev.quarry.files.text;

/**
 * A cell like {@code 1,5} needs its quotes, so they cannot say that it is text. Above a column that
 * starts with no other cells, quotes around the name say it instead. Other programs read the same
 * names and values with them as without.
 */
final class QuotedNames {
  /** The rows that a writer holds back before the header, and the lines that a reader looks at. */
  static final int ROWS = 100;

  private QuotedNames() {}

  /** Whether a cell could be a number or a date although it is in quotes. */
  static boolean leavesDoubt(String cell) {
    return cell.indexOf(',') >= 0 && !ColumnProfile.isText(cell);
  }
}
