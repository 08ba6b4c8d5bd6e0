package dev.quarry.parser;

import dev.quarry.parser.ast.DataType;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.function.Supplier;

/** Parses the types of columns and casts, and checks their lengths. */
final class TypeParser {
  private static final int MAX_CHAR_LENGTH = 255;
  private static final int MAX_DISPLAY_WIDTH = 255;
  private static final int MAX_FRACTION_DIGITS = 6;
  private static final int FLOAT_BITS = 24;
  private static final int DOUBLE_BITS = 53;
  private static final long TINY_TEXT = 0xff;
  private static final long TEXT = 0xffff;
  private static final long MEDIUM_TEXT = 0xff_ffff;
  private static final long LONG_TEXT = 0xffff_ffffL;

  private final Tokens tokens;
  private String subject = "";

  TypeParser(Tokens tokens) {
    this.tokens = tokens;
  }

  DataType columnType(String column) {
    subject = column;
    Supplier<SqlType> rest = columnTypeAfter(tokens.word());
    tokens.advance();
    return withCharacterSet(rest.get());
  }

  /** Chooses the rule before the word is consumed, so that an error points at an unknown word. */
  private Supplier<SqlType> columnTypeAfter(String word) {
    return switch (word) {
      case "TINYINT", "INT1" -> () -> integer(TypeKind.TINYINT);
      case "SMALLINT", "INT2" -> () -> integer(TypeKind.SMALLINT);
      case "MEDIUMINT", "MIDDLEINT", "INT3" -> () -> integer(TypeKind.MEDIUMINT);
      case "INT", "INTEGER", "INT4" -> () -> integer(TypeKind.INT);
      case "BIGINT", "INT8" -> () -> integer(TypeKind.BIGINT);
      case "BOOL", "BOOLEAN" -> () -> SqlType.integer(TypeKind.TINYINT, false).withLength(1);
      case "DECIMAL", "DEC", "NUMERIC", "FIXED" -> () -> signed(decimal());
      case "FLOAT", "FLOAT4" -> () -> signed(floatingPoint());
      case "DOUBLE", "REAL", "FLOAT8" -> () -> signed(doublePrecision());
      case "DATE" -> () -> SqlType.DATE;
      case "DATETIME", "TIMESTAMP", "TIME" -> () -> time(TypeKind.valueOf(word));
      case "CHAR", "CHARACTER" ->
          () -> tokens.accept("VARYING") ? varying(false) : fixedLength(false);
      case "BINARY" -> () -> fixedLength(true);
      case "VARCHAR", "VARCHARACTER", "VARBINARY" -> () -> varying(word.equals("VARBINARY"));
      case "TINYTEXT", "TINYBLOB" -> () -> text(word, TINY_TEXT);
      case "TEXT", "BLOB" -> () -> text(word, textSize(word));
      case "MEDIUMTEXT", "MEDIUMBLOB" -> () -> text(word, MEDIUM_TEXT);
      case "LONGTEXT", "LONGBLOB" -> () -> text(word, LONG_TEXT);
      case "BIT",
          "YEAR",
          "ENUM",
          "SET",
          "JSON",
          "SERIAL",
          "NCHAR",
          "NVARCHAR",
          "NATIONAL",
          "LONG",
          "GEOMETRY",
          "POINT",
          "LINESTRING",
          "POLYGON",
          "MULTIPOINT",
          "MULTILINESTRING",
          "MULTIPOLYGON",
          "GEOMETRYCOLLECTION",
          "GEOMCOLLECTION" ->
          throw SqlException.notSupported("the type " + word);
      default -> throw tokens.error();
    };
  }

  DataType castType() {
    String word = tokens.word();
    Supplier<SqlType> rest =
        switch (word) {
          case "SIGNED", "UNSIGNED" ->
              () -> {
                tokens.acceptAny("INTEGER", "INT");
                return SqlType.integer(TypeKind.BIGINT, word.equals("UNSIGNED"));
              };
          case "CHAR", "CHARACTER" -> () -> SqlType.varchar(length(DataType.UNSTATED_LENGTH));
          case "BINARY" -> () -> SqlType.varbinary(length(DataType.UNSTATED_LENGTH));
          case "DECIMAL", "DEC" -> this::decimal;
          case "FLOAT" -> this::floatingPoint;
          case "DOUBLE", "REAL" -> this::doublePrecision;
          case "DATE", "DATETIME", "TIME", "YEAR", "JSON", "NCHAR", "POINT" ->
              columnTypeAfter(word);
          default -> throw tokens.error();
        };
    tokens.advance();
    subject = "CAST";
    return withCharacterSet(rest.get());
  }

