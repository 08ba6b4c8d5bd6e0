package dev.quarry.server.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What ends a statement: a semicolon, until a DELIMITER line says otherwise, as in the mysql
 * client.
 */
final class Delimiter {
  private static final String COMMAND = "(?i:^[ \\t]*+delimiter[ \\t]++(?<next>\\S++)[^\\n]*+)";
  private static final Pattern ANY_COMMAND = Pattern.compile(COMMAND, Pattern.MULTILINE);
  private static final String COMMENT = "(?<comment>(?:#|--(?=\\s|$))[^\\n]*+|/\\*(?!!).*?\\*/)";
  private static final String QUOTED =
      "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`";

  private String current;

  /** A delimiter, or a DELIMITER line, in the text. */
  record Mark(int start, int end, boolean endsStatement) {}

  Delimiter(String current) {
    this.current = current;
  }

  String current() {
    return current;
  }

  /** Whether semicolons alone do not tell where the text's statements end. */
  boolean matters(String text) {
    return !current.equals(";") || ANY_COMMAND.matcher(text).find();
  }

  /** Reads a text, and obeys the DELIMITER lines that stand between its statements. */
  List<Mark> marksIn(String text) {
    List<Mark> marks = new ArrayList<>();
    Matcher part = parts(text);
    boolean inStatement = false;
    for (int at = 0; part.find(at); ) {
      inStatement |= !text.substring(at, part.start()).isBlank();
      at = part.end();
      if (part.start("end") >= 0) {
        marks.add(new Mark(part.start(), at, inStatement));
        inStatement = false;
      } else if (part.start("next") < 0) {
        inStatement |= part.start("comment") < 0;
      } else if (inStatement) {
        // a column of that name
        at = part.start("next");
      } else {
        marks.add(new Mark(part.start(), at, false));
        current = part.group("next");
        part = parts(text);
      }
    }
    return marks;
  }

  private Matcher parts(String text) {
    return Pattern.compile(
            String.join("|", COMMAND, "(?<end>" + Pattern.quote(current) + ")", COMMENT, QUOTED),
            Pattern.MULTILINE | Pattern.DOTALL)
        .matcher(text);
  }
}
