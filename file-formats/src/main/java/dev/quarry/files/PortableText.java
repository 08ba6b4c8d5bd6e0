package dev.quarry.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.Vector;
import java.util.HexFormat;

/** Values as text that gives them back, and that other programs can read. */
public final class PortableText {
  /** What comes before the hexadecimal digits of bytes. */
  public static final String HEX_PREFIX = "0x";

  private PortableText() {}

  /**
   * Appends a value that is not NULL as UTF-8 text: bytes in hexadecimal, and a BIT as a number.
   */
  public static void append(Vector values, int row, SqlType type, ByteBuilder out) {
    if (type.kind() == TypeKind.BIT) {
      ValueText.append(values, row, SqlType.UNSIGNED_BIGINT, out);
    } else if (type.kind().isString() && type.collation() == Collation.BINARY) {
      BytesVector bytes = (BytesVector) values;
      out.append(
          (HEX_PREFIX + HexFormat.of().formatHex(bytes.data(), bytes.start(row), bytes.end(row)))
              .getBytes(UTF_8));
    } else if (type.kind() == TypeKind.FLOAT && type.scale() == SqlType.ANY_SCALE) {
      // MySQL shows six digits, which do not give the value back.
      ValueText.appendDouble(
          Double.parseDouble(Float.toString((float) ((DoubleVector) values).get(row))),
          SqlType.DOUBLE,
          out);
    } else {
      ValueText.append(values, row, type, out);
    }
  }
}