  private DataType withCharacterSet(SqlType type) {
    if (type.collation() == Collation.BINARY) {
      return new DataType(type, null, null);
    }
    String characterSet = acceptCharacterSet(tokens) ? tokens.lowerCaseName() : null;
    tokens.refuse("the " + tokens.word() + " attribute", "BINARY", "ASCII", "UNICODE", "BYTE");
    return new DataType(type, characterSet, null);
  }

  static boolean acceptCharacterSet(Tokens tokens) {
    return tokens.accept("CHARSET")
        || tokens.accept("CHARACTER", "SET")
        || tokens.accept("CHAR", "SET");
  }

  private long length(long unstated) {
    if (!tokens.accept('(')) {
      return unstated;
    }
    long length = tokens.integer();
    tokens.expect(')');
    return length;
  }

  /** Of display widths MySQL keeps only TINYINT(1), which drivers take for a boolean. */
  private SqlType integer(TypeKind kind) {
    long width = length(0);
    if (width > MAX_DISPLAY_WIDTH) {
      throw new SqlException(ErrorCode.TOO_BIG_DISPLAY_WIDTH, subject, MAX_DISPLAY_WIDTH);
    }
    boolean unsigned = tokens.at("UNSIGNED");
    tokens.acceptAny("SIGNED", "UNSIGNED");
    tokens.refuse("ZEROFILL", "ZEROFILL");
    SqlType type = SqlType.integer(kind, unsigned);
    return kind == TypeKind.TINYINT && width == 1 && !unsigned ? type.withLength(1) : type;
  }

  private SqlType signed(SqlType type) {
    tokens.accept("SIGNED");
    tokens.refuse(tokens.word() + " " + type.kind(), "UNSIGNED", "ZEROFILL");
    return type;
  }

  private SqlType decimal() {
    long precision = 0;
    long scale = 0;
    if (tokens.accept('(')) {
      precision = tokens.integer();
      scale = tokens.accept(',') ? tokens.integer() : 0;
      tokens.expect(')');
    }
    if (scale > SqlType.MAX_DECIMAL_SCALE) {
      throw new SqlException(ErrorCode.TOO_BIG_SCALE, scale, subject, SqlType.MAX_DECIMAL_SCALE);
    }
    checkPrecision(precision, SqlType.MAX_DECIMAL_PRECISION);
    if (precision < scale) {
      throw new SqlException(ErrorCode.SCALE_ABOVE_PRECISION, subject);
    }
    return SqlType.decimal(precision == 0 ? 10 : (int) precision, (int) scale);
  }

  private void checkPrecision(long precision, int maximum) {
    if (precision > maximum) {
      throw new SqlException(ErrorCode.TOO_BIG_PRECISION, precision, subject, maximum);
    }
  }

  private SqlType floatingPoint() {
    if (tokens.at('(') && tokens.peek(2).isSymbol(',')) {
      throw SqlException.notSupported("FLOAT(M,D)");
    }
    long bits = length(0);
    if (bits > DOUBLE_BITS) {
      throw new SqlException(ErrorCode.WRONG_FIELD_SPECIFIER, subject);
    }
    return bits > FLOAT_BITS ? SqlType.DOUBLE : SqlType.FLOAT;
  }

  private SqlType doublePrecision() {
    tokens.accept("PRECISION");
    tokens.refuse("DOUBLE(M,D)", "(");
    return SqlType.DOUBLE;
  }

  private SqlType time(TypeKind kind) {
    long digits = length(0);
    checkPrecision(digits, MAX_FRACTION_DIGITS);
    return SqlType.time(kind, (int) digits);
  }

  private SqlType fixedLength(boolean binary) {
    long length = length(1);
    if (length > MAX_CHAR_LENGTH) {
      throw new SqlException(ErrorCode.TOO_BIG_FIELD_LENGTH, subject, MAX_CHAR_LENGTH);
    }
    return SqlType.string(TypeKind.CHAR, length, collation(binary));
  }

  /** The longest VARCHAR depends on the character set, which is not known yet. */
  private SqlType varying(boolean binary) {
    tokens.require(tokens.at('('));
    return SqlType.string(TypeKind.VARCHAR, length(0), collation(binary));
  }

  /** TEXT(n) and BLOB(n) are the smallest of the four sizes that holds n characters. */
  private long textSize(String word) {
    long length = Math.min(length(0), LONG_TEXT);
    long bytes = word.equals("TEXT") ? 4 * length : length;
    if (bytes > TEXT) {
      return bytes > MEDIUM_TEXT ? LONG_TEXT : MEDIUM_TEXT;
    }
    return bytes == 0 || bytes > TINY_TEXT ? TEXT : TINY_TEXT;
  }

  private static SqlType text(String word, long bytes) {
    return SqlType.string(TypeKind.TEXT, bytes, collation(word.endsWith("BLOB")));
  }

  private static Collation collation(boolean binary) {
    return binary ? Collation.BINARY : Collation.UTF8MB4_0900_AI_CI;
  }
}
