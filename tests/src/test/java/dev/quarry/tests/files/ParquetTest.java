package dev.quarry.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet both ways between Quarry and DuckDB. */
class ParquetTest extends FileFixture {
  private List<String> inDuckDb(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      if (statement.execute(sql.replace("@", files + "/"))) {
        for (ResultSet result = statement.getResultSet(); result.next(); ) {
          rows.add(result.getString(1));
        }
      }
    }
    return rows;
  }

  @Test
  void readsEachOfDuckDbsTypes() throws SQLException {
    inDuckDb(
"""
COPY (SELECT true AS a, (-128)::TINYINT AS b, 65535::USMALLINT AS c, 4294967295::UINTEGER AS d, 18446744073709551615::UBIGINT AS e,
  -1.25::DECIMAL(4,2) AS f, 123456789012.345::DECIMAL(15,3) AS g, -1234567890123456789012345678.9012345678::DECIMAL(38,10) AS h,
  1.5::FLOAT AS i, 0.1::DOUBLE AS j, 'nan'::DOUBLE AS k, 'é😀' AS l, 'ab'::BLOB AS m, DATE '1969-12-31' AS n, TIME '23:59:58.123456' AS o,
  TIMESTAMP '1900-01-02 03:04:05.678901' AS p, TIMESTAMP_MS '2024-02-29 01:02:03.004' AS q, TIMESTAMP_NS '2024-02-29 01:02:03.000004' AS r,
  TIMESTAMPTZ '2024-01-01 12:00:00+02' AS s, '0198c0de-0000-7000-8000-0000000000ff'::UUID AS t, 'b'::ENUM('a', 'b') AS u) TO '@t.parquet'""");
    assertThat(
            query(
                "SELECT CONCAT_WS('|', a, b, c, d, e, f, g, h, i, j, k IS NULL, l, m, n, o, p, q, r, s, t, u) FROM FILE('t.parquet')"))
        .containsExactly(
            "1|-128|65535|4294967295|18446744073709551615|-1.25|123456789012.345|-1234567890123456789012345678.9012345678|1.5|0.1|1|é😀|ab|1969-12-31|23:59:58.123456|"
                + "1900-01-02 03:04:05.678901|2024-02-29 01:02:03.004|2024-02-29 01:02:03.000004|2024-01-01 10:00:00.000000|0198c0de-0000-7000-8000-0000000000ff|b");
    assertThat(columnsOf("SELECT c, h, l, m, q FROM FILE('t.parquet')"))
        .containsExactly(
            "c smallint unsigned", "h decimal(38,10)", "l longtext", "m longblob", "q datetime(3)");
  }

  @Test
  void readsNestedColumnsAsJson() throws SQLException {
    inDuckDb(
        "COPY (SELECT * FROM (VALUES ([1, NULL], {'x': 1.50, 'y': [{'z': true}]}, MAP {7: DATE '2024-01-02'}, [[1], []]), ([], NULL, MAP {}, NULL)) t(a, b, c, d)) TO '@t.parquet'");
    assertThat(query("SELECT * FROM FILE('t.parquet')"))
        .containsExactly(
            "[1, null]|{\"x\": 1.50, \"y\": [{\"z\": true}]}|{\"7\": \"2024-01-02\"}|[[1], []]",
            "[]|NULL|{}|NULL");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COMPRESSION snappy",
        "COMPRESSION zstd, PARQUET_VERSION v2",
        "COMPRESSION gzip",
        "COMPRESSION lz4_raw",
        "COMPRESSION uncompressed"
      })
  void readsManyRowGroups(String options) throws SQLException {
    inDuckDb(
        "COPY (SELECT i, CASE WHEN i % 3 > 0 THEN 'w' || i % 50 END AS word, md5(i::TEXT) AS digest, i / 4 AS quarter FROM range(10000) t(i)) TO '@t.parquet' (ROW_GROUP_SIZE 4096, "
            + options
            + ")");
    assertThat(
            query(
                "SELECT COUNT(*), SUM(i), SUM(word <=> IF(i % 3 > 0, CONCAT('w', i % 50), NULL) AND digest = MD5(i) AND quarter = i / 4) FROM FILE('t.parquet')"))
        .containsExactly("10000|49995000|10000");
  }

  @Test
  void duckDbReadsEachOfQuarrysTypes() throws SQLException {
    run(
        "CREATE TABLE t (a TINYINT, b INT UNSIGNED, c BIGINT UNSIGNED, d DECIMAL(5,2), e DECIMAL(30,4), f FLOAT, g DOUBLE, h CHAR(3) CHARACTER SET latin1, i VARBINARY(2),"
            + " j DATE, k TIME(3), l DATETIME(6), m TIMESTAMP, n ENUM('x'), o JSON, p YEAR, q BIT(9))",
        "SET time_zone = '+02:00'",
        "INSERT INTO t VALUES (-1, 4294967295, 18446744073709551615, -1.25, -12345678901234567890.1234, 1.5, 0.1, 'é', 0xFF00, '1969-12-31', '01:02:03.004',"
            + " '1900-01-02 03:04:05.678901', '1970-01-01 03:00:00', 'x', '[1]', 2024, 257), ("
            + "NULL, ".repeat(16)
            + "NULL)",
        "SELECT *, d / 3 AS r, NULL AS s FROM t INTO OUTFILE 't.parquet' FORMAT PARQUET",
        "SET time_zone = DEFAULT");
    assertThat(
            inDuckDb(
                "SELECT concat_ws('|', a, b, c, d, e, f, g, h, hex(i), j, k, l, epoch_ms(m), n, o, p, q, r, s) FROM '@t.parquet'"))
        .containsExactly(
            "-1|4294967295|18446744073709551615|-1.25|-12345678901234567890.1234|1.5|0.1|é|FF00|1969-12-31|01:02:03.004|1900-01-02 03:04:05.678901|3600000|x|[1]|2024|257|-0.416667",
            "");
    assertFails(
        "SELECT TIME '25:00:00' AS late INTO OUTFILE 'late' FORMAT PARQUET", 1264, "'late'");
  }

  @Test
  void duckDbReadsManyRowGroupsAndNone() throws SQLException {
    inDuckDb("COPY (SELECT i FROM range(150000) t(i)) TO '@in.parquet'");
    run(
        "SELECT i, NULLIF(CONCAT('w', i % 9), 'w0') AS word, CONCAT('n', i) AS name FROM FILE('in.parquet') INTO OUTFILE 't.parquet' FORMAT PARQUET",
        "SELECT 1 AS i FROM DUAL WHERE FALSE INTO OUTFILE 'none.parquet' FORMAT PARQUET");
    assertThat(
            inDuckDb(
                "SELECT count(*) || ' ' || sum(i) FROM '@t.parquet' WHERE name = 'n' || i AND coalesce(word, 'w0') = 'w' || i % 9"))
        .containsExactly("150000 11249925000");
    assertThat(inDuckDb("SELECT count(i) FROM '@none.parquet'")).containsExactly("0");
    assertThat(query("SELECT COUNT(i) FROM FILE('none.parquet')")).containsExactly("0");
  }

  @Test
  void namesWhatItCannotRead() throws IOException, SQLException {
    inDuckDb(
        "COPY (SELECT i, 1 / (1 - i) AS ratio, INTERVAL 1 DAY AS span FROM range(2) t(i)) TO '@t.parquet'");
    assertThat(query("SELECT i FROM FILE('t.parquet')")).containsExactly("0", "1");
    assertFails(
        "SELECT ratio FROM FILE('t.parquet')", 1264, "File 't.parquet', row 2, column 2 (ratio)");
    assertFails("SELECT span FROM FILE('t.parquet')", 1235, "INTERVAL");
    run("SELECT 'some text' AS a INTO OUTFILE 'own.parquet' FORMAT PARQUET");
    Path own = files.resolve("own.parquet");
    String bytes = Files.readString(own, StandardCharsets.ISO_8859_1);
    Files.writeString(own, bytes.replace("some", "same"), StandardCharsets.ISO_8859_1);
    assertFails("SELECT * FROM FILE('own.parquet')", 1024, "checksum");
    Files.writeString(own, bytes.substring(0, bytes.length() - 1), StandardCharsets.ISO_8859_1);
    assertFails("SELECT * FROM FILE('own.parquet')", 1024, "cut short");
  }
}
