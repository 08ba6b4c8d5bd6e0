package dev.quarry.parser;

import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the columns, keys and options of one table definition. */
final class TableParser {
  /** Options about physical storage, which cannot change an answer. */
  private static final Set<String> STORAGE_OPTIONS =
      Set.of(
          """
          AVG_ROW_LENGTH CHECKSUM COMPRESSION DELAY_KEY_WRITE ENGINE KEY_BLOCK_SIZE MAX_ROWS
          MIN_ROWS PACK_KEYS ROW_FORMAT STATS_AUTO_RECALC STATS_PERSISTENT STATS_SAMPLE_PAGES
          """
              .split("\\s+"));

  private final Parser parser;
  private final Tokens tokens;
  private final List<Ddl.ColumnDefinition> columns = new ArrayList<>();
  private final List<Ddl.IndexDefinition> indexes = new ArrayList<>();

  TableParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  Ddl createTable(TableName name, boolean ifNotExists) {
    if (tokens.accept('(')) {
      refuseCopy();
      do {
        element();
      } while (tokens.accept(','));
      tokens.expect(')');
    }
    Ddl.TableOptions options = options(true);
    refuseCopy();
    tokens.refuse("PARTITION BY", "PARTITION");
    tokens.require(!columns.isEmpty());
    return new Ddl.CreateTable(
        name, ifNotExists, List.copyOf(columns), List.copyOf(indexes), options);
  }

  private void refuseCopy() {
    tokens.refuse("CREATE TABLE ... LIKE", "LIKE");
    tokens.refuse("CREATE TABLE ... SELECT", "AS", "SELECT", "WITH", "(", "IGNORE", "REPLACE");
  }

  private void element() {
    boolean constraint = tokens.accept("CONSTRAINT");
    String name = constraint && tokens.atName() ? tokens.name() : null;
    tokens.refuse("foreign keys", "FOREIGN");
    tokens.refuse(tokens.word(), "CHECK", "FULLTEXT", "SPATIAL");
    Ddl.IndexKind kind;
    if (tokens.accept("PRIMARY")) {
      tokens.expect("KEY");
      kind = Ddl.IndexKind.PRIMARY;
    } else if (tokens.accept("UNIQUE")) {
      tokens.acceptAny("KEY", "INDEX");
      kind = Ddl.IndexKind.UNIQUE;
    } else {
      tokens.require(!constraint);
      if (!tokens.acceptAny("KEY", "INDEX")) {
        columns.add(column());
        return;
      }
      kind = Ddl.IndexKind.PLAIN;
    }
    if (tokens.atName()) {
      name = tokens.name();
    }
    skipIndexOptions();
    indexes.add(index(kind, kind == Ddl.IndexKind.PRIMARY ? null : name));
  }

  /** Reads an index from its list of columns on. */
  Ddl.IndexDefinition index(Ddl.IndexKind kind, @Nullable String name) {
    List<Ddl.IndexPart> parts = tokens.parenthesizedList(this::indexPart);
    skipIndexOptions();
    return new Ddl.IndexDefinition(kind, name, parts);
  }

  private Ddl.IndexPart indexPart() {
    tokens.refuse("indexes on expressions", "(");
    String column = tokens.name();
    tokens.refuse("indexes on prefixes", "(");
    return new Ddl.IndexPart(column, parser.queries.descending());
  }

  void skipIndexOptions() {
    while (tokens.accept("USING")) {
      tokens.require(tokens.acceptAny("BTREE", "HASH"));
    }
    tokens.accept("VISIBLE");
    tokens.refuse(tokens.word() + " on an index", "INVISIBLE", "COMMENT", "KEY_BLOCK_SIZE");
  }

  private Ddl.ColumnDefinition column() {
    String name = tokens.name();
    DataType type = new TypeParser(tokens).columnType(name);
    Boolean nullable = null;
    Expr defaultValue = null;
    String defaultText = null;
    boolean autoIncrement = false;
    String comment = "";
    while (true) {
      if (tokens.accept("NOT", "NULL")) {
        nullable = false;
      } else if (tokens.accept("NULL")) {
        nullable = true;
      } else if (tokens.accept("DEFAULT")) {
        int start = tokens.position();
        defaultValue = defaultValue();
        defaultText = tokens.textFrom(start);
      } else if (tokens.accept("AUTO_INCREMENT")) {
        autoIncrement = true;
      } else if (tokens.accept("PRIMARY", "KEY") || tokens.accept("KEY")) {
        addKeyOn(name, Ddl.IndexKind.PRIMARY);
      } else if (tokens.accept("UNIQUE", "KEY") || tokens.accept("UNIQUE")) {
        addKeyOn(name, Ddl.IndexKind.UNIQUE);
      } else if (tokens.accept("COMMENT")) {
        comment = tokens.string();
      } else if (tokens.accept("COLLATE")) {
        type = new DataType(type.type(), type.characterSet(), tokens.lowerCaseName());
      } else if (!tokens.accept("VISIBLE")) {
        break;
      }
    }
    tokens.refuse("generated columns", "GENERATED", "AS");
    tokens.refuse("ON UPDATE", "ON");
    tokens.refuse("CHECK", "CHECK", "CONSTRAINT");
    tokens.refuse(tokens.word(), "REFERENCES", "INVISIBLE", "SERIAL", "COLUMN_FORMAT", "STORAGE");
    return new Ddl.ColumnDefinition(
        name, type, nullable, defaultValue, defaultText, autoIncrement, comment);
  }

  private void addKeyOn(String column, Ddl.IndexKind kind) {
    indexes.add(new Ddl.IndexDefinition(kind, null, List.of(new Ddl.IndexPart(column, false))));
  }

  private Expr defaultValue() {
    if (tokens.at('(')) {
      return parser.operands.operand();
    }
    boolean negative = tokens.at('-');
    tokens.acceptAny("-", "+");
    Expr value = parser.operands.operand();
    tokens.require(
        value instanceof Expr.Literal
            || (!negative && value instanceof Expr.Operation call && call.name().equals("now")));
    return negative ? new Expr.Operation("negate", value) : value;
  }

  /** The options of a table, or those few that a database has. */
  Ddl.TableOptions options(boolean ofTable) {
    String characterSet = null;
    String collation = null;
    long autoIncrement = 1;
    String comment = "";
    do {
      boolean saidDefault = tokens.accept("DEFAULT");
      tokens.refuse(tokens.word(), "ENCRYPTION", "TABLESPACE", "DATA", "INDEX", "UNION");
      if (TypeParser.acceptCharacterSet(tokens)) {
        characterSet = optionValue().lowerCaseName();
      } else if (tokens.accept("COLLATE")) {
        collation = optionValue().lowerCaseName();
      } else if (saidDefault) {
        throw tokens.error();
      } else if (ofTable && tokens.accept("AUTO_INCREMENT")) {
        autoIncrement = Math.max(1, optionValue().integer());
      } else if (ofTable && tokens.accept("COMMENT")) {
        comment = optionValue().string();
      } else if (ofTable && STORAGE_OPTIONS.contains(tokens.word())) {
        tokens.advance();
        optionValue().require(!tokens.atStatementEnd());
        tokens.advance();
      } else {
        break;
      }
      tokens.accept(',');
    } while (!tokens.atStatementEnd());
    return new Ddl.TableOptions(characterSet, collation, autoIncrement, comment);
  }

  /** Skips the equals sign that may stand before an option's value. */
  private Tokens optionValue() {
    tokens.accept('=');
    return tokens;
  }
}
