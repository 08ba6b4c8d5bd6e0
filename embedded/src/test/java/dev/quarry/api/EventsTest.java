package dev.quarry.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class EventsTest {
  @TempDir Path directory;

  private static String first(QuarrySession session, String sql) throws SQLException {
    try (QuarryRows rows = session.query(sql)) {
      return rows.next() ? rows.get(0, String.class) : null;
    }
  }

  private static void await(QuarrySession session, String condition)
      throws SQLException, InterruptedException {
    while (!first(session, "SELECT " + condition).equals("1")) {
      Thread.sleep(20);
    }
  }

  @Test
  void programsAndTheirSchedulesSurviveARestart() throws Exception {
    try (Quarry database = Quarry.open(directory);
        QuarrySession session = database.connect("shop")) {
      session.execute("CREATE TABLE runs (what VARCHAR(9), at DATETIME, PRIMARY KEY (what, at))");
      session.execute(
          "CREATE FUNCTION loud(word VARCHAR(9)) RETURNS VARCHAR(9) RETURN UPPER(word)");
      session.execute(
          "CREATE TRIGGER named BEFORE INSERT ON runs FOR EACH ROW SET NEW.what = loud(NEW.what)");
      session.execute(
          "CREATE PROCEDURE ran(what VARCHAR(9)) INSERT INTO runs VALUES (what, NOW())");
      session.execute("CREATE EVENT daily ON SCHEDULE EVERY 1 DAY DO CALL ran('daily')");
      await(session, "COUNT(*) = 1 FROM runs");
      session.execute("SET GLOBAL event_scheduler = OFF");
      session.execute(
          "CREATE EVENT late ON SCHEDULE AT NOW() DO BEGIN SELECT 1; CALL ran('late'); END");
      session.execute(
          "CREATE EVENT failing ON SCHEDULE AT NOW() ON COMPLETION PRESERVE DO CALL missing()");
      session.execute("CREATE EVENT often ON SCHEDULE EVERY 1 SECOND DO CALL ran('often')");
      session.execute("CREATE EVENT never ON SCHEDULE EVERY 1 SECOND DISABLE DO CALL ran('never')");
    }
    try (Quarry database = Quarry.open(directory);
        QuarrySession session = database.connect("shop")) {
      await(session, "COUNT(*) >= 2 FROM runs WHERE what = 'often'");
      await(
          session,
          "GROUP_CONCAT(EVENT_NAME, ' ', STATUS, ' ', LAST_EXECUTED IS NOT NULL ORDER BY EVENT_NAME) = 'daily ENABLED 1,failing DISABLED 1,never DISABLED 0,often ENABLED 1' FROM information_schema.EVENTS");
      assertThat(
              first(
                  session,
                  "SELECT GROUP_CONCAT(what ORDER BY what) FROM runs WHERE what <> 'often'"))
          .isEqualTo("DAILY,LATE");
    }
  }

  @Test
  void closingStopsAnEventThatNeverEnds() throws Exception {
    try (Quarry database = Quarry.open(directory);
        QuarrySession session = database.connect("shop")) {
      session.execute(
          "CREATE EVENT endless ON SCHEDULE AT NOW() DO LOOP DO GET_LOCK('running', 0); END LOOP");
      await(session, "IS_USED_LOCK('running') IS NOT NULL");
    }
    try (Quarry database = Quarry.open(directory);
        QuarrySession session = database.connect("shop")) {
      await(session, "COUNT(*) = 0 FROM information_schema.EVENTS");
      assertThat(first(session, "SELECT IS_USED_LOCK('running')")).isNull();
    }
  }
}
