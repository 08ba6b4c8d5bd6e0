package dev.quarry.tests.hunt;

import dev.quarry.tests.Sql;
import dev.quarry.types.error.ErrorCode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a script on several connections, and shrinks it to where their answers first differ. */
final class Hunter {
  /** The name of the subject that is not Quarry. */
  static final String MYSQL = "MySQL";

  /** Warnings, which are errors in a recursion as they are in a write. */
  private static final Set<String> STRICT = Set.of("error 1292", "error 1365");

  /**
   * As in MySQL, a marker that nothing gives a type is a string, and so no key of a RANGE frame.
   */
  private static final String MARKER_IN_RANGE = "error 3587";

  /**
   * Whether a value that overflows, or a string that is no date, is ever needed depends on the
   * plan.
   */
  private static final Set<String> DEPENDING_ON_PLAN = Set.of("error 1690", "error 1525");

  /** An exception in the server, and a lost connection. */
  private static final Set<String> INTERNAL =
      Set.of("error " + ErrorCode.UNKNOWN_ERROR.number(), "error 0");

  private static final int[] RUNS = {16, 4, 1};

  private static final Pattern DEFINITION = Pattern.compile("CREATE|ALTER|PREPARE");

  /** Accents, trailing spaces, the sign of zero, and the name of a subject's own database. */
  private static final Pattern UNIMPORTANT =
      Pattern.compile("\\p{M}| +(?=\\||$)|-(?=0(\\||$))|^hunt\\d+");

  private final Map<String, Connection> subjects;
  private final List<String> quarries;
  private int statements;
  private int refused;

  Hunter(Map<String, Connection> subjects) {
    this.subjects = subjects;
    quarries = subjects.keySet().stream().filter(name -> !name.equals(MYSQL)).toList();
  }

  /** The share of the statements run so far that failed in every way. Those test little. */
  double refusedShare() {
    return (double) refused / statements;
  }

  private record Finding(int step, String answers) {}

  /** A short script that shows a difference or an internal error, or null if there is none. */
  @Nullable String hunt(List<Step> script) throws SQLException {
    int statementsBefore = statements;
    int refusedBefore = refused;
    Finding found = run(script);
    if (found == null) {
      return null;
    }
    String shrunk = shrink(script, found);
    statements = statementsBefore;
    refused = refusedBefore;
    return shrunk;
  }

  private String shrink(List<Step> script, Finding found) throws SQLException {
    List<Step> steps = new ArrayList<>(script.subList(0, found.step));
    Step last = script.get(found.step);
    // The subjects are still as the last step found them.
    last = last.isQuery() ? simplify(last) : last;
    if (subjects.containsKey(MYSQL)) {
      // MySQL takes too long over DDL to run the script again and again.
      steps.removeIf(Step::isQuery);
      return text(with(steps, last)) + (last.isQuery() ? difference(last) : found.answers);
    }
    if (run(with(steps.stream().filter(step -> !step.isQuery()).toList(), last)) != null) {
      steps.removeIf(Step::isQuery);
    }
    // Most steps do not matter, so they are first left out in runs.
    for (int length : RUNS) {
      for (int end = steps.size(); end > 0; end -= length) {
        List<Step> fewer = new ArrayList<>(steps);
        fewer.subList(Math.max(0, end - length), end).clear();
        if (run(with(fewer, last)) != null) {
          steps = fewer;
        }
      }
    }
    Finding shrunk = run(with(steps, last));
    return text(with(steps, last)) + (shrunk == null ? found : shrunk).answers;
  }

  private static String text(List<Step> steps) {
    return steps.stream().map(step -> step.term().sql() + ";\n").collect(Collectors.joining());
  }

  private Step simplify(Step step) {
    Step simplest = step;
    for (Deque<Term> untried = new ArrayDeque<>(step.term().simplifications());
        !untried.isEmpty(); ) {
      Step candidate = new Step(untried.pop(), step.way());
      if (difference(candidate) != null) {
        simplest = candidate;
        untried = new ArrayDeque<>(candidate.term().simplifications());
      }
    }
    return simplest;
  }

  private static List<Step> with(List<Step> steps, Step last) {
    return Stream.concat(steps.stream(), Stream.of(last)).toList();
  }

  private @Nullable Finding run(List<Step> script) throws SQLException {
    int databases = 0;
    for (Connection connection : subjects.values()) {
      Sql.run(connection, "ROLLBACK", "SET time_zone = '+00:00'", "PREPARE put FROM 'DO 0'");
      Sql.useFreshDatabase(connection, "hunt" + databases++);
    }
    for (int i = 0; i < script.size(); i++) {
      String answers = difference(script.get(i));
      if (answers != null) {
        return new Finding(i, answers);
      }
    }
    return null;
  }

  private @Nullable String difference(Step step) {
    String sql = step.term().sql();
    Way way = step.way();
    List<String> otherwise = way == null ? List.of() : way.statements().apply(step.term());
    Map<String, String> answers = new TreeMap<>();
    subjects.forEach((name, connection) -> answers.put(name, answer(connection, sql)));
    boolean failed = answers.values().stream().allMatch(Hunter::isError);
    statements++;
    refused += failed ? 1 : 0;
    if (way != null) {
      // They take turns, in a way that shrinking does not change.
      String name = quarries.get(Math.floorMod(step.term().template().hashCode(), quarries.size()));
      String answer = lastAnswer(subjects.get(name), otherwise);
      boolean mayFail =
          way.mayBeRefused() || answer.equals(MARKER_IN_RANGE) || isError(answers.get(name));
      if (!mayFail || !isError(answer) || INTERNAL.contains(answer)) {
        answers.put(name + ", the other way", answer);
      }
    }
    if (agree(answers, sql.startsWith("WITH RECURSIVE"))) {
      return null;
    }
    return Stream.concat(
            otherwise.stream().map(statement -> "-- " + statement),
            answers.entrySet().stream().map(Object::toString))
        .collect(Collectors.joining("\n"));
  }

  /** The earlier statements may fail with other values than the query's, but not internally. */
  private static String lastAnswer(Connection connection, List<String> statements) {
    String answer = "";
    for (String sql : statements) {
      answer = answer(connection, sql);
      if (INTERNAL.contains(answer) || (isError(answer) && DEFINITION.matcher(sql).lookingAt())) {
        break;
      }
    }
    return answer;
  }

  private static boolean isError(String answer) {
    return answer.startsWith("error");
  }

  private static boolean agree(Map<String, String> answers, boolean strict) {
    return answers.values().stream()
                .filter(answer -> !DEPENDING_ON_PLAN.contains(answer))
                .filter(answer -> !strict || !STRICT.contains(answer))
                .distinct()
                .count()
            <= 1
        && Collections.disjoint(answers.values(), INTERNAL);
  }

  private static String answer(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        // Whether MySQL counts the rows of an ALTER TABLE depends on how it runs it.
        return DEFINITION.matcher(sql).lookingAt()
            ? "done"
            : statement.getUpdateCount() + " changed";
      }
      try (ResultSet result = statement.getResultSet()) {
        return Sql.rows(result).stream().map(Hunter::folded).sorted().toList().toString();
      }
    } catch (SQLException failure) {
      return "error " + failure.getErrorCode();
    }
  }

  /** A plan may show any one of the values that compare equal. */
  private static String folded(String row) {
    return UNIMPORTANT
        .matcher(Normalizer.normalize(row, Normalizer.Form.NFD))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }
}
