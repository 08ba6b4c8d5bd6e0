package dev.quarry.files.text;

import java.nio.CharBuffer;

/**
 * Keeps a spreadsheet from running a cell: one that starts like a formula is written after an
 * apostrophe. So that reading can take exactly that one away, a cell that already has apostrophes
 * before such a start gets one more.
 */
final class Formulas {
  static final char GUARD = '\'';

  private Formulas() {}

  static boolean needsGuard(CharSequence text) {
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit != GUARD && unit != ' ') {
        return "=+-@\t\r\n".indexOf(unit) >= 0;
      }
    }
    return false;
  }

  static boolean isGuarded(char[] text, int start, int end) {
    return start < end
        && text[start] == GUARD
        && needsGuard(CharBuffer.wrap(text, start, end - start));
  }
}
