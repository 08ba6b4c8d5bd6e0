package dev.quarry.tests.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TextFilesTest extends FileFixture {
  private static final String CLEAN =
      "id,name,placed,amount\n1,Björn,2024-01-15,1234.50\n2,\"a, \"\"b\"\"\",2024-02-03,-19.99\n3,,2024-03-28,\n";
  private static final List<String> ROWS =
      List.of(
          "1|Björn|2024-01-15|1234.50", "2|a, \"b\"|2024-02-03|-19.99", "3|NULL|2024-03-28|NULL");
  private static final List<String> COLUMNS =
      List.of("id bigint", "name varchar(255)", "placed date", "amount decimal(18,2)");

  private static String all(String file, String options) {
    return "SELECT * FROM FILE('" + file + "' " + options + ")";
  }

  private void assertIsTheCleanTable(String file, String options) throws SQLException {
    assertThat(query(all(file, options))).isEqualTo(ROWS);
    assertThat(columnsOf(all(file, options))).isEqualTo(COLUMNS);
  }

  private List<String> read(String text, String options) throws IOException, SQLException {
    save("t.csv", text);
    return query(all("t.csv", options));
  }

  static Stream<String> asPeopleSaveIt() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.strip(),
        CLEAN.replace("\n", "\n\n,,,\n"),
        CLEAN.replace("\n", ",\n"),
        "Orders of 2024\n\n" + CLEAN,
        "Orders,,,\n" + CLEAN,
        CLEAN.replace("id,name,placed", " ID , Name ,PLACED").replace("1,Björn,", " 1 , Björn ,"),
        "sep=;\nid;name;placed;amount\n1;Björn;15.01.2024;1.234,50\n2;\"a, \"\"b\"\"\";03.02.2024;-19,99\n3;;28.03.2024;\n",
        "id\tname\tplaced\tamount\n1\tBjörn\t1/15/2024\t$1,234.50\n2\ta, \"b\"\t2/3/2024\t($19.99)\n3\t\t3/28/2024\t\n",
        "\"id\",\"name\",\"placed\",\"amount\"\n\"1\",\"Björn\",\"15 Jan 2024\",\"1 234.50\"\n\"2\",\"a, \"\"b\"\"\",\"February 3, 2024\",\"\u221219.99\"\n\"3\",\"\",\"2024/3/28\",\"\"\n");
  }

  @ParameterizedTest
  @MethodSource
  void asPeopleSaveIt(String text) throws IOException, SQLException {
    save("t.csv", text);
    assertIsTheCleanTable("t.csv", "");
  }

  @Test
  void readsJsonLinesAndArrays() throws IOException, SQLException {
    String lines =
"""
{"id": 1, "name": "Bj\\u00f6rn", "placed": "2024-01-15", "amount": 1234.5}
{"amount": -19.99, "id": 2, "name": "a, \\"b\\"", "placed": "2024-02-03"}
{"id": 3, "placed": "2024-03-28", "amount": NaN}
""";
    save("t.jsonl", lines);
    assertIsTheCleanTable("t.jsonl", "");
    save("t.json", "[" + lines.strip().replace("\n", ",\n") + "]");
    assertIsTheCleanTable("t.json", "");
    save("n.jsonl", "{\"v\": [1, {\"a\": null}], \"ok\": true}\n{\"v\": \"x\", \"ok\": false}\n");
    assertThat(query(all("n.jsonl", ""))).containsExactly("[1, {\"a\": null}]|1", "\"x\"|0");
    save("bad.jsonl", lines + "{\"id\": 4,}");
    assertFails(all("bad.jsonl", ""), 3140, "bad.jsonl", "line 4");
  }

  @Test
  void readsGzipAndNamedFormatsAndEncodings() throws IOException, SQLException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(files.resolve("t.csv.gz")))) {
      out.write(CLEAN.getBytes(UTF_8));
    }
    assertIsTheCleanTable("t.csv.gz", "");
    save("t.dat", CLEAN);
    assertFails(all("t.dat", ""), 1210, "FORMAT");
    assertIsTheCleanTable("t.dat", "FORMAT CSV");
    for (String encoding : List.of("windows-1252", "utf-16")) {
      Files.writeString(files.resolve("t.csv"), CLEAN, Charset.forName(encoding));
      assertFails(all("t.csv", ""), 1300, "CHARACTER SET");
      assertIsTheCleanTable("t.csv", ", CHARACTER SET '" + encoding + "'");
    }
  }

  @Test
  void namesTheOptionThatSettlesAnAmbiguity() throws IOException, SQLException {
    save("t.csv", "day,n\n01/02/2024,1\n");
    assertFails(all("t.csv", ""), 1210, "line 2, column 1 (day)", "DATES DMY");
    assertThat(query(all("t.csv", "DATES DMY"))).containsExactly("2024-02-01|1");
    assertThat(query(all("t.csv", "DATES MDY"))).containsExactly("2024-01-02|1");
    save("t.csv", "what;n\na;1.234\n");
    assertFails(all("t.csv", ""), 1210, "'1.234'", "DECIMAL ','");
    assertThat(query(all("t.csv", "DECIMAL ','"))).containsExactly("a|1234");
    save("t.csv", "price,ids\n1.50,\"1,2\"\n");
    assertFails(all("t.csv", ""), 1210, "'1,2'", "DECIMAL '.'");
    assertThat(query(all("t.csv", "DECIMAL '.'"))).containsExactly("1.50|1,2");
    save("t.csv", "name\nSmith, John\nDoe, Jane\n");
    assertFails(all("t.csv", ""), 1210, "line 2", "DELIMITER");
    assertThat(query(all("t.csv", "DELIMITER ';'"))).containsExactly("Smith, John", "Doe, Jane");
    save("t.csv", "1,a\n2,b\n");
    assertFails(all("t.csv", ""), 1210, "HEADER 0");
    assertThat(query("SELECT column_2, n FROM FILE('t.csv', HEADER 0, COLUMNS (n INT, *))"))
        .containsExactly("a|1", "b|2");
    save("t.csv", CLEAN + "Total,,,1214.51\n");
    assertFails(all("t.csv", ""), 1210, "line 5", "FOOTER 1");
    assertIsTheCleanTable("t.csv", "FOOTER 1");
  }

  @Test
  void inferenceLosesNothing() throws IOException, SQLException {
    assertThat(
            read(
                "code,id,tiny,phone,mixed\n007,99999999999999999999,0.000000000000000000000000000000000012345678901234567891,+4930123456,$1\n8,1,1,+4930123457,€2\n",
                ""))
        .containsExactly(
            "007|99999999999999999999|0.000000000000000000000000000000000012345678901234567891|+4930123456|$1",
            "8|1|1|+4930123457|€2");
    assertThat(read("a,b\n\"two\nlines\",NA\n\"\",5\n", "NULL 'NA'"))
        .containsExactly("two\nlines|NULL", "|5");
  }

  /**
   * Enough rows for many blocks, with line breaks and delimiters in quotes wherever one may end.
   */
  private static String manyRows(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> i + ",\"x\n" + i + ",\"\"\n\"," + i % 7 + "\n")
        .collect(Collectors.joining("", "id,text,n\n", ""));
  }

  @Test
  void aLateRowDecidesTheType() throws IOException, SQLException {
    save("t.csv", manyRows(40_000) + "0.5,z,none\n");
    assertThat(columnsOf(all("t.csv", "")))
        .containsExactly("id decimal(18,1)", "text varchar(255)", "n varchar(255)");
    assertThat(
            query(
                "SELECT COUNT(*), SUM(id), MAX(n), SUM(text = CONCAT('x\\n', FLOOR(id), ',\"\\n')) FROM made"))
        .containsExactly("40001|800020000.5|none|40000");
    assertThat(query("SELECT id FROM FILE('t.csv') LIMIT 39999, 5"))
        .containsExactly("40000.0", "0.5");
  }

  @Test
  void aBadRowIsNamedAndLeavesNothing() throws IOException, SQLException {
    save("t.csv", manyRows(40_000) + "0,z,none\n");
    String typed = all("t.csv", "COLUMNS (id INT, n TINYINT)");
    assertFails(
        "CREATE TABLE t AS " + typed, 1366, "File 't.csv', line 120002, column 3 (n)", "'none'");
    run("CREATE TABLE t (id INT, n INT)");
    assertFails("INSERT INTO t " + typed, 1366);
    assertThat(query("SELECT COUNT(*) FROM t")).containsExactly("0");
    save("t.csv", CLEAN + "4,x,2024-01-01,1,2\n5,y,2024-01-01,1\n");
    assertFails(all("t.csv", ""), 1262, "line 5, column 5");
    save("t.csv", CLEAN + "4,x\n");
    assertFails(all("t.csv", ""), 1261, "line 5, column 3 (placed)");
    save("t.csv", CLEAN + "4,\"x,2024-01-01,1\n");
    assertFails(all("t.csv", ""), 1083, "line 5", "never closes");
    save("t.csv", CLEAN);
    assertFails(all("t.csv", "COLUMNS (amount DECIMAL(4,2))"), 1264, "line 2, column 4 (amount)");
    assertFails(all("t.csv", "COLUMNS (name CHAR(2))"), 1406, "line 2, column 2 (name)");
    assertFails(all("t.csv", "COLUMNS (price INT)"), 1054, "price");
  }

  @Test
  void readsSparseObjectsAndLongCells() throws IOException, SQLException {
    save(
        "t.jsonl",
        IntStream.range(0, 8000)
            .mapToObj(i -> "{\"k" + i % 200 + "\": " + i + "}\n")
            .collect(Collectors.joining()));
    assertThat(
            query(
                "SELECT COUNT(*), COUNT(k199), SUM(k0) FROM (SELECT DISTINCT * FROM FILE('t.jsonl')) t"))
        .containsExactly("8000|40|156000");
    save(
        "t.csv",
        manyRows(10)
            + "0,\""
            + "x\n".repeat(300_000)
            + "\",0\n"
            + manyRows(30_000).substring("id,text,n\n".length()));
    assertThat(query("SELECT COUNT(*), MAX(LENGTH(text)) FROM FILE('t.csv')"))
        .containsExactly("30011|600000");
  }

  @Test
  void isATableLikeAnyOther() throws IOException, SQLException {
    save("orders.csv", CLEAN);
    save("paid.tsv", "id\tvia\n1\tcard\n3\tcash\n");
    assertThat(
            query(
                "SELECT orders.placed, p.via FROM FILE('orders.csv') LEFT JOIN FILE('paid.tsv') p USING (id) ORDER BY id"))
        .containsExactly("2024-01-15|card", "2024-02-03|NULL", "2024-03-28|cash");
    assertThat(
            query(
                "WITH o AS (SELECT id FROM FILE('orders.csv')) SELECT (SELECT MAX(id) FROM o b WHERE b.id < a.id), COUNT(*) OVER () FROM o a ORDER BY id"))
        .containsExactly("NULL|3", "1|3", "2|3");
    assertFails("CREATE VIEW v AS " + all("paid.tsv", ""), 1235);
    assertFails("UPDATE FILE('paid.tsv') SET id = 1", 1288);
    assertFails(all("missing.csv", ""), 1017);
    assertFails(all(".", "FORMAT CSV"), 1024);
  }

  @Test
  void aPreparedQuerySeesTheFileAsItIsNow() throws IOException, SQLException {
    save("t.csv", "n\n1\n");
    try (Connection other = server.connect("useServerPrepStmts=true");
        PreparedStatement sum =
            other.prepareStatement("SELECT CONCAT(SUM(n)) FROM FILE('t.csv') WHERE n > ?")) {
      sum.setInt(1, 0);
      assertThat(Sql.rows(sum.executeQuery())).containsExactly("1");
      save("t.csv", "n\n1\n0.25\n");
      assertThat(Sql.rows(sum.executeQuery())).containsExactly("1.25");
    }
  }

  @Test
  void needsThePrivilegeAndTheDirectory() throws IOException, SQLException {
    save("t.csv", CLEAN);
    Path outside = Files.writeString(files.resolveSibling("outside.csv"), CLEAN);
    Files.createSymbolicLink(files.resolve("link.csv"), outside);
    Files.createSymbolicLink(files.resolve("up"), files.getParent());
    for (String name : List.of(outside.toString(), "../outside.csv", "link.csv", "up/new.csv")) {
      assertFails(all(name, ""), 1290);
      assertFails("SELECT 1 INTO OUTFILE '" + name + "'", 1290);
    }
    run("CREATE USER reader", "GRANT ALL ON d.* TO reader");
    try (Connection reader = server.connect("user=reader", "allowPublicKeyRetrieval=true")) {
      assertThat(Sql.errorOf(() -> Sql.run(reader, all("t.csv", "")))).isEqualTo(1045);
      assertThat(Sql.errorOf(() -> Sql.run(reader, "EXPLAIN " + all("t.csv", "")))).isEqualTo(1045);
      assertThat(Sql.errorOf(() -> Sql.run(reader, "SELECT 1 INTO OUTFILE 'new'"))).isEqualTo(1227);
    }
  }

  @Test
  void aJsonStringIsNoNumberUnlessColumnsSaysSo() throws IOException, SQLException {
    save(
        "t.jsonl",
        "{\"a\": \"12\", \"b\": \"true\", \"c\": 1.50}\n{\"a\": \"1e3\", \"b\": \"false\", \"c\": \"$2\"}\n");
    assertThat(query(all("t.jsonl", ""))).containsExactly("12|true|1.50", "1e3|false|$2");
    assertThat(query(all("t.jsonl", "COLUMNS (a INT, b BOOL)"))).containsExactly("12|1", "1000|0");
  }

  @Test
  void quotesSettleNoAmbiguityOfAGivenType() throws IOException, SQLException {
    save("t.csv", "day;n\n\"01/02/2024\";\"1.234\"\n");
    assertFails(all("t.csv", "COLUMNS (day DATE)"), 1210, "DATES DMY");
    assertFails(all("t.csv", "COLUMNS (n DECIMAL(9,3))"), 1210, "DECIMAL ','");
    assertThat(read("day,n\n\"01/02/2024\",1\n\"01/13/2024\",2\n", "COLUMNS (day DATE)"))
        .containsExactly("2024-01-02", "2024-01-13");
    assertThat(read("\"Sum, USD\",n\n\"1,234.50\",1\n2.25,2\n", ""))
        .containsExactly("1234.50|1", "2.25|2");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void doesNotWaitForAPipe() throws Exception {
    assertThat(new ProcessBuilder("mkfifo", files.resolve("pipe.csv").toString()).start().waitFor())
        .isZero();
    assertThat(query("SELECT LOAD_FILE('pipe.csv') IS NULL")).containsExactly("1");
    assertFails(all("pipe.csv", ""), 1024, "regular file");
  }
}
