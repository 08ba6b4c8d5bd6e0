package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  private static Statement parse(String sql) {
    return Parser.parse(sql, ParserOptions.DEFAULT);
  }

  private static void assertFails(String sql, ErrorCode code) {
    assertThatThrownBy(() -> parse(sql), "%s", sql)
        .isInstanceOfSatisfying(
            SqlException.class, error -> assertThat(error.code()).isEqualTo(code));
  }

  /** Writes operators as calls, so that their nesting shows. */
  private static String show(Expr expression) {
    if (expression instanceof Expr.Operation operation) {
      return operation.arguments().stream()
          .map(ParserTest::show)
          .collect(Collectors.joining(" ", operation.name() + "(", ")"));
    }
    return expression instanceof Expr.Literal literal ? literal.text() : expression.toString();
  }

  private static String show(String sql, ParserOptions options) {
    return show(Parser.parseExpression(sql, options));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          1 + 2 * 3 - 4 => -(+(1 *(2 3)) 4)
          a OR b AND c OR d => or(a and(b c) d)
          NOT a = b => not(=(a b))
          !a = b => =(not(a) b)
          a = b IS NOT NULL => not(isnull(=(a b)))
          a = b LIKE c => =(a like(b c))
          -a DIV 2 MOD 3 => %(div(negate(a) 2) 3)
          a || b => or(a b)
          1--1 => -(1 negate(1))
          1 /*!50100 + 2 */ /*!90000 + 3 */ /*+ hint */ -- rest => +(1 2)
          'it''s' ' \\'so\\%' => it's 'so\\%
          x'4142' => AB
          0b1000001 => A
          1e3 + 1ea + .5 + t.1e3 => +(+(+(1e3 1ea) .5) t.1e3)
          `a``b`.select => a`b.select
          TRIM(LEADING 'x' FROM a) => ltrim(a x)
          SUBSTRING(a FROM 1 FOR 2) => substring(a 1 2)
          POSITION('x' IN a) => locate(x a)
          CURRENT_TIMESTAMP => now()
          """)
  void readsExpressionsAsMySqlDoes(String sql, String expected) {
    assertThat(show(sql, ParserOptions.DEFAULT)).isEqualTo(expected);
  }

  @Test
  void followsTheSqlMode() {
    ParserOptions options = ParserOptions.of(SqlMode.parse("ANSI,NO_BACKSLASH_ESCAPES"));
    assertThat(show("\"a\" || 'b\\' * 2", options)).isEqualTo("*(concat(a b\\) 2)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT a FROM WHERE b => WHERE b
          SELECT select => select
          SELECT 'open => 'open
          SELECT 1 /* open => /* open
          SELECT ? => ?
          SELECT 1; SELECT 2 => SELECT 2
          SELECT 1 ORDER BY 1 UNION SELECT 2 => UNION SELECT 2
          SELECT 1 FROM a LEFT JOIN b WHERE c => WHERE c
          CREATE TABLE t (a WORD) => WORD)
          """)
  void pointsAtASyntaxError(String sql, String near) {
    assertThatThrownBy(() -> parse(sql)).hasMessageEndingWith("near '" + near + "' at line 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"GRANT r /*! s", "REVOKE r /*! s /* t", "GRANT r /*! 's", "DO 1 /*! + 2"})
  void refusesAVersionedCommentThatNeverCloses(String sql) {
    assertFails(sql, ErrorCode.PARSE_ERROR);
  }

  @Test
  void countsLines() {
    assertThatThrownBy(() -> parse("SELECT 1,\n2,\n")).hasMessageEndingWith("near '' at line 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE t EXCHANGE PARTITION p WITH TABLE u",
        "SELECT SUM(a) OVER (GROUPS 1 PRECEDING) FROM t",
        "SELECT LAG(a) IGNORE NULLS OVER () FROM t",
        "CREATE TABLE t (a INT) PARTITION BY RANGE (a) SUBPARTITION BY HASH (a)",
        "CREATE TABLE t (a INT) TABLESPACE s",
        "ALTER TABLE t DISCARD TABLESPACE",
        "COMMIT RELEASE"
      })
  void refusesWhatIsNotCarriedOut(String sql) {
    assertFails(sql, ErrorCode.NOT_SUPPORTED_YET);
  }

  @Test
  void limitsNestingButNotLength() {
    int deep = 100_000;
    assertFails("SELECT " + "(".repeat(deep) + "1" + ")".repeat(deep), ErrorCode.NESTING_TOO_DEEP);
    assertFails("SELECT 1" + "+1".repeat(deep), ErrorCode.NESTING_TOO_DEEP);
    assertFails("SELECT " + "NOT ".repeat(deep) + "1", ErrorCode.NESTING_TOO_DEEP);
    assertFails("SELECT 1 FROM " + "(".repeat(deep), ErrorCode.NESTING_TOO_DEEP);
    assertFails("(".repeat(deep), ErrorCode.NESTING_TOO_DEEP);
    Expr chain = Parser.parseExpression("a = 1" + " OR a = 1".repeat(deep), ParserOptions.DEFAULT);
    assertThat(((Expr.Operation) chain).arguments()).hasSize(deep + 1);
    Statement union = parse("SELECT 1" + " UNION ALL SELECT 1".repeat(deep));
    assertThat(((Query.SetOperation) union).operands()).hasSize(deep + 1);
  }

  @Test
  void stepsThroughSeveralStatements() {
    byte[] sql = "BEGIN; SELECT ';' ;\n-- done".getBytes(UTF_8);
    List<Statement> statements = new ArrayList<>();
    for (int at = 0; at < sql.length; ) {
      ParsedStatement parsed = Parser.parseNext(sql, at, sql.length, ParserOptions.DEFAULT);
      statements.add(parsed.statement());
      at = parsed.next();
    }
    assertThat(statements)
        .hasExactlyElementsOfTypes(Control.Begin.class, Query.Select.class, Control.Empty.class);
    assertFails(" ; ", ErrorCode.EMPTY_QUERY);
  }

  @Test
  void keepsBytesThatAreNotText() {
    byte[] sql = "SELECT _binary '?'".getBytes(UTF_8);
    sql[sql.length - 2] = (byte) 0xff;
    Query.Select select =
        (Query.Select) Parser.parseOnly(sql, 0, sql.length, ParserOptions.DEFAULT).statement();
    Expr.Literal literal = (Expr.Literal) ((Query.Value) select.items().get(0)).expression();
    assertThat(literal.value()).containsExactly(0xff);
  }

  @Test
  void bindsIntersectTighterAndOrdersTheWhole() {
    Query.Ordered ordered =
        (Query.Ordered) parse("(SELECT 1) UNION SELECT 2 INTERSECT SELECT 3 LIMIT 1");
    Query.SetOperation union = (Query.SetOperation) ordered.query();
    assertThat(union.operands())
        .hasExactlyElementsOfTypes(Query.Select.class, Query.SetOperation.class);
  }

  @Test
  void tellsQueriesInParenthesesFromOtherThings() {
    assertThat(Parser.parseExpression("a IN ((SELECT 1) UNION (SELECT 2))", ParserOptions.DEFAULT))
        .isInstanceOf(Expr.Quantified.class);
    assertThat(Parser.parseExpression("a IN ((SELECT 1), 2)", ParserOptions.DEFAULT))
        .isInstanceOf(Expr.InList.class);
    assertThat(((Query.Select) parse("SELECT 1 FROM ((SELECT 1) UNION (SELECT 2)) d")).from())
        .isInstanceOf(TableReference.Derived.class);
    assertThat(((Query.Select) parse("SELECT 1 FROM ((SELECT 1) d JOIN t)")).from())
        .isInstanceOf(TableReference.Joined.class);
  }

  @Test
  void readsATableDefinition() {
    Ddl.CreateTable table =
        (Ddl.CreateTable)
            parse(
                """
                CREATE TABLE t (id INTEGER NOT NULL AUTO_INCREMENT, price DECIMAL(8, 2) DEFAULT '0' NOT NULL,
                  code CHAR(3) UNIQUE, PRIMARY KEY (id), KEY by_price (price DESC)
                ) /*! ENGINE = innodb */ DEFAULT CHARSET=utf8mb4 AUTO_INCREMENT=7
                """);
    Ddl.ColumnDefinition price = ((Alteration.AddColumn) table.elements().get(1)).column();
    assertThat(price.type().type()).isEqualTo(SqlType.decimal(8, 2));
    assertThat(((Expr.Literal) requireNonNull(price.defaultValue()).value()).text()).isEqualTo("0");
    assertThat(price.nullable()).isFalse();
    assertThat(table.elements())
        .filteredOn(Alteration.AddIndex.class::isInstance)
        .extracting(add -> ((Alteration.AddIndex) add).index().kind())
        .containsExactly(Ddl.IndexKind.UNIQUE, Ddl.IndexKind.PRIMARY, Ddl.IndexKind.PLAIN);
    assertThat(table.elements())
        .endsWith(
            new Alteration.SetOptions(
                new Ddl.TableOptions("utf8mb4", null, 7L, null, null, Map.of()), false));
  }

  @Test
  void readsTheFormatOfAFile() {
    Dml.LoadData load =
        (Dml.LoadData)
            parse(
                "LOAD DATA LOCAL INFILE 'f' INTO TABLE t FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"' IGNORE 1 LINES (a, b)");
    assertThat(load.format())
        .isEqualTo(new Dml.FileFormat(",", "\"", true, "\\", "", "\n", 1, null));
    assertThat(load.columns()).hasSize(2);
  }

  @Test
  void readsSettings() {
    assertThat(
            ((Control.SetVariables)
                    parse(
                        "SET NAMES utf8mb4, GLOBAL a = DEFAULT, b = DEFAULT, @@session.C = DEFAULT"))
                .settings())
        .containsExactly(
            new Control.NamesSetting("utf8mb4", null),
            new Control.SystemSetting(VariableScope.GLOBAL, "a", null),
            new Control.SystemSetting(VariableScope.GLOBAL, "b", null),
            new Control.SystemSetting(VariableScope.SESSION, "c", null));
    assertThat(parse("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY"))
        .isEqualTo(new Control.SetTransaction(VariableScope.SESSION, "READ-COMMITTED", true));
  }
}
