package dev.quarry.tests.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;
import liquibase.snapshot.DatabaseSnapshot;
import liquibase.snapshot.SnapshotControl;
import liquibase.snapshot.SnapshotGeneratorFactory;
import liquibase.structure.core.Column;
import liquibase.structure.core.ForeignKey;
import liquibase.structure.core.View;
import org.junit.jupiter.api.Test;

class LiquibaseTest extends ClientTest {
  @Test
  void migratesReadsBackAndRollsBack() throws Exception {
    // It would otherwise report its use to its makers.
    System.setProperty("liquibase.analytics.enabled", "false");
    try (Connection connection = connect();
        Liquibase liquibase =
            new Liquibase(
                "changelog.yaml",
                new ClassLoaderResourceAccessor(),
                new JdbcConnection(connect()))) {
      liquibase.update("");
      assertThat(liquibase.listUnrunChangeSets(null, null)).isEmpty();
      DatabaseSnapshot snapshot =
          SnapshotGeneratorFactory.getInstance()
              .createSnapshot(
                  liquibase.getDatabase().getDefaultSchema(),
                  liquibase.getDatabase(),
                  new SnapshotControl(liquibase.getDatabase()));
      assertThat(snapshot.get(Column.class))
          .filteredOn(column -> column.getRelation().getName().equals("block"))
          .map(
              column ->
                  column.getName()
                      + " "
                      + column.getType().getTypeName()
                      + " "
                      + column.getDefaultValue())
          .containsOnly(
              "id INT null",
              "pit INT null",
              "grade ENUM('fine','rough') fine",
              "weight DECIMAL 1.50",
              "cut TIMESTAMP CURRENT_TIMESTAMP");
      assertThat(snapshot.get(ForeignKey.class))
          .map(key -> key.getPrimaryKeyTable().getName())
          .containsExactly("mine");
      assertThat(snapshot.get(View.class))
          .map(View::getDefinition)
          .containsExactly("select `client_test`.`mine`.`id` AS `id` from `client_test`.`mine`");
      assertThat(Sql.errorOf(() -> Sql.run(connection, "INSERT INTO block (pit) VALUES (9)")))
          .isEqualTo(1452);

      liquibase.rollback(1, "");
      assertThat(Sql.query(connection, "SELECT pit.id, tons FROM pit JOIN block ON pit = pit.id"))
          .containsExactly("1|1.50");
    }
  }
}
