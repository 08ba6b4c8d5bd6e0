package dev.quarry.files.text;

import dev.quarry.types.error.ErrorCode;

/** A fault in a block, by those who know neither the file's name nor where the block lies. */
final class BadRow extends RuntimeException {
  final ErrorCode code;

  /** Within the block, from 1, or 0 until the parser has filled it in. */
  long line;

  /** From 0, or negative if the fault is not in one column. */
  final int column;

  BadRow(ErrorCode code, int column, String reason) {
    super(reason, null, false, false);
    this.code = code;
    this.column = column;
  }

  BadRow at(long blockLine) {
    line = blockLine;
    return this;
  }

  /** A value as a message shows it. */
  static String shown(char[] text, int start, int end) {
    return "'"
        + new String(text, start, Math.min(end - start, 64))
        + (end - start > 64 ? "...'" : "'");
  }
}
