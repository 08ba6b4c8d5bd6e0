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
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a script on several connections, and shrinks it to where their answers first differ. */
final class Hunter {
  /** Whether a value that overflows is ever computed depends on the plan. */
  private static final String OVERFLOW = "error 1690";

  private final Map<String, Connection> subjects;

  Hunter(Map<String, Connection> subjects) {
    this.subjects = subjects;
  }

  private record Finding(int step, String answers) {}

  /** A short script that shows a difference or an internal error, or null if there is none. */
  @Nullable String hunt(List<Step> script) throws SQLException {
    Finding found = run(script);
    if (found == null) {
      return null;
    }
    List<Step> steps = new ArrayList<>(script.subList(0, found.step));
    Step last = script.get(found.step);
    if (run(with(steps.stream().filter(step -> !step.isQuery()).toList(), last)) != null) {
      steps.removeIf(Step::isQuery);
    }
    last = simplify(steps, last);
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step removed = steps.remove(i);
      if (run(with(steps, last)) == null) {
        steps.add(i, removed);
      }
    }
    Finding shrunk = run(with(steps, last));
    return with(steps, last).stream()
            .map(step -> step.term().sql() + ";\n")
            .collect(Collectors.joining())
        + (shrunk == null ? found : shrunk).answers;
  }

  private Step simplify(List<Step> before, Step step) throws SQLException {
    if (!step.isQuery()) {
      return step;
    }
    run(before);
    Step simplest = step;
    for (Deque<Term> untried = new ArrayDeque<>(step.term().simplifications());
        !untried.isEmpty(); ) {
      Step candidate = new Step(untried.pop(), step.equivalent());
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
      Sql.run(connection, "ROLLBACK");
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
    Map<String, String> answers = new TreeMap<>();
    subjects.forEach(
        (name, connection) -> {
          answers.put(name, answer(connection, step.term().sql()));
          if (step.equivalent() != null) {
            answers.put(
                name + ", in three parts", answer(connection, step.term().fill(step.equivalent())));
          }
        });
    boolean agree =
        answers.values().stream().filter(answer -> !answer.equals(OVERFLOW)).distinct().count() <= 1
            && !answers.containsValue("error " + ErrorCode.UNKNOWN_ERROR.number());
    return agree
        ? null
        : answers.entrySet().stream().map(Object::toString).collect(Collectors.joining("\n"));
  }

  private static String answer(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return statement.getUpdateCount() + " changed";
      }
      try (ResultSet result = statement.getResultSet()) {
        return Sql.rows(result).stream().map(Hunter::folded).sorted().toList().toString();
      }
    } catch (SQLException failure) {
      return "error " + failure.getErrorCode();
    }
  }

  /** A plan may show any one of the strings that the collation holds equal. */
  private static String folded(String row) {
    return Normalizer.normalize(row, Normalizer.Form.NFD)
        .replaceAll("\\p{M}", "")
        .toLowerCase(Locale.ROOT);
  }
}
