package dev.quarry.parser;

import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.Members;
import dev.quarry.types.Shape;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses the types of columns and casts, and checks their lengths. */
final class TypeParser {
  private static final int LONGEST_ARRAY_ELEMENT = 512;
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
      case "BOOL", "BOOLEAN" ->
          () -> SqlType.integer(TypeKind.TINYINT, false).withDisplay(1, false);
      case "BIT" -> this::bit;
      case "YEAR" -> this::year;
      case "ENUM", "SET" -> () -> enumeration(TypeKind.valueOf(word));
      case "NATIONAL", "NCHAR", "NVARCHAR" -> () -> national(word);
      case "LONG" -> this::longString;
      case "DECIMAL", "DEC", "NUMERIC", "FIXED" -> () -> signed(decimal());
      case "FLOAT", "FLOAT4" -> () -> signed(floatingPoint());
      case "DOUBLE", "REAL", "FLOAT8" -> () -> signed(doublePrecision(word));
      case "DATE" -> () -> SqlType.DATE;
      case "DATETIME", "TIMESTAMP", "TIME" -> () -> time(TypeKind.valueOf(word));
      case "CHAR", "CHARACTER" ->
          () -> tokens.accept("VARYING") ? varying(false) : fixedLength(false);
      case "BINARY" -> () -> fixedLength(true);
      case "VARCHAR", "VARCHARACTER", "VARBINARY" -> () -> varying(word.equals("VARBINARY"));
      case "TINYTEXT", "TINYBLOB" -> () -> text(word, TINY_TEXT);
      case "TEXT", "BLOB" -> () -> sizedText(word);
      case "MEDIUMTEXT", "MEDIUMBLOB" -> () -> text(word, MEDIUM_TEXT);
      case "LONGTEXT", "LONGBLOB" -> () -> text(word, LONG_TEXT);
      case "JSON" -> () -> SqlType.JSON;
      case "SERIAL" -> throw SqlException.notSupported("the type " + word);
      case "GEOMETRY",
          "POINT",
          "LINESTRING",
          "POLYGON",
          "MULTIPOINT",
          "MULTILINESTRING",
          "MULTIPOLYGON",
          "GEOMETRYCOLLECTION",
          "GEOMCOLLECTION" ->
          () -> SqlType.geometry(Shape.named(word));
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
          case "CHAR", "CHARACTER" -> () -> SqlType.varchar(castLength());
          case "BINARY" -> () -> SqlType.varbinary(castLength());
          case "DECIMAL", "DEC" -> this::decimal;
          case "FLOAT" -> this::floatOfBits;
          case "DOUBLE", "REAL" -> () -> plainDouble(word);
          case "YEAR" -> () -> SqlType.YEAR;
          case "NCHAR", "NATIONAL" ->
              () -> {
                tokens.require(word.equals("NCHAR") || tokens.acceptAny("CHAR", "CHARACTER"));
                return SqlType.varchar(castLength()).withCollation(Collation.UTF8MB3_GENERAL_CI);
              };
          case "DATE", "DATETIME", "TIME", "JSON" -> columnTypeAfter(word);
          case "POINT",
              "LINESTRING",
              "POLYGON",
              "MULTIPOINT",
              "MULTILINESTRING",
              "MULTIPOLYGON",
              "GEOMETRYCOLLECTION" ->
              throw SqlException.notSupported("CAST to " + word);
          default -> throw tokens.error();
        };
    tokens.advance();
    subject = "CAST";
    return withCharacterSet(rest.get());
  }

  static void checkArrayElement(DataType element) {
    SqlType type = element.type();
    if (Set.of(TypeKind.JSON, TypeKind.DOUBLE, TypeKind.FLOAT, TypeKind.YEAR)
        .contains(type.kind())) {
      throw SqlException.notSupported("CAST-ing data to array of " + type.kind());
    } else if (element.collation() != null
        || (element.characterSet() != null && !element.characterSet().equals("binary"))) {
      throw SqlException.notSupported("specifying charset for multi-valued index");
    } else if (type.kind().isString()
        && (type.length() == DataType.UNSTATED_LENGTH || type.length() > LONGEST_ARRAY_ELEMENT)) {
      throw SqlException.notSupported("CAST-ing data to array of char/binary BLOBs");
    }
  }

  private DataType withCharacterSet(SqlType type) {
    if (type.collation() == Collation.BINARY) {
      return new DataType(type, null, null);
    }
    boolean binary = tokens.accept("BINARY");
    String characterSet =
        type.collation() == Collation.UTF8MB3_GENERAL_CI ? "utf8mb3" : characterSet();
    binary |= tokens.accept("BINARY");
    return new DataType(type, characterSet, binary ? DataType.BINARY_ATTRIBUTE : null);
  }

  private @Nullable String characterSet() {
    if (tokens.accept("UNICODE")) {
      return "ucs2";
    }
    if (tokens.accept("ASCII")) {
      return "latin1";
    }
    if (tokens.accept("BYTE")) {
      return "binary";
    }
    return acceptCharacterSet(tokens) ? tokens.lowerCaseName() : null;
  }

  static boolean acceptCharacterSet(Tokens tokens) {
    return tokens.accept("CHARSET")
        || tokens.accept("CHARACTER", "SET")
        || tokens.accept("CHAR", "SET");
  }

  private long castLength() {
    long length = length(DataType.UNSTATED_LENGTH);
    if (length > LONG_TEXT) {
      throw new SqlException(ErrorCode.TOO_BIG_DISPLAY_WIDTH, "cast as char", LONG_TEXT);
    }
    return length;
  }

  private long length(long unstated) {
    if (!tokens.accept('(')) {
      return unstated;
    }
    long length = tokens.wholePart();
    tokens.expect(')');
    return length;
  }

  /**
   * Without ZEROFILL MySQL keeps only the width of TINYINT(1), which drivers take for a boolean.
   */
  private SqlType integer(TypeKind kind) {
    int width = width(length(0), MAX_DISPLAY_WIDTH);
    SqlType written = signed(SqlType.integer(kind, false));
    SqlType type = SqlType.integer(kind, written.unsigned());
    if (written.zeroFill()) {
      return type.withDisplay(width == 0 ? type.precision() : width, true);
    }
    return kind == TypeKind.TINYINT && width == 1 && !type.unsigned()
        ? type.withDisplay(1, false)
        : type;
  }

  private int width(long width, int maximum) {
    if (width > maximum) {
      throw new SqlException(ErrorCode.TOO_BIG_DISPLAY_WIDTH, subject, maximum);
    }
    return (int) width;
  }

  /** Reads the attributes of a number. ZEROFILL implies UNSIGNED. */
  private SqlType signed(SqlType type) {
    boolean unsigned = false;
    boolean zeroFill = false;
    while (tokens.atAny("SIGNED", "UNSIGNED", "ZEROFILL")) {
      zeroFill |= tokens.at("ZEROFILL");
      unsigned |= !tokens.nextWord().equals("SIGNED");
    }
    int width = type.precision() + (type.kind() == TypeKind.DECIMAL && type.scale() > 0 ? 1 : 0);
    return type.withUnsigned(unsigned).withDisplay(zeroFill ? width : 0, zeroFill);
  }

  private SqlType bit() {
    int bits = width(length(1), Long.SIZE);
    if (bits == 0) {
      throw new SqlException(ErrorCode.INVALID_FIELD_SIZE, subject);
    }
    return SqlType.bit(bits);
  }

  private SqlType year() {
    if (length(SqlType.YEAR.length()) != SqlType.YEAR.length()) {
      throw new SqlException(ErrorCode.INVALID_YEAR_LENGTH);
    }
    signed(SqlType.YEAR);
    return SqlType.YEAR;
  }

  private SqlType enumeration(TypeKind kind) {
    List<byte[]> names =
        tokens.parenthesizedList(
            () -> {
              tokens.require(
                  tokens.kind() == TokenKind.STRING
                      || tokens.kind() == TokenKind.HEX
                      || tokens.kind() == TokenKind.BITS);
              return tokens.value();
            });
    return SqlType.enumeration(kind, new Members(names), collation(false));
  }

  private SqlType national(String word) {
    if (word.equals("NATIONAL") && !tokens.atAny("VARCHAR", "VARCHARACTER")) {
      tokens.require(tokens.acceptAny("CHAR", "CHARACTER"));
    }
    boolean varies =
        word.equals("NVARCHAR") || tokens.acceptAny("VARCHAR", "VARCHARACTER", "VARYING");
    return (varies ? varying(false) : fixedLength(false))
        .withCollation(Collation.UTF8MB3_GENERAL_CI);
  }

  private SqlType longString() {
    boolean binary = tokens.accept("VARBINARY");
    if (!binary && !tokens.accept("CHAR", "VARYING")) {
      tokens.accept("VARCHAR");
    }
    return SqlType.string(TypeKind.TEXT, MEDIUM_TEXT, collation(binary));
  }

  private SqlType decimal() {
    long precision = 0;
    long scale = 0;
    if (tokens.accept('(')) {
      precision = tokens.peek(1).isSymbol(',') ? tokens.integer() : tokens.wholePart();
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
    return tokens.at('(') && tokens.peek(2).isSymbol(',')
        ? withDigits(TypeKind.FLOAT)
        : floatOfBits();
  }

  private SqlType withDigits(TypeKind kind) {
    tokens.expect('(');
    long digits = tokens.integer();
    tokens.expect(',');
    long scale = tokens.integer();
    tokens.expect(')');
    if (scale > SqlType.MAX_DECIMAL_SCALE) {
      throw new SqlException(ErrorCode.TOO_BIG_SCALE, scale, subject, SqlType.MAX_DECIMAL_SCALE);
    }
    if (digits < scale) {
      throw new SqlException(ErrorCode.SCALE_ABOVE_PRECISION, subject);
    }
    if (digits == 0) {
      throw new SqlException(ErrorCode.TOO_BIG_DISPLAY_WIDTH, subject, MAX_DISPLAY_WIDTH);
    }
    return SqlType.floatingPoint(kind, width(digits, MAX_DISPLAY_WIDTH), (int) scale);
  }

  private SqlType floatOfBits() {
    long bits = length(0);
    if (subject.equals("CAST")) {
      checkPrecision(bits, DOUBLE_BITS);
    }
    if (bits > DOUBLE_BITS) {
      throw new SqlException(ErrorCode.WRONG_FIELD_SPECIFIER, subject);
    }
    return bits > FLOAT_BITS ? SqlType.DOUBLE : SqlType.FLOAT;
  }

  private SqlType plainDouble(String word) {
    tokens.accept("PRECISION");
    return word.equals("REAL") && tokens.options().realAsFloat() ? SqlType.FLOAT : SqlType.DOUBLE;
  }

  private SqlType doublePrecision(String word) {
    SqlType type = plainDouble(word);
    return tokens.at('(') ? withDigits(type.kind()) : type;
  }

  private SqlType time(TypeKind kind) {
    long digits = 0;
    if (tokens.accept('(')) {
      digits = tokens.integer();
      tokens.expect(')');
    }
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

  /**
   * Which size holds the n characters of TEXT(n) depends on a character set that is not known yet.
   */
  private SqlType sizedText(String word) {
    long length = length(0);
    if (length > LONG_TEXT) {
      throw new SqlException(ErrorCode.TOO_BIG_DISPLAY_WIDTH, subject, LONG_TEXT);
    }
    return text(word, TEXT).withDisplay((int) Math.min(length, Integer.MAX_VALUE), false);
  }

  private static SqlType text(String word, long bytes) {
    return SqlType.string(TypeKind.TEXT, bytes, collation(word.endsWith("BLOB")));
  }

  private static Collation collation(boolean binary) {
    return binary ? Collation.BINARY : Collation.UTF8MB4_0900_AI_CI;
  }
}
