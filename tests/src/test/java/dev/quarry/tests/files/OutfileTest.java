package dev.quarry.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutfileTest extends FileFixture {
  @BeforeEach
  void fill() throws SQLException {
    run(
        "CREATE TABLE t (i INT, d DECIMAL(6,2), s VARCHAR(10), at DATE)",
        "INSERT INTO t VALUES (1, -2.5, 'a,\"é\"\\\\\\t\\n\\0', '2020-01-02'), (NULL, NULL, NULL, NULL), (10, 0, '', '2020-03-04')");
  }

  /** The files that MySQL 8.4 writes. */
  static Stream<Arguments> writesAndLoadsMySqlsForm() {
    return Stream.of(
        Arguments.of(
            "",
            "1\t-2.50\ta,\"é\"\\\\\\\t\\\n\\0\t2020-01-02\n\\N\t\\N\t\\N\t\\N\n10\t0.00\t\t2020-03-04\n"),
        Arguments.of(
            "FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"'",
            "1,-2.50,\"a,\\\"é\\\"\\\\\t\\\n\\0\",\"2020-01-02\"\n\\N,\\N,\\N,\\N\n10,0.00,\"\",\"2020-03-04\"\n"),
        Arguments.of(
            "FIELDS TERMINATED BY ';' ENCLOSED BY '|' ESCAPED BY '' LINES STARTING BY '>' TERMINATED BY '\\r\\n'",
            ">|1|;|-2.50|;|a,\"é\"\\\t\n\0|;|2020-01-02|\r\n>NULL;NULL;NULL;NULL\r\n>|10|;|0.00|;||;|2020-03-04|\r\n"));
  }

  @ParameterizedTest
  @MethodSource
  void writesAndLoadsMySqlsForm(String separators, String file) throws IOException, SQLException {
    assertThat(Sql.update(connection, "SELECT * FROM t INTO OUTFILE 'out' " + separators))
        .isEqualTo(3);
    assertThat(contents("out")).isEqualTo(file);
    run("CREATE TABLE back LIKE t", "LOAD DATA INFILE 'out' INTO TABLE back " + separators);
    assertThat(query("TABLE back")).isEqualTo(query("TABLE t"));
  }

  @Test
  void dumpsOneRowAsItIs() throws IOException, SQLException {
    run("SELECT s, i INTO DUMPFILE 'one' FROM t WHERE i = 1");
    assertThat(contents("one")).isEqualTo("a,\"é\"\\\t\n\0" + "1");
    assertFails("SELECT s INTO DUMPFILE 'all' FROM t", 1172);
  }

  @Test
  void neverOverwritesAndLeavesNoPartOfAFile() throws IOException {
    save("taken", "mine");
    assertFails("SELECT 1 INTO OUTFILE 'taken'", 1086);
    assertThat(contents("taken")).isEqualTo("mine");
    assertFails("SELECT (SELECT i FROM t WHERE i > 0) INTO OUTFILE 'failed' FORMAT CSV", 1242);
    assertThat(files.resolve("failed")).doesNotExist();
    assertFails("SELECT * FROM (SELECT 1 INTO OUTFILE 'inner') x", 3954);
  }

  @Test
  void keepsFormulasAsText() throws IOException, SQLException {
    run("SELECT '=1+1' AS `@a`, -1 AS n, '-x' AS b, 'x;=2' AS c INTO OUTFILE 'out.csv' FORMAT CSV");
    assertThat(contents("out.csv")).isEqualTo("'@a,n,b,c\n'=1+1,-1,'-x,\"x;=2\"\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl", "parquet", "csv.gz", "parquet.gz"})
  void givesBackTheValuesThatItWrote(String extension) throws SQLException {
    Random random = new Random(1);
    List<String> pieces =
        List.of(
            "=", "+", "-", "@", "'", " ", "\t", "\r", "\n", "\"", ",", ";", "\\N", "null", "é",
            "😀", "1", "Total", "\u00A0");
    for (int i = 0; i < 500; i++) {
      Sql.update(
          connection,
          "INSERT INTO t VALUES (?, ?, ?, '2021-12-31')",
          i,
          BigDecimal.valueOf(random.nextInt(2000) - 1000, 2),
          random
              .ints(random.nextInt(3), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining()));
    }
    run("TABLE t INTO OUTFILE 'out." + extension + "' FORMAT " + extension.replace(".gz", ""));
    assertThat(query("SELECT * FROM FILE('out." + extension + "')")).isEqualTo(query("TABLE t"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv"})
  void givesBackTextThatLooksLikeSomethingElse(String format) throws SQLException {
    String rows =
        "SELECT '1.50' AS a, '01/02/2024' AS b, 'true' AS c, '$5' AS d, '-1' AS e, 'null' AS f, '1,5' AS g, 1 AS n"
            + " UNION ALL SELECT '2', '03/04/2024', 'false', '$6', '+2', '7', '2', 2";
    run(rows + " INTO OUTFILE 'out." + format + "' FORMAT " + format);
    assertThat(query("SELECT * FROM FILE('out." + format + "')")).isEqualTo(query(rows));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl"})
  void givesBackTextWhoseCellsAllLookLikeNumbers(String format) throws SQLException {
    int files = 0;
    for (String text :
        List.of("1,5", "1,234", "-1,234.50", "12", "1e3", "$5", "5%", "true", " 7")) {
      for (String columns :
          List.of(
              "s",
              "CONCAT(s, '')",
              "n, s, '' AS e, 'word' AS w",
              "n, IF(n > 120, s, NULL) AS late",
              "IF(n > 120, 'word', s) AS s, '' AS e")) {
        String rows =
            "SELECT "
                + columns
                + " FROM (WITH RECURSIVE r AS (SELECT 1 AS n, '"
                + text
                + "' AS s UNION ALL SELECT n + 1, s FROM r WHERE n < 130) TABLE r) r";
        String file = "'" + files++ + "." + format + "'";
        run(rows + " INTO OUTFILE " + file + " FORMAT " + format);
        assertThat(query("SELECT * FROM FILE(" + file + ")")).as(rows).isEqualTo(query(rows));
      }
    }
  }

  @Test
  void quotesOnlyTheNamesAboveDoubtfulText() throws IOException, SQLException {
    run(
        "SELECT '1,5' AS a, '15' AS b, 'x,y' AS c, NULL AS d, 1.5 AS e INTO OUTFILE 'out.csv' FORMAT CSV");
    assertThat(contents("out.csv")).isEqualTo("\"a\",b,c,d,e\n\"1,5\",\"15\",\"x,y\",,1.5\n");
    assertThat(query("SELECT * FROM FILE('out.csv')")).containsExactly("1,5|15|x,y|NULL|1.5");
  }

  @Test
  void givesAColumnWithoutANameOne() throws SQLException {
    run("SELECT 1 AS a, 2 AS `` INTO OUTFILE 'out.csv' FORMAT CSV");
    assertThat(query("SELECT a, column_2 FROM FILE('out.csv')")).containsExactly("1|2");
  }

  @Test
  void aFunctionCannotReturnTheRowOfABackup() throws SQLException {
    assertFails(
        "CREATE FUNCTION f() RETURNS INT DETERMINISTIC BEGIN BACKUP TO 'b'; RETURN 1; END", 1415);
    run(
        "CREATE PROCEDURE p() BACKUP TO 'b'",
        "CREATE FUNCTION g() RETURNS INT DETERMINISTIC BEGIN CALL p(); RETURN 1; END");
    assertFails("SELECT g()", 1415);
    assertThat(files.resolve("b")).doesNotExist();
  }
}
