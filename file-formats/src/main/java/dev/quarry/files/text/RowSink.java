package dev.quarry.files.text;

/** Takes the cells of a block, row by row. A cell that does not come is NULL. */
interface RowSink {
  /** How a cell was written. */
  enum Spelling {
    BARE,
    /** In quotes, in a file that does not quote as a habit. */
    QUOTED,
    /** A JSON string. */
    STRING,
    /** A JSON number, whose decimal mark is a point whatever the options say. */
    NUMBER,
    /** A JSON object or array. */
    DOCUMENT
  }

  /** False if a cell of that many characters, or fewer, would change nothing. */
  default boolean wants(int column, int length) {
    return true;
  }

  /** The text is valid only during the call. */
  void cell(int column, char[] text, int start, int end, Spelling spelling, long line);

  void endRow();
}
