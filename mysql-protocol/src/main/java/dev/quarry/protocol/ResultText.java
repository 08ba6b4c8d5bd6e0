package dev.quarry.protocol;

import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;

/** Converts the text of results to the character set that a client has asked for. */
final class ResultText {
  private ResultText() {}

  /** The set in which a column is sent. A client that asks for none gets each column's own. */
  static CharacterSet setOf(SqlType type, CharacterSet wanted) {
    CharacterSet own = type.collation().characterSet();
    return wanted == CharacterSet.BINARY || own == CharacterSet.BINARY ? own : wanted;
  }

  static boolean needsConversion(SqlType type, CharacterSet wanted) {
    CharacterSet set = setOf(type, wanted);
    return !set.isHeldAsIs() || !set.takesUnchanged(type.collation().characterSet());
  }

  static Vector convert(Vector values, SqlType type, CharacterSet wanted) {
    BytesVector converted = new BytesVector();
    Recoder recoder = new Recoder();
    ByteBuilder text = new ByteBuilder();
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        converted.appendNull();
      } else {
        ValueText.append(values, row, type, text.clear());
        converted.append(recoder.encode(text.slice(), setOf(type, wanted)));
      }
    }
    return converted;
  }

  /** A name or a message. */
  static byte[] convert(String text, CharacterSet wanted) {
    return new Recoder().encode(Slice.of(text), wanted).toBytes();
  }
}
