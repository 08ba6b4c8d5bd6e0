package dev.quarry.files.text;

import java.util.List;

/** What all readers and writers of cells agree on. */
final class Cells {
  /** NULL in any column, unless it is quoted. */
  static final String NULL = "\\N";

  private Cells() {}

  /** Whether it is dropped from the ends of a cell that has no quotes. */
  static boolean isSpace(char unit) {
    return unit > ' ' ? unit == '\u00A0' : unit == ' ' || unit == '\t';
  }

  static int trimmedStart(char[] text, int start, int end) {
    int position = start;
    while (position < end && isSpace(text[position])) {
      position++;
    }
    return position;
  }

  static int trimmedEnd(char[] text, int start, int end) {
    int position = end;
    while (position > start && isSpace(text[position - 1])) {
      position--;
    }
    return position;
  }

  /** Whether a cell is a word of lower-case ASCII letters, in any case. */
  static boolean isWord(String word, char[] text, int start, int end) {
    if (end - start != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if ((text[start + i] | 0x20) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Whether it stands for NULL in a column that is not text. */
  static boolean isNoValue(char[] text, int start, int end) {
    return start == end || isWord("null", text, start, end);
  }

  static boolean isTruthValue(char[] text, int start, int end) {
    return isWord("true", text, start, end) || isWord("false", text, start, end);
  }

  static boolean isAnyOf(List<String> spellings, char[] text, int start, int end) {
    return !spellings.isEmpty() && spellings.contains(new String(text, start, end - start));
  }
}
