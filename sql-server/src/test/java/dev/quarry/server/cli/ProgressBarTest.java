package dev.quarry.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import dev.quarry.engine.insight.Work;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ProgressBarTest {
  @Test
  void describesWorkWithAndWithoutATotal() {
    assertThat(ProgressBar.describe(new Work("building an index", 1500, 6000, 1500, 3 << 20, 2400)))
        .isEqualTo("[#####...............] 25%  2 s  building an index  1,500 rows  3 MB");
    assertThat(ProgressBar.describe(new Work(null, 7, 0, 7, 0, 900))).isEqualTo("0 s  7 rows");
  }

  @Test
  @Timeout(60)
  void appearsForALongStatementAndIsWipedBeforeItsOutput() throws InterruptedException {
    StringWriter screen = new StringWriter();
    try (LocalDatabase database = LocalDatabase.open(null, 64 << 20, null);
        Session session = database.engine().openSession();
        ProgressBar bar =
            new ProgressBar(database.engine(), session, new PrintWriter(screen), () -> true)) {
      Result unread = session.execute("SELECT 1 UNION ALL SELECT 2");
      while (screen.toString().isEmpty()) {
        Thread.sleep(20);
      }
      unread.close();
      bar.guard(new PrintWriter(screen)).print("rows");
    }
    assertThat(screen.toString()).matches("(\r\\d+ s)+\r +\rrows");
  }
}
