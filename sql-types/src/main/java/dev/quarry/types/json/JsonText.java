package dev.quarry.types.json;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.Times;
import java.util.Base64;
import java.util.HexFormat;

/** Writes JSON values as MySQL shows them. */
public final class JsonText {
  private static final int COMPACT = -1;
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";
  private static final SqlType TIME = SqlType.time(TypeKind.TIME, Times.MAX_FRACTION_DIGITS);
  private static final SqlType DATETIME =
      SqlType.time(TypeKind.DATETIME, Times.MAX_FRACTION_DIGITS);

  private JsonText() {}

  public static void append(Json value, ByteBuilder out) {
    append(value, COMPACT, out);
  }

  /** With each element and member on a line of its own. */
  public static void appendPretty(Json value, ByteBuilder out) {
    append(value, 0, out);
  }

  /** As {@link #append(Json, ByteBuilder)}, but a scalar has no quotes or escapes. */
  public static void appendUnquoted(Json value, ByteBuilder out) {
    switch (value.type()) {
      case NULL -> ascii("null", out);
      case BOOLEAN -> ascii(value.longValue() == 0 ? "false" : "true", out);
      case INTEGER -> ValueText.appendLong(value.longValue(), SqlType.BIGINT, out);
      case UNSIGNED_INTEGER ->
          ValueText.appendLong(value.longValue(), SqlType.UNSIGNED_BIGINT, out);
      case DOUBLE -> appendDouble(value.doubleValue(), out);
      case DECIMAL -> ascii(value.decimalValue().toPlainString(), out);
      case STRING -> out.append(value.bytes());
      case DATE -> ValueText.appendLong(value.longValue(), SqlType.DATE, out);
      case TIME -> ValueText.appendLong(value.longValue(), TIME, out);
      case DATETIME, TIMESTAMP -> ValueText.appendLong(value.longValue(), DATETIME, out);
      case BIT, BLOB ->
          ascii(
              "base64:type"
                  + value.mySqlType()
                  + ":"
                  + Base64.getMimeEncoder(76, new byte[] {'\n'})
                      .encodeToString(value.bytes().toBytes()),
              out);
      case OBJECT, ARRAY -> appendContainer(value, COMPACT, out);
    }
  }

  private static void append(Json value, int indent, ByteBuilder out) {
    JsonType type = value.type();
    if (type.isContainer()) {
      appendContainer(value, indent, out);
    } else if (type == JsonType.STRING) {
      appendQuoted(value.bytes(), out);
    } else if (type.rank < JsonType.DATE.rank) {
      appendUnquoted(value, out);
    } else {
      ByteBuilder text = new ByteBuilder();
      appendUnquoted(value, text);
      appendQuoted(text.slice(), out);
    }
  }

  private static void appendContainer(Json value, int indent, ByteBuilder out) {
    boolean object = value.type() == JsonType.OBJECT;
    int inner = indent == COMPACT ? COMPACT : indent + 2;
    out.append(object ? '{' : '[');
    for (int i = 0; i < value.size(); i++) {
      ascii(i == 0 ? "" : indent == COMPACT ? ", " : ",", out);
      newLine(inner, out);
      if (object) {
        appendQuoted(value.key(i).bytes(), out);
        ascii(": ", out);
      }
      append(value.get(i), inner, out);
    }
    newLine(value.size() == 0 ? COMPACT : indent, out);
    out.append(object ? '}' : ']');
  }

  private static void newLine(int indent, ByteBuilder out) {
    if (indent != COMPACT) {
      ascii("\n" + " ".repeat(indent), out);
    }
  }

  /** A whole double keeps a fraction, so that it reads back as a double. */
  private static void appendDouble(double value, ByteBuilder out) {
    int start = out.length();
    ValueText.appendDouble(value, SqlType.DOUBLE, out);
    for (int i = start; i < out.length(); i++) {
      if (out.data()[i] == '.' || out.data()[i] == 'e') {
        return;
      }
    }
    ascii(".0", out);
  }

  public static void appendQuoted(Slice text, ByteBuilder out) {
    out.append('"');
    for (int i = text.start(); i < text.end(); i++) {
      int unit = text.data()[i] & 0xFF;
      if (unit >= ' ' && unit != '"' && unit != '\\') {
        out.append(unit);
      } else {
        int known = ESCAPED.indexOf(unit);
        ascii(
            known >= 0
                ? "\\" + ESCAPES.charAt(known)
                : "\\u" + HexFormat.of().toHexDigits((char) unit),
            out);
      }
    }
    out.append('"');
  }

  private static void ascii(String text, ByteBuilder out) {
    for (int i = 0; i < text.length(); i++) {
      out.append(text.charAt(i));
    }
  }
}
