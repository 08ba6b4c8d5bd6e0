package dev.quarry.tests.concurrency;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One interleaving from a file in {@code src/test/interleavings}.
 *
 * <pre>
 * == The title, which starts a script
 * A: BEGIN; DELETE FROM t              connection A runs statements, which must succeed
 * B: SELECT id, v FROM t -> 1|5, 2|6   rows; or "nothing", "3 affected", "error 1205"
 * B: DELETE FROM t -> waits            it must be waiting for a lock before the script goes on
 * A: disconnect                        the client vanishes
 * B: ... -> 2 affected                 how B's waiting statement ends; or "waits", if it still does
 * D: log in ann secret                 anew, as another user than root and with no database
 * C: KILL $A                           a connection's id
 * needs range locks                    what a cluster cannot give; see {@link Need}
 * </pre>
 *
 * The steps before the first title begin every script of the file.
 */
record Script(String title, Set<Need> needs, List<Step> steps) {
  private static final String NEEDS = "needs ";
  private static final Pattern STEP = Pattern.compile("([A-Z]): (.*?)(?: -> (.*))?");

  /**
   * @param expected null for any success
   */
  record Step(String place, String connection, String sql, @Nullable String expected) {}

  enum Need {
    /** So does SERIALIZABLE. */
    RANGE_LOCKS,
    /** Those who wait for a row get it in the order of their arrival. */
    FAIR_QUEUES,
    /** It kills another connection, or relies on a queue that each node keeps for itself. */
    ONE_NODE
  }

  static List<Script> parse(Path file) throws IOException {
    List<Script> scripts = new ArrayList<>();
    List<Step> common = new ArrayList<>();
    List<Step> steps = common;
    Set<Need> commonNeeds = EnumSet.noneOf(Need.class);
    Set<Need> needs = commonNeeds;
    List<String> lines = Files.readAllLines(file);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      String place = file.getFileName() + ":" + (i + 1) + " " + line;
      Matcher step = STEP.matcher(line);
      if (line.startsWith("== ")) {
        steps = new ArrayList<>(common);
        needs = EnumSet.copyOf(commonNeeds);
        scripts.add(new Script(line.substring(3), needs, steps));
      } else if (line.startsWith(NEEDS)) {
        needs.add(
            Need.valueOf(
                line.substring(NEEDS.length()).replace(' ', '_').toUpperCase(Locale.ROOT)));
      } else if (step.matches()) {
        steps.add(new Step(place, step.group(1), step.group(2), step.group(3)));
      } else if (!line.isBlank() && !line.startsWith("#")) {
        throw new IllegalArgumentException(place);
      }
    }
    return scripts;
  }
}
