package dev.quarry.parser;

import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.JsonColumn;
import dev.quarry.parser.ast.JsonColumn.Fallback;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashMap;
import java.util.Map;

/** Parses JSON_TABLE and JSON_VALUE. */
final class JsonParser {
  /** What JSON_VALUE gives when it names no type. */
  private static final DataType VALUE_TYPE =
      new DataType(SqlType.varchar(512), null, "utf8mb4_0900_bin");

  private final Parser parser;
  private final Tokens tokens;

  JsonParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  /** Reads what follows the word JSON_TABLE. */
  TableReference table() {
    tokens.expect('(');
    Expr document = parser.expressions.expression();
    tokens.expect(',');
    JsonColumn.Nested rows = rows();
    tokens.expect(')');
    if (!tokens.accept("AS") && !tokens.atName()) {
      throw new SqlException(ErrorCode.TABLE_FUNCTION_WITHOUT_ALIAS);
    }
    return new TableReference.JsonTable(document, rows, tokens.objectName());
  }

  private JsonColumn.Nested rows() {
    int outside = parser.nesting.enter();
    Expr path = path();
    tokens.expect("COLUMNS");
    JsonColumn.Nested rows = new JsonColumn.Nested(path, tokens.parenthesizedList(this::column));
    parser.nesting.leave(outside);
    return rows;
  }

  private JsonColumn column() {
    if (tokens.accept("NESTED", "PATH")
        || (tokens.peek(1).kind() == TokenKind.STRING && tokens.accept("NESTED"))) {
      return rows();
    }
    String name = tokens.name();
    if (tokens.accept("FOR", "ORDINALITY")) {
      return new JsonColumn.Ordinality(name);
    }
    DataType written = new TypeParser(tokens).columnType(name);
    DataType type =
        tokens.accept("COLLATE") ? written.withCollation(tokens.lowerCaseName()) : written;
    boolean exists = tokens.accept("EXISTS");
    tokens.expect("PATH");
    return withFallbacks(name, type, path(), exists);
  }

  /** Reads the arguments of JSON_VALUE. */
  Expr value() {
    Expr document = parser.expressions.expression();
    tokens.expect(',');
    Expr path = path();
    DataType type = tokens.accept("RETURNING") ? new TypeParser(tokens).castType() : VALUE_TYPE;
    return new Expr.JsonValue(document, withFallbacks("json_value", type, path, false));
  }

  private JsonColumn.AtPath withFallbacks(String name, DataType type, Expr path, boolean exists) {
    Map<String, Fallback> byOccasion = new HashMap<>();
    while (tokens.atAny("NULL", "ERROR", "DEFAULT")) {
      String word = tokens.nextWord();
      Fallback fallback =
          new Fallback(
              word.equals("ERROR"),
              word.equals("DEFAULT") ? parser.expressions.arithmetic() : null);
      tokens.expect("ON");
      tokens.require(tokens.atAny("EMPTY", "ERROR") && !byOccasion.containsKey(tokens.word()));
      byOccasion.put(tokens.nextWord(), fallback);
    }
    return new JsonColumn.AtPath(
        name,
        type,
        path,
        exists,
        byOccasion.getOrDefault("EMPTY", Fallback.NULL),
        byOccasion.getOrDefault("ERROR", Fallback.NULL));
  }

  /** A string, which a stored definition has with its character set. */
  private Expr path() {
    Expr path = parser.operands.operand();
    tokens.require(path instanceof Expr.Literal text && text.kind() == LiteralKind.STRING);
    return path;
  }
}
