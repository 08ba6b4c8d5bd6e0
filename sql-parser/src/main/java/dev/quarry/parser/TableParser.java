package dev.quarry.parser;

import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.token.Lexer;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses the columns and options of one table definition, and adds them to its clauses. */
final class TableParser {
  private static final Set<String> ALGORITHMS = Set.of("DEFAULT", "INSTANT", "INPLACE", "COPY");
  private static final Set<String> LOCKS = Set.of("DEFAULT", "NONE", "SHARED", "EXCLUSIVE");

  final KeyParser keys;
  private final Parser parser;
  private final Tokens tokens;
  private final List<Alteration> clauses;

  TableParser(Parser parser, List<Alteration> clauses) {
    this.parser = parser;
    this.tokens = parser.tokens;
    this.clauses = clauses;
    keys = new KeyParser(parser, clauses);
  }

  Ddl createTable(TableName name, boolean temporary, boolean ifNotExists) {
    if (tokens.at("LIKE") || (tokens.at('(') && tokens.peek(1).is("LIKE"))) {
      boolean parenthesized = tokens.accept('(');
      tokens.advance();
      TableName model = tokens.tableName();
      tokens.require(!parenthesized || tokens.accept(')'));
      return new Ddl.CreateTable(name, temporary, ifNotExists, List.of(), model, null);
    }
    Lexer next = tokens.peek(1);
    if (tokens.at('(') && !next.is("SELECT") && !next.is("WITH") && !next.isSymbol('(')) {
      elements();
    }
    clauses.add(new Alteration.SetOptions(options(true), false));
    while (tokens.accept(',')) {
      int start = tokens.position();
      clauses.add(new Alteration.SetOptions(options(true), false));
      tokens.require(tokens.position() > start);
    }
    if (tokens.accept("PARTITION", "BY")) {
      clauses.add(new Alteration.Partitions(new PartitionParser(parser).by()));
    }
    Dml.Insert rows = null;
    if (!tokens.atStatementEnd()) {
      boolean ignore = tokens.accept("IGNORE");
      boolean replace = !ignore && tokens.accept("REPLACE");
      tokens.accept("AS");
      rows = new Dml.Insert(name, null, parser.queries.query(), ignore, replace);
    }
    return new Ddl.CreateTable(name, temporary, ifNotExists, List.copyOf(clauses), null, rows);
  }

  /** Columns and keys, in parentheses. */
  void elements() {
    tokens.expect('(');
    do {
      if (!keys.element()) {
        int before = clauses.size();
        Ddl.ColumnDefinition column = newColumn();
        clauses.add(before, new Alteration.AddColumn(column, null));
      }
    } while (tokens.accept(','));
    tokens.expect(')');
  }

