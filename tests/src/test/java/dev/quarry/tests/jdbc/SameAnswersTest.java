package dev.quarry.tests.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Asks both drivers the same questions about every type, and wants the same answers. */
class SameAnswersTest extends BothDrivers {
  private static final List<Class<?>> NUMBERS =
      List.of(
          Boolean.class, Integer.class, Long.class, Double.class, Float.class, BigDecimal.class);
  private static final List<Class<?>> DAYS =
      List.of(LocalDate.class, Date.class, Timestamp.class, LocalDateTime.class);
  private static final List<Class<?>> MOMENTS =
      List.of(
          LocalDate.class,
          Date.class,
          Timestamp.class,
          LocalDateTime.class,
          LocalTime.class,
          Time.class,
          OffsetDateTime.class);

  /** A type, the classes besides Object and String that it is read as, and some of its values. */
  private record Sample(String type, List<Class<?>> classes, String... values) {}

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("bit", NUMBERS, "0", "1"),
          new Sample(
              "bit(9)", List.of(Integer.class, Long.class, Boolean.class, byte[].class), "257"),
          new Sample("boolean", NUMBERS, "0", "1", "5", "-1", "-2"),
          new Sample("tinyint", List.of(Byte.class, Short.class), "-128"),
          new Sample("tinyint unsigned", List.of(Byte.class, Short.class), "255"),
          new Sample("smallint unsigned", List.of(Short.class), "65535"),
          new Sample("mediumint", NUMBERS, "-8388608"),
          new Sample("mediumint unsigned", NUMBERS, "16777215"),
          new Sample("int", NUMBERS, "-2147483648", "0"),
          new Sample("int unsigned", NUMBERS, "4294967295"),
          new Sample("int(5) zerofill", NUMBERS, "42"),
          new Sample("bigint", NUMBERS, "-9223372036854775808"),
          new Sample("bigint unsigned", NUMBERS, "18446744073709551615", "7"),
          new Sample("decimal(7,2)", NUMBERS, "1.50", "-2.75", "0"),
          new Sample(
              "decimal(40,10) unsigned",
              NUMBERS,
              "123456789012345678901234567890.5",
              "0.0000000001"),
          new Sample("float", NUMBERS, "1.1", "3", "1234567.9", "1e20"),
          new Sample("float(7,3)", NUMBERS, "1.5"),
          new Sample("double", NUMBERS, "0.1", "3", "1e300", "-1e-7", "123456789"),
          new Sample("date", DAYS, "'2024-02-29'", "'1000-01-01'", "'0000-00-00'"),
          new Sample("datetime", MOMENTS, "'2024-02-29 13:14:15'", "'0000-00-00 00:00:00'"),
          new Sample("datetime(3)", MOMENTS, "'2024-02-29 13:14:15.120'", "'2024-02-29 13:14:15'"),
          new Sample("timestamp(6)", MOMENTS, "'2024-02-29 13:14:15.000007'"),
          new Sample(
              "time",
              List.of(LocalTime.class, Time.class, Duration.class),
              "'13:14:15'",
              "'-100:00:01'"),
          new Sample(
              "time(3)",
              List.of(LocalTime.class, Time.class, Duration.class, Timestamp.class),
              "'13:14:15.250'"),
          new Sample("year", List.of(Integer.class, Short.class, LocalDate.class), "2024"),
          new Sample("char(3)", List.of(byte[].class), "'é😀'"),
          new Sample("varchar(30)", NUMBERS, "'12'", "'1.5'", "'1e3'", "'abc'", "''"),
          new Sample("varchar(5) binary", List.of(Boolean.class), "'true'", "'N'"),
          new Sample("varchar(31)", DAYS, "'2024-02-29'", "'2024-02-29 13:14:15'", "'abc'"),
          new Sample("varchar(5) charset latin1", List.of(byte[].class), "'é'"),
          new Sample("binary(3)", List.of(byte[].class), "'ab'"),
          new Sample("varbinary(4)", List.of(byte[].class, Integer.class), "'12'"),
          new Sample("tinytext", List.of(), "'a'"),
          new Sample("text", List.of(), "'a'"),
          new Sample("mediumtext", List.of(), "'a'"),
          new Sample("longtext", List.of(), "'a'"),
          new Sample("tinyblob", List.of(), "'a'"),
          new Sample("blob", List.of(), "'a'"),
          new Sample("mediumblob", List.of(), "'a'"),
          new Sample("longblob", List.of(), "'a'"),
          new Sample("enum('a','bcd')", List.of(byte[].class), "'bcd'"),
          new Sample("set('a','bc')", List.of(), "'a,bc'"),
          new Sample("json", List.of(byte[].class), "'{\"é\": [1, null]}'"),
          new Sample("point", List.of()));

  private interface Questions {
    void ask(Connection connection, List<String> answers) throws Exception;
  }

  private void assertSameAnswers(Questions questions) throws Exception {
    List<String> ours = new ArrayList<>();
    List<String> theirs = new ArrayList<>();
    questions.ask(connect(Through.EMBEDDED), ours);
    questions.ask(connect(Through.CONNECTOR_J), theirs);
    assertThat(ours).isNotEmpty().hasSameSizeAs(theirs);
    assertThat(
            IntStream.range(0, ours.size())
                .filter(i -> !ours.get(i).equals(theirs.get(i)))
                .mapToObj(i -> "\n" + ours.get(i) + "\n" + theirs.get(i)))
        .as("ours, then Connector/J's")
        .isEmpty();
  }

  private static String show(Callable<Object> question) {
    try {
      Object value = question.call();
      return value == null
          ? "null"
          : value.getClass().getSimpleName()
              + " "
              + (value instanceof byte[] bytes
                  ? HexFormat.of().formatHex(bytes)
                  : value instanceof Time time ? time.getTime() : value);
    } catch (SQLException e) {
      return describe(e);
    } catch (Exception e) {
      return (e instanceof InvocationTargetException ? e.getCause() : e).getClass().getSimpleName();
    }
  }

  private static void describeColumns(ResultSetMetaData columns, String name, List<String> answers)
      throws SQLException {
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      int column = i;
      for (Method method : ResultSetMetaData.class.getDeclaredMethods()) {
        if (method.getParameterCount() == 1) {
          answers.add(
              name
                  + " "
                  + i
                  + " "
                  + method.getName()
                  + ": "
                  + show(() -> method.invoke(columns, column)));
        }
      }
    }
  }

  @Test
  void everyTypeIsReadAndDescribedAlike() throws Exception {
    Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
    assertSameAnswers(
        (connection, answers) -> {
          run(connection, "SET sql_mode = ''");
          for (Sample sample : SAMPLES) {
            run(
                connection,
                "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v " + sample.type + ")");
            run(connection, "INSERT INTO t (v) VALUES (NULL)");
            for (String value : sample.values) {
              run(connection, "INSERT INTO t (v) VALUES (" + value + ")");
            }
            ResultSet rows =
                connection.createStatement().executeQuery("SELECT v AS w FROM t x ORDER BY id");
            describeColumns(rows.getMetaData(), sample.type, answers);
            while (rows.next()) {
              String place = sample.type + " row " + rows.getRow() + " ";
              answers.add(place + show(() -> rows.getObject("W")) + " " + rows.wasNull());
              answers.add(place + show(() -> rows.getString(1)));
              for (Class<?> type : rows.getRow() == 1 ? List.<Class<?>>of() : sample.classes) {
                answers.add(
                    place + type.getSimpleName() + ": " + show(() -> rows.getObject(1, type)));
              }
              if (sample.classes == MOMENTS) {
                answers.add(place + show(() -> rows.getTimestamp(1, tokyo)));
              }
            }
            answers.addAll(rows(connection.getMetaData().getColumns(DATABASE, null, "t", "%")));
            run(connection, "DROP TABLE t");
          }
        });
  }

  @Test
  void computedColumnsAreDescribedAlike() throws Exception {
    assertSameAnswers(
        (connection, answers) -> {
          run(connection, "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY)");
          String sql =
              "SELECT id, NULL, 1, 1.5, 'ab', x'00', NOW(), SUM(id), COUNT(*), AVG(id) FROM t GROUP BY id";
          describeColumns(
              connection.prepareStatement(sql).executeQuery().getMetaData(), "computed", answers);
        });
  }

  @Test
  void parametersAreStoredAlike() throws Exception {
    Timestamp moment = Timestamp.valueOf("2024-02-29 23:59:59.1234567");
    Object[][] cases = {
      {"bit", true},
      {"boolean", false},
      {"tinyint", (byte) -3},
      {"tinyint", 300},
      {"int", "12"},
      {"int", "x"},
      {"bigint unsigned", new BigInteger("18446744073709551615")},
      {"decimal(9,3)", new BigDecimal("1.2345")},
      {"decimal(9,3)", new BigDecimal("1E+3")},
      {"decimal(20,10)", 0.1f},
      {"float", 1.1f},
      {"double", 0.1},
      {"varchar(9)", "it's \\ 😀"},
      {"varchar(2)", "long"},
      {"varchar(9)", 12L},
      {"blob", new byte[] {0, -1, '\''}},
      {"json", "{\"a\": 1}"},
      {"json", "{"},
      {"enum('a','b')", "b"},
      {"enum('a','b')", "c"},
      {"date", LocalDate.of(2024, 2, 29)},
      {"date", Date.valueOf("1500-03-01")},
      {"time(3)", LocalTime.of(1, 2, 3, 450_000_000)},
      {"time", Time.valueOf("01:02:03")},
      {"time", Duration.ofHours(-100)},
      {"datetime(6)", moment},
      {"datetime", moment.toLocalDateTime().withNano(600_000_000)},
      {"timestamp(6)", moment.toInstant()},
      {"datetime(6)", OffsetDateTime.parse("2024-01-01T00:00:00+05:30")},
      {"int", null},
      {"int", 2.7, Types.INTEGER},
      {"varchar(9)", true, Types.VARCHAR},
      {"int", "true", Types.BOOLEAN},
      {"datetime", moment, Types.DATE},
    };
    assertSameAnswers(
        (connection, answers) -> {
          for (Object[] sample : cases) {
            run(connection, "CREATE TABLE t (v " + sample[0] + ")");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
            String outcome =
                show(
                    () -> {
                      if (sample.length == 2) {
                        insert.setObject(1, sample[1]);
                      } else {
                        insert.setObject(1, sample[1], (int) sample[2]);
                      }
                      return insert.executeUpdate();
                    });
            answers.add(
                sample[0]
                    + " "
                    + outcome
                    + " "
                    + query(connection, "SELECT CONCAT(v), HEX(v) FROM t"));
            run(connection, "DROP TABLE t");
          }
        });
  }

  @Test
  void schemasAreListedAlike() throws Exception {
    assertSameAnswers(
        (connection, answers) -> {
          run(
              connection,
              "CREATE TABLE a_b (x INT, y VARCHAR(9) DEFAULT 'd' COMMENT 'note', z INT AS (x + 1), PRIMARY KEY (y, x), UNIQUE KEY u (z, y DESC)) COMMENT 'table'",
              "CREATE TABLE axb (p INT, q VARCHAR(9), changed TIMESTAMP DEFAULT NOW() ON UPDATE NOW(), CONSTRAINT fk FOREIGN KEY (q, p) REFERENCES a_b (y, x) ON DELETE CASCADE)",
              "CREATE TABLE chain (id INT PRIMARY KEY, up INT, FOREIGN KEY (up) REFERENCES chain (id) ON UPDATE SET NULL)",
              "CREATE VIEW w AS SELECT x FROM a_b");
          DatabaseMetaData about = connection.getMetaData();
          for (ResultSet listing :
              List.of(
                  about.getTables(DATABASE, null, "%", null),
                  about.getTables(DATABASE, null, "a\\_b", new String[] {"TABLE"}),
                  about.getTables(DATABASE, null, null, new String[] {"VIEW"}),
                  about.getTableTypes(),
                  about.getSchemas(),
                  about.getColumns(DATABASE, null, "a_b", null),
                  about.getPrimaryKeys(DATABASE, null, "a_b"),
                  about.getIndexInfo(DATABASE, null, "a_b", false, false),
                  about.getImportedKeys(DATABASE, null, "axb"),
                  // These two of Connector/J repeat the columns of a key that has several.
                  about.getExportedKeys(DATABASE, null, "chain"),
                  about.getCrossReference(DATABASE, null, "chain", DATABASE, null, "chain"),
                  about.getBestRowIdentifier(DATABASE, null, "a_b", 0, true),
                  about.getVersionColumns(DATABASE, null, "axb"),
                  about.getProcedures(DATABASE, null, "%"),
                  about.getFunctions(DATABASE, null, "%"),
                  about.getProcedureColumns(DATABASE, null, "%", "%"),
                  about.getTablePrivileges(DATABASE, null, "%"),
                  about.getColumnPrivileges(DATABASE, null, "a_b", "%"),
                  about.getUDTs(DATABASE, null, "%", null))) {
            StringJoiner labels = new StringJoiner(" ");
            for (int i = 1; i <= listing.getMetaData().getColumnCount(); i++) {
              labels.add(listing.getMetaData().getColumnLabel(i));
            }
            answers.add(labels + " " + rows(listing));
          }
          answers.add(
              about.getDatabaseProductName()
                  + about.getDatabaseMajorVersion()
                  + about.getDatabaseMinorVersion()
                  + about.getIdentifierQuoteString()
                  + about.storesMixedCaseIdentifiers());
          answers.add(
              rows(about.getCatalogs()).contains(DATABASE)
                  + " "
                  + rows(about.getTypeInfo()).stream()
                      .anyMatch(type -> type.startsWith("BIGINT UNSIGNED|-5|20|")));
        });
  }
}
