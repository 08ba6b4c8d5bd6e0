package dev.quarry.parser;

import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses the indexes and constraints of a table definition, and adds them to its clauses. */
final class KeyParser {
  private final Parser parser;
  private final Tokens tokens;
  private final List<Alteration> clauses;

  KeyParser(Parser parser, List<Alteration> clauses) {
    this.parser = parser;
    this.tokens = parser.tokens;
    this.clauses = clauses;
  }

  /** Returns false, with nothing consumed, if neither an index nor a constraint comes next. */
  boolean element() {
    boolean constraint = tokens.at("CONSTRAINT");
    String name = constraintName();

    if (tokens.at("CHECK")) {
      check(name, null);
    } else if (tokens.accept("FOREIGN", "KEY")) {
      foreignKey(name);
    } else if (tokens.accept("PRIMARY", "KEY")) {
      namedIndex(Ddl.IndexKind.PRIMARY, null);
    } else if (tokens.accept("UNIQUE")) {
      tokens.acceptAny("KEY", "INDEX");
      namedIndex(Ddl.IndexKind.UNIQUE, name);
    } else if (!constraint && tokens.accept("SPATIAL")) {
      tokens.acceptAny("KEY", "INDEX");
      index(Ddl.IndexKind.SPATIAL, tokens.atName() ? tokens.name() : null, "");
    } else if (!constraint && tokens.accept("FULLTEXT")) {
      tokens.acceptAny("KEY", "INDEX");
      index(Ddl.IndexKind.FULL_TEXT, tokens.atName() ? tokens.name() : null, "");
    } else {
      tokens.require(!constraint);
      if (!tokens.acceptAny("KEY", "INDEX")) {
        return false;
      }
      namedIndex(Ddl.IndexKind.PLAIN, null);
    }
    return true;
  }

  @Nullable String constraintName() {
    return tokens.accept("CONSTRAINT") && tokens.atName() ? tokens.name() : null;
  }

  void check(@Nullable String name, @Nullable String column) {
    tokens.expect("CHECK");
    Expr condition = parenthesized();
    boolean enforced = !tokens.accept("NOT", "ENFORCED");
    if (enforced) {
      tokens.accept("ENFORCED");
    }
    clauses.add(new Alteration.AddCheck(name, condition, enforced, column));
  }

  Expr parenthesized() {
    tokens.expect('(');
    Expr expression = parser.expressions.expression();
    tokens.expect(')');
    return expression;
  }

  private void foreignKey(@Nullable String name) {
    String indexName = tokens.atName() ? tokens.name() : null;
    List<String> columns = tokens.parenthesizedList(tokens::name);
    clauses.add(references(name, columns));
    addIndex(Ddl.IndexKind.IMPLICIT, name != null ? name : indexName, columns);
  }

  Alteration references(@Nullable String name, List<String> columns) {
    tokens.expect("REFERENCES");
    TableName parent = tokens.tableName();
    List<String> parentColumns = tokens.optionalNames();
    if (tokens.accept("MATCH")) { // it has no effect in MySQL
      tokens.require(tokens.acceptAny("FULL", "PARTIAL", "SIMPLE"));
    }
    Map<String, String> actions = new HashMap<>();
    while (tokens.accept("ON")) {
      tokens.require(tokens.atAny("DELETE", "UPDATE") && !actions.containsKey(tokens.word()));
      actions.put(tokens.nextWord(), action());
    }
    return new Alteration.AddForeignKey(
        name,
        columns,
        parent,
        parentColumns,
        actions.getOrDefault("DELETE", "NO_ACTION"),
        actions.getOrDefault("UPDATE", "NO_ACTION"));
  }

  private String action() {
    if (tokens.accept("NO", "ACTION")) {
      return "NO_ACTION";
    }
    boolean sets = tokens.accept("SET");
    tokens.require(sets ? tokens.atAny("NULL", "DEFAULT") : tokens.atAny("RESTRICT", "CASCADE"));
    return (sets ? "SET_" : "") + tokens.nextWord();
  }

  void addIndex(Ddl.IndexKind kind, @Nullable String name, List<String> columns) {
    List<Ddl.IndexPart> parts =
        columns.stream().map(column -> new Ddl.IndexPart(column, 0, false)).toList();
    clauses.add(new Alteration.AddIndex(new Ddl.IndexDefinition(kind, name, parts, "", "", true)));
  }

  private void namedIndex(Ddl.IndexKind kind, @Nullable String constraintName) {
    String name = tokens.atName() ? tokens.name() : constraintName;
    index(kind, name, indexType());
  }

  /** Reads an index from its list of parts on. */
  void index(Ddl.IndexKind written, @Nullable String name, String leadingType) {
    Ddl.IndexKind kind = written;
    boolean fullText = written == Ddl.IndexKind.FULL_TEXT;
    List<Ddl.IndexPart> parts = tokens.parenthesizedList(this::indexPart);
    String comment = "";
    String type = leadingType;
    long blockSize = 0;
    boolean visible = true;
    while (true) {
      if (tokens.accept("COMMENT")) {
        comment = tokens.string();
      } else if (tokens.atAny("VISIBLE", "INVISIBLE")) {
        visible = tokens.nextWord().equals("VISIBLE");
      } else if (tokens.accept("KEY_BLOCK_SIZE")) {
        tokens.accept('=');
        blockSize = tokens.integer();
      } else if (fullText && tokens.accept("WITH", "PARSER")) {
        String wordParser = tokens.name();
        if (!wordParser.equalsIgnoreCase("ngram")) {
          throw new SqlException(ErrorCode.PARSER_NOT_DEFINED, wordParser);
        }
        kind = Ddl.IndexKind.NGRAM;
      } else if (!fullText && kind != Ddl.IndexKind.SPATIAL && tokens.atAny("USING", "TYPE")) {
        type = indexType();
      } else {
        break;
      }
    }
    String hints = type + (blockSize == 0 ? "" : " KEY_BLOCK_SIZE=" + blockSize);
    clauses.add(
        new Alteration.AddIndex(
            new Ddl.IndexDefinition(kind, name, parts, comment, hints, visible)));
  }

  /**
   * Reads USING, if it comes next, and gives it as SHOW CREATE TABLE prints it. InnoDB drops HASH.
   */
  String indexType() {
    if (!tokens.acceptAny("USING", "TYPE")) {
      return "";
    }
    tokens.require(tokens.atAny("BTREE", "HASH"));
    return tokens.nextWord().equals("BTREE") ? " USING BTREE" : "";
  }

  private Ddl.IndexPart indexPart() {
    if (tokens.at('(')) {
      Expr value = parenthesized();
      if (value instanceof Expr.Name) {
        throw new SqlException(ErrorCode.INDEX_EXPRESSION_IS_COLUMN);
      }
      return new Ddl.IndexPart(value, 0, parser.queries.descending());
    }
    String column = tokens.name();
    long length = 0;
    if (tokens.accept('(')) {
      length = tokens.integer();
      tokens.expect(')');
      if (length == 0) {
        throw new SqlException(ErrorCode.KEY_PART_ZERO, column);
      }
    }
    return new Ddl.IndexPart(
        column, (int) Math.min(length, Integer.MAX_VALUE), parser.queries.descending());
  }
}
