package dev.quarry.server.cli;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the server's groups of a file in the style of {@code my.cnf}. */
final class OptionFile {
  private static final Set<String> GROUPS = Set.of("quarry", "mysqld", "server");
  private static final Pattern COMMENT = Pattern.compile("([#;].*)?");
  private static final Pattern GROUP = Pattern.compile("\\[\\s*([^]]*?)\\s*]\\s*(#.*)?");
  private static final Pattern ENTRY =
      Pattern.compile("([\\w.-]+)\\s*(?:=\\s*(?:([\"'])(.*?)\\2|([^#]*?)))?\\s*(?:#.*)?");

  private OptionFile() {}

  /** Lines above the first group count as the server's, and a name alone means ON. */
  static List<Setting> read(Path file) {
    List<Setting> settings = new ArrayList<>();
    boolean ours = true;
    int number = 0;
    for (String line : linesOf(file)) {
      String origin = file + ", line " + ++number;
      Matcher group = GROUP.matcher(line);
      Matcher entry = ENTRY.matcher(line);
      if (group.matches()) {
        ours = GROUPS.contains(group.group(1).toLowerCase(Locale.ROOT));
      } else if (line.startsWith("!")) {
        throw new CommandFailure(origin + ": other files cannot be included");
      } else if (ours && entry.matches()) {
        String value = entry.group(2) != null ? entry.group(3) : entry.group(4);
        settings.add(new Setting(entry.group(1), Objects.requireNonNullElse(value, "ON"), origin));
      } else if (ours && !COMMENT.matcher(line).matches()) {
        throw new CommandFailure(origin + ": expected name = value");
      }
    }
    return settings;
  }

  private static List<String> linesOf(Path file) {
    try {
      return Files.readString(file).replace("\uFEFF", "").lines().map(String::strip).toList();
    } catch (CharacterCodingException e) {
      throw new CommandFailure(file + " is not saved as UTF-8");
    } catch (IOException e) {
      throw new CommandFailure("cannot read the settings", e);
    }
  }
}
