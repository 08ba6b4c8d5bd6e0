package dev.quarry.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.engine.EngineOptions;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import dev.quarry.rocks.StoreLimits;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.assertj.core.api.AbstractIntegerAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Two sessions on a database whose limits make a few thousand rows a large transaction. */
abstract class SessionFixture {
  @TempDir Path directory;
  Session a;
  Session b;
  private LocalDatabase database;

  @BeforeEach
  void open() {
    StoreLimits limits = new StoreLimits(32 << 20, 64 << 10, 4 << 20, 64 << 10, 500);
    database = LocalDatabase.open(directory, limits, EngineOptions.forHeap(256 << 20));
    a = database.engine().openSession();
    b = database.engine().openSession();
    run(a, "CREATE DATABASE IF NOT EXISTS d");
    a.useDatabase("d");
    b.useDatabase("d");
  }

  @AfterEach
  void close() {
    database.close();
  }

  /** Returns the affected rows of the last statement. */
  static long run(Session session, String... statements) {
    long affected = 0;
    for (String sql : statements) {
      try (Result result = session.execute(sql)) {
        result.durable().join();
        affected = result.affectedRows();
      }
    }
    return affected;
  }

  /** Each row as its values with spaces between. */
  static List<String> query(Session session, String sql) {
    List<String> rows = new ArrayList<>();
    try (Result result = session.execute(sql)) {
      for (Chunk chunk = result.next(); chunk != null; chunk = result.next()) {
        for (int row = 0; row < chunk.size(); row++) {
          StringJoiner values = new StringJoiner(" ");
          for (int i = 0; i < result.columns().size(); i++) {
            values.add(ValueText.toString(chunk.column(i), row, result.columns().get(i).type()));
          }
          rows.add(values.toString());
        }
      }
    }
    return rows;
  }

  static AbstractIntegerAssert<?> assertError(Session session, String sql) {
    try {
      query(session, sql);
    } catch (SqlException e) {
      return assertThat(e.code().number()).as(sql);
    }
    throw new AssertionError("did not fail: " + sql);
  }
}
