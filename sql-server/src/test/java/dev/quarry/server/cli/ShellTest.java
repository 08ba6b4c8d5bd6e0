package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Session;
import dev.quarry.parser.token.ParserOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
  @TempDir Path directory;

  @Test
  void statementsEndOnlyOutsideStringsAndComments() {
    ParserOptions options = ParserOptions.DEFAULT;
    assertThat(Typed.split("DO ';\\G';;DO 2\\GDO 3\\c -- ;", new Delimiter(";"), options))
        .containsExactly(new Typed("DO ';\\G'", false), new Typed("DO 2", true));
    assertThat(List.of("DO 1", "DO 1; DO", "DO ';", "DO 1 /* ;", "DO 1 # ;"))
        .allMatch(input -> Typed.split(input, new Delimiter(";"), options) == null);
  }

  @Test
  void runsWhatIsTypedAndGoesOnAfterAnError() throws IOException {
    String typed =
        """
        CREATE DATABASE d; USE d; CREATE TABLE stone (weight INT);
        SELECT nothing;
        CREATE USER ann IDENTIFIED BY 'secret';
        SELECT 'a\\\\b!' AS one,
          1 / 0 AS second\\G
        quit
        """;
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    List<Candidate> candidates = new ArrayList<>();
    Path history = directory.resolve("history");
    try (LocalDatabase database = LocalDatabase.open(directory.resolve("data"));
        Session session = database.engine().openSession();
        Terminal terminal =
            new DumbTerminal(new ByteArrayInputStream(typed.getBytes(UTF_8)), screen)) {
      new Shell(terminal, terminal.writer(), database.engine(), session, history).run(() -> false);
      new NameCompleter(database.engine(), session).complete(null, null, candidates);
    }
    assertThat(screen.toString(UTF_8))
        .contains(
            "ERROR 1054 (42S22)",
            "1. row",
            "   one: a\\b!",
            "second: NULL",
            "1 row in set, 1 warning (");
    assertThat(Files.readString(history)).contains("SELECT nothing").doesNotContain("secret");
    assertThat(candidates).map(Candidate::value).contains("SELECT", "d", "stone", "weight");
  }
}
