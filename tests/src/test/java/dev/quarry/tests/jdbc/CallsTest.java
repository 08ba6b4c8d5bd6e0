package dev.quarry.tests.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Calls stored routines through both drivers. */
class CallsTest extends BothDrivers {
  private static final String REPORT =
      """
      CREATE PROCEDURE report(n INT, OUT half DECIMAL(6,2), INOUT label VARCHAR(9))
      BEGIN SELECT n; SELECT label UNION SELECT 'two'; SET half = n / 2, label = UPPER(label); END""";

  @ParameterizedTest
  @EnumSource
  void aCallableStatementGivesEachResultAndThenItsOutParameters(Through driver)
      throws SQLException {
    Connection connection = connect(driver);
    run(connection, REPORT);
    try (CallableStatement call = connection.prepareCall("{call report(?, ?, ?)}")) {
      call.registerOutParameter(2, Types.DECIMAL);
      call.registerOutParameter("label", Types.VARCHAR);
      for (int n : new int[] {5, 7}) {
        call.setInt("n", n);
        call.setString(3, "one");
        assertThat(call.execute()).isTrue();
        assertThat(rows(call.getResultSet())).containsExactly(Integer.toString(n));
        assertThat(call.getMoreResults()).isTrue();
        assertThat(rows(call.getResultSet())).containsExactly("one", "two");
        assertThat(call.getMoreResults()).isFalse();
        assertThat(call.getBigDecimal(2)).isEqualTo(BigDecimal.valueOf(n * 50L, 2));
        assertThat(call.getString("label")).isEqualTo("ONE");
      }
      assertThatThrownBy(() -> call.getInt(1)).isInstanceOf(SQLException.class);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFunctionGivesItsResultAsTheFirstParameter(Through driver) throws SQLException {
    Connection connection = connect(driver);
    run(
        connection,
        "CREATE FUNCTION shifted(day DATE, days INT) RETURNS DATE DETERMINISTIC RETURN day + INTERVAL days DAY");
    try (CallableStatement call = connection.prepareCall("{? = call shifted(?, ?)}")) {
      call.registerOutParameter(1, Types.DATE);
      call.setString(2, "2024-02-28");
      call.setInt(3, 2);
      call.execute();
      assertThat(call.getString(1)).isEqualTo("2024-03-01");
      call.setNull(3, Types.INTEGER);
      call.execute();
      assertThat(call.getDate(1)).isNull();
      assertThat(call.wasNull()).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void theMetadataListsParameters(Through driver) throws SQLException {
    Connection connection = connect(driver);
    run(connection, REPORT);
    List<String> found = new ArrayList<>();
    for (ResultSet column =
            connection.getMetaData().getProcedureColumns(DATABASE, null, "report", "%");
        column.next(); ) {
      found.add(
          column.getString("COLUMN_NAME")
              + " "
              + column.getInt("COLUMN_TYPE")
              + " "
              + JDBCType.valueOf(column.getInt("DATA_TYPE")));
    }
    assertThat(found).containsExactly("n 1 INTEGER", "half 4 DECIMAL", "label 2 VARCHAR");
  }

  @ParameterizedTest
  @EnumSource
  void aSignalKeepsItsStateAndNumber(Through driver) throws SQLException {
    Connection connection = connect(driver);
    run(
        connection,
        "CREATE PROCEDURE p() SIGNAL SQLSTATE '23999' SET MYSQL_ERRNO = 31001, MESSAGE_TEXT = 'no'");
    assertThatThrownBy(() -> run(connection, "CALL p()"))
        .hasMessage("no")
        .isInstanceOfSatisfying(
            SQLException.class,
            failure ->
                assertThat(describe(failure))
                    .isEqualTo("SQLIntegrityConstraintViolationException 23999 31001"));
  }

  @ParameterizedTest
  @EnumSource
  void aHandlerGoesOnAfterAQueryThatFailsPartway(Through driver) throws SQLException {
    Connection connection = connect(driver);
    run(
        connection,
        "CREATE TABLE t (n INT PRIMARY KEY)",
        "INSERT INTO t VALUES (1), (2), (3)",
        "CREATE FUNCTION picky(n INT) RETURNS INT BEGIN IF n = 3 THEN SIGNAL SQLSTATE '45000'; END IF; RETURN n; END",
        "CREATE PROCEDURE p() BEGIN DECLARE CONTINUE HANDLER FOR SQLEXCEPTION SELECT 'handled'; SELECT picky(n) FROM t; END");
    List<String> last = List.of();
    try (Statement statement = connection.createStatement()) {
      for (boolean more = statement.execute("CALL p()"); more; more = statement.getMoreResults()) {
        last = rows(statement.getResultSet());
      }
    }
    assertThat(last).containsExactly("handled");
  }

  @ParameterizedTest
  @EnumSource
  void anEndlessLoopStopsAtATimeout(Through driver) throws SQLException {
    Connection connection = connect(driver);
    run(connection, "CREATE PROCEDURE p() LOOP BEGIN END; END LOOP");
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.execute("CALL p()"))
          .isInstanceOf(SQLTimeoutException.class);
    }
    assertThat(query(connection, "SELECT 1")).containsExactly("1");
  }

  @Test
  void aCallThatTheServerPreparesSendsItsOutParametersAsAResult() throws SQLException {
    Connection connection =
        connect(Through.CONNECTOR_J, "useServerPrepStmts=true", "emulateUnsupportedPstmts=false");
    run(connection, REPORT);
    List<String> all = new ArrayList<>();
    try (PreparedStatement call = connection.prepareStatement("CALL report(?, ?, ?)")) {
      call.setInt(1, 3);
      call.setNull(2, Types.DECIMAL);
      call.setString(3, "one");
      for (boolean more = call.execute(); more; more = call.getMoreResults()) {
        all.addAll(rows(call.getResultSet()));
      }
    }
    assertThat(all).containsExactly("3", "one", "two", "1.50|ONE");
  }

  /** These answers are MySQL's. They rest on optimisations, which the SQL files switch off. */
  @ParameterizedTest
  @EnumSource
  void aFunctionIsCalledOnlyWhereItsValueIsNeeded(Through driver) throws SQLException {
    Connection connection = connect(driver);
    run(connection, "CREATE TABLE ticket (id INT PRIMARY KEY)");
    run(connection, "INSERT INTO ticket VALUES (1), (2), (3)");
    run(
        connection,
        """
    CREATE FUNCTION above_one(n INT) RETURNS INT DETERMINISTIC
    BEGIN IF n <= 1 THEN SIGNAL SQLSTATE '45000'; END IF; RETURN n; END""");
    run(connection, "CREATE VIEW checked AS SELECT id, above_one(id) AS sure FROM ticket");
    try (Statement statement = connection.createStatement()) {
      assertThat(rows(statement.executeQuery("SELECT SUM(id) FROM checked"))).containsExactly("6");
      assertThat(
              rows(
                  statement.executeQuery(
                      """
    SELECT IF(id = 1, 0, (SELECT id FROM ticket b WHERE b.id = above_one(a.id)))
    FROM ticket a ORDER BY id""")))
          .containsExactly("0", "2", "3");
    }
  }
}
