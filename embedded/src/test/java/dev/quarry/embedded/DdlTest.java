package dev.quarry.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expected texts and error numbers are those of MySQL 8.4. */
final class DdlTest extends SessionFixture {
  @Test
  void aDefinitionIsShownAsMySqlShowsIt() {
    run(
        a,
        """
        CREATE TABLE t (
          id INT AUTO_INCREMENT, b TINYINT(1) DEFAULT TRUE, c DECIMAL(10,2) DEFAULT 1.5 NOT NULL,
          d VARCHAR(10) DEFAULT 'it''s' COMMENT 'x', e TEXT, f DATETIME(3) DEFAULT NOW(3),
          g TIMESTAMP, j CHAR(3) COLLATE utf8mb4_bin, m BINARY(3) DEFAULT 0xff,
          KEY (c), UNIQUE (d), KEY (c, id DESC), UNIQUE KEY z (c), PRIMARY KEY (id)
        ) COMMENT 'hi' AUTO_INCREMENT = 5
        """);
    close();
    open();
    assertThat(query(a, "SHOW CREATE TABLE t"))
        .containsExactly(
            """
            t CREATE TABLE `t` (
              `id` int NOT NULL AUTO_INCREMENT,
              `b` tinyint(1) DEFAULT '1',
              `c` decimal(10,2) NOT NULL DEFAULT '1.50',
              `d` varchar(10) DEFAULT 'it''s' COMMENT 'x',
              `e` text,
              `f` datetime(3) DEFAULT CURRENT_TIMESTAMP(3),
              `g` timestamp NULL DEFAULT NULL,
              `j` char(3) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL,
              `m` binary(3) DEFAULT 0xFF0000,
              PRIMARY KEY (`id`),
              UNIQUE KEY `z` (`c`),
              UNIQUE KEY `d` (`d`),
              KEY `c` (`c`),
              KEY `c_2` (`c`,`id` DESC)
            ) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci \
            COMMENT='hi'\
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1060 | CREATE TABLE e (a INT, a INT)
          1072 | CREATE TABLE e (a INT, KEY (b))
          1068 | CREATE TABLE e (a INT PRIMARY KEY, b INT PRIMARY KEY)
          1171 | CREATE TABLE e (a INT NULL PRIMARY KEY)
          1075 | CREATE TABLE e (a INT AUTO_INCREMENT, b INT, KEY (b, a))
          1063 | CREATE TABLE e (a DOUBLE AUTO_INCREMENT PRIMARY KEY)
          1170 | CREATE TABLE e (a TEXT, KEY (a))
          1071 | CREATE TABLE e (a VARCHAR(769), KEY (a))
          1074 | CREATE TABLE e (a VARCHAR(16384))
          1118 | CREATE TABLE e (a VARCHAR(10000), b VARCHAR(10000))
          1067 | CREATE TABLE e (a TINYINT DEFAULT 300)
          1067 | CREATE TABLE e (a DATETIME DEFAULT NOW(3))
          1115 | CREATE TABLE e (a CHAR(1) CHARSET foo)
          1049 | CREATE TABLE nowhere.e (a INT)
          1050 | CREATE VIEW v AS SELECT 2
          1146 | CREATE OR REPLACE VIEW v AS SELECT * FROM v
          1347 | CREATE INDEX i ON v (x)
          1347 | DROP VIEW t
          1051 | DROP TABLE t, e
          1091 | DROP INDEX i ON t
          1146 | TRUNCATE v
          1007 | CREATE DATABASE d
          """)
  void aBadStatementChangesNothing(int number, String sql) {
    run(
        a,
        "CREATE TABLE t (x INT)",
        "CREATE VIEW v AS SELECT x FROM t",
        "INSERT INTO t VALUES (1)");
    assertError(a, sql).isEqualTo(number);
    assertThat(query(a, "SHOW TABLES")).containsExactly("t", "v");
    assertThat(query(a, "SELECT * FROM v")).containsExactly("1");
  }

  @Test
  void aChangeWaitsOnlyForTransactionsThatUsedItsTable() {
    run(a, "CREATE TABLE used (x INT)", "CREATE TABLE other (x INT)", "BEGIN");
    assertThat(query(a, "SELECT * FROM used")).isEmpty();
    run(b, "SET lock_wait_timeout = 1", "TRUNCATE other");
    assertError(b, "DROP TABLE used").isEqualTo(1205);
    assertError(a, "SELECT * FROM other").isEqualTo(1412);
    run(a, "COMMIT");
    run(b, "DROP TABLE used");
    assertError(a, "SELECT * FROM used").isEqualTo(1146);
  }
}