  /**
   * Reads a column from its type on. Keys and checks that are written on it are added to the
   * clauses.
   */
  Ddl.ColumnDefinition column(String name) {
    boolean serial = tokens.accept("SERIAL");
    DataType type =
        serial
            ? new DataType(SqlType.UNSIGNED_BIGINT, null, null)
            : new TypeParser(tokens).columnType(name);
    Boolean nullable = null;
    Ddl.DefaultValue defaultValue = null;
    Expr onUpdate = null;
    Expr generation = null;
    boolean stored = false;
    boolean autoIncrement = false;
    boolean visible = true;
    String comment = "";
    String storage = "";
    String format = "";
    Set<Ddl.IndexKind> kinds = EnumSet.noneOf(Ddl.IndexKind.class);
    while (true) {
      if (serial || (tokens.accept("SERIAL", "DEFAULT") && tokens.accept("VALUE"))) {
        serial = false;
        nullable = false;
        autoIncrement = true;
        kinds.add(Ddl.IndexKind.UNIQUE);
      } else if (tokens.accept("NOT", "NULL")) {
        nullable = false;
      } else if (tokens.accept("NULL")) {
        nullable = true;
      } else if (tokens.accept("DEFAULT")) {
        defaultValue = defaultValue();
      } else if (tokens.accept("ON", "UPDATE")) {
        onUpdate = parser.operands.operand();
        tokens.require(isNow(onUpdate));
      } else if (tokens.accept("GENERATED", "ALWAYS") || tokens.at("AS")) {
        tokens.expect("AS");
        tokens.require(
            nullable == null
                && defaultValue == null
                && generation == null
                && kinds.isEmpty()
                && !autoIncrement);
        generation = keys.parenthesized();
        stored = !tokens.accept("VIRTUAL") && tokens.accept("STORED");
      } else if (tokens.accept("AUTO_INCREMENT")) {
        autoIncrement = true;
      } else if (tokens.accept("PRIMARY", "KEY") || tokens.accept("KEY")) {
        kinds.add(Ddl.IndexKind.PRIMARY);
      } else if (tokens.accept("UNIQUE", "KEY") || tokens.accept("UNIQUE")) {
        kinds.add(Ddl.IndexKind.UNIQUE);
      } else if (tokens.accept("COMMENT")) {
        comment = tokens.string();
      } else if (tokens.accept("COLLATE")) {
        type = type.withCollation(tokens.lowerCaseName());
      } else if (tokens.atAny("VISIBLE", "INVISIBLE")) {
        visible = tokens.nextWord().equals("VISIBLE");
      } else if (tokens.atAny("CONSTRAINT", "CHECK")) {
        keys.check(keys.constraintName(), name);
      } else if (tokens.accept("SRID")) {
        long srid = tokens.integer();
        if (type.type().shape() == null) {
          throw new SqlException(ErrorCode.WRONG_USAGE, "SRID", "non-geometry column");
        }
        type = new DataType(type.type().withSrid(srid), null, null);
      } else if (tokens.at("STORAGE")) {
        storage = hint("DISK", "MEMORY");
      } else if (tokens.at("COLUMN_FORMAT")) {
        format = hint("FIXED", "DYNAMIC");
      } else {
        tokens.refuse(tokens.word(), "ENGINE_ATTRIBUTE", "SECONDARY_ENGINE_ATTRIBUTE");
        break;
      }
    }
    kinds.forEach(kind -> keys.addIndex(kind, null, List.of(name)));
    return new Ddl.ColumnDefinition(
        name,
        type,
        nullable,
        defaultValue,
        autoIncrement,
        comment,
        onUpdate,
        generation,
        stored,
        visible,
        storage + format);
  }

  /** An attribute of a column that only MySQL Cluster heeds, as SHOW CREATE TABLE prints it. */
  private String hint(String... values) {
    String name = tokens.nextWord();
    if (tokens.accept("DEFAULT")) {
      return "";
    }
    tokens.require(tokens.atAny(values));
    return " /*!50606 " + name + " " + tokens.nextWord() + " */";
  }

  /** A column that is being added. MySQL 8.4 makes no foreign key of a REFERENCES clause on it. */
  Ddl.ColumnDefinition newColumn() {
    Ddl.ColumnDefinition column = column(tokens.name());
    if (tokens.at("REFERENCES")) {
      keys.references(null, List.of(column.name()));
    }
    return column;
  }

  private static boolean isNow(Expr value) {
    return value instanceof Expr.Operation call && call.name().equals("now");
  }

  boolean acceptAlgorithmOrLock() {
    boolean algorithm = tokens.at("ALGORITHM");
    if (!tokens.acceptAny("ALGORITHM", "LOCK")) {
      return false;
    }
    tokens.accept('=');
    String name = tokens.anyName().toUpperCase(Locale.ROOT);
    if (!(algorithm ? ALGORITHMS : LOCKS).contains(name)) {
      throw new SqlException(
          algorithm ? ErrorCode.UNKNOWN_ALTER_ALGORITHM : ErrorCode.UNKNOWN_ALTER_LOCK, name);
    }
    if (algorithm) {
      clauses.add(new Alteration.Algorithm(name));
    }
    return true;
  }

  Ddl.DefaultValue defaultValue() {
    if (tokens.at('(')) {
      return new Ddl.DefaultValue(keys.parenthesized(), true);
    }
    boolean negative = tokens.at('-');
    tokens.acceptAny("-", "+");
    Expr value = parser.operands.operand();
    tokens.require(value instanceof Expr.Literal || (!negative && isNow(value)));
    return new Ddl.DefaultValue(negative ? new Expr.Operation("negate", value) : value, false);
  }

  /** The options of a table, or those few that a database has. */
  Ddl.TableOptions options(boolean ofTable) {
    return new OptionParser(tokens).options(ofTable);
  }
}
