package dev.quarry.tests.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.tests.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.concurrent.CompletableFuture;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlywayTest extends ClientTest {
  @Test
  void migratesOnceValidatesRepairsAndCleans(@TempDir Path scripts) throws Exception {
    Files.writeString(
        scripts.resolve("V1__pits.sql"),
        """
        CREATE TABLE pit (id INT PRIMARY KEY AUTO_INCREMENT, name VARCHAR(20) NOT NULL);
        CREATE TABLE block (id INT PRIMARY KEY, pit INT, FOREIGN KEY (pit) REFERENCES pit (id));
        INSERT INTO pit (name) VALUES ('Caen'), ('Barre');
        """);
    Files.writeString(
        scripts.resolve("V2__weights.sql"),
        """
        ALTER TABLE block ADD tons DECIMAL(7,2) NOT NULL DEFAULT 1.5 AFTER id;
        INSERT INTO block (id, pit) VALUES (1, 1), (2, 1);
        """);
    Files.writeString(
        scripts.resolve("R__output.sql"),
        "CREATE OR REPLACE VIEW output AS SELECT name, SUM(tons) tons FROM pit p JOIN block b ON b.pit = p.id GROUP BY p.id;");
    CompletableFuture<Integer> rival =
        CompletableFuture.supplyAsync(() -> flyway(scripts).migrate().migrationsExecuted);
    Flyway flyway = flyway(scripts);
    assertThat(flyway.migrate().migrationsExecuted + rival.get()).isEqualTo(3);
    assertThat(flyway.validateWithResult().validationSuccessful).isTrue();
    assertThat(flyway.info().pending()).isEmpty();

    Files.writeString(
        scripts.resolve("V3__orphan.sql"),
        "DELETE FROM block; INSERT INTO block VALUES (3, 1, 9);");
    assertThatThrownBy(flyway(scripts)::migrate)
        .isInstanceOf(FlywayException.class)
        .hasMessageContaining("1452");
    flyway.repair();
    assertThat(flyway.info().current().getVersion().getVersion()).isEqualTo("2");
    try (Connection connection = connect()) {
      assertThat(Sql.query(connection, "SELECT * FROM output")).containsExactly("Caen|3.00");
      flyway.clean();
      assertThat(Sql.query(connection, "SHOW TABLES")).isEmpty();
    }
  }

  private Flyway flyway(Path scripts) {
    return Flyway.configure()
        .dataSource(url("mysql"), "root", "")
        .locations("filesystem:" + scripts)
        .cleanDisabled(false)
        .load();
  }
}
