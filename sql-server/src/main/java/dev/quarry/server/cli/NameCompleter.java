package dev.quarry.server.cli;

import dev.quarry.engine.Engine;
import dev.quarry.engine.Session;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, and the names of databases and of the current one's tables and columns. */
record NameCompleter(Engine engine, Session session) implements Completer {
  private static final String NAMES =
      """
      SELECT WORD FROM information_schema.KEYWORDS
      UNION ALL SELECT SCHEMA_NAME FROM information_schema.SCHEMATA
      UNION ALL SELECT TABLE_NAME FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE()
      UNION ALL SELECT COLUMN_NAME FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = DATABASE()""";

  /** Asks in a session of its own, which leaves the user's warnings and transaction alone. */
  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    try (Session own = engine.openSession()) {
      String database = session.database();
      if (database != null) {
        own.useDatabase(database);
      }
      TextTable.of(own.execute(NAMES)).rows().stream()
          .map(row -> row.get(0))
          .distinct()
          .forEach(name -> candidates.add(new Candidate(name)));
    }
  }
}
