package dev.quarry.protocol;

import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.Arrays;
import java.util.List;

/**
 * The columns of a result, encoded once for as long as the same list keeps coming.
 *
 * @param asBinary whether text is labelled as binary, with its length in characters
 * @param types as they are sent: a column whose text is converted is sent as bytes
 * @param converted the positions of those columns
 * @param packets the framed definitions
 */
record ColumnDefinitions(
    List<ResultColumn> columns,
    CharacterSet set,
    boolean asBinary,
    SqlType[] types,
    int[] converted,
    byte[] packets) {
  private static final int NOT_NULL = 1;
  private static final int PRIMARY_KEY = 1 << 1;
  private static final int UNIQUE_KEY = 1 << 2;
  private static final int MULTIPLE_KEY = 1 << 3;
  private static final int BLOB = 1 << 4;
  private static final int UNSIGNED = 1 << 5;
  private static final int ZEROFILL = 1 << 6;
  private static final int BINARY = 1 << 7;
  private static final int ENUM = 1 << 8;
  private static final int AUTO_INCREMENT = 1 << 9;

  private static final int SET = 1 << 11;
  private static final int FIXED_FIELDS_BYTES = 12;
  private static final long MAX_LENGTH = 0xFFFF_FFFFL;

  static ColumnDefinitions of(List<ResultColumn> columns, CharacterSet set, boolean asBinary) {
    PacketWriter out = new PacketWriter();
    for (ResultColumn column : columns) {
      write(column, set, asBinary, out.begin()).end();
    }
    SqlType[] types = new SqlType[columns.size()];
    int[] converted = new int[types.length];
    int count = 0;
    for (int i = 0; i < types.length; i++) {
      types[i] = columns.get(i).type();
      if (ResultText.needsConversion(types[i], set)) {
        types[i] = SqlType.varbinary(types[i].length());
        converted[count++] = i;
      }
    }
    return new ColumnDefinitions(
        columns, set, asBinary, types, Arrays.copyOf(converted, count), out.bytes().toBytes());
  }

  static PacketWriter write(
      ResultColumn column, CharacterSet wanted, boolean asBinary, PacketWriter out) {
    CharacterSet set = ResultText.setOf(column.type(), wanted);
    SqlType type =
        set == column.type().collation().characterSet()
            ? column.type()
            : column.type().withCollation(set.defaultCollation());
    for (String name :
        List.of(
            "def",
            column.database(),
            column.table(),
            column.originalTable(),
            column.label(),
            column.originalName())) {
      byte[] text = ResultText.convert(name, wanted);
      out.writeLength(text.length).bytes().append(text);
    }
    // A TEXT column's length counts bytes, and grows only to make room for a conversion.
    boolean inBytes =
        (asBinary && type.kind().hasCollation())
            || (type.kind() == TypeKind.TEXT
                && wanted == CharacterSet.BINARY
                && !column.table().isEmpty());
    return out.writeLength(FIXED_FIELDS_BYTES)
        .writeInteger((asBinary ? Collation.BINARY : type.collation()).id(), 2)
        .writeInteger(Math.min(MAX_LENGTH, inBytes ? type.length() : displayBytes(type)), 4)
        .writeByte(typeCode(column))
        .writeInteger(flags(column), 2)
        .writeByte(type.scale())
        .writeZeros(2);
  }

  /** Only a computed string tells its size by its type. */
  private static int typeCode(ResultColumn column) {
    SqlType type = column.type();
    if (type.shape() != null) {
      return WireTypes.GEOMETRY;
    }
    if (type.kind() != TypeKind.TEXT || !column.table().isEmpty() || type.length() < 1 << 16) {
      return WireTypes.of(type.kind());
    }
    return type.length() < 1 << 24 ? WireTypes.MEDIUM_BLOB : WireTypes.LONG_BLOB;
  }

  private static long displayBytes(SqlType type) {
    if (type.displayWidth() > 0) {
      return type.displayWidth();
    }
    if (type.kind() == TypeKind.BIT || type.kind().isFloatingPoint()) {
      return type.length();
    }
    if (type.kind().hasCollation()) {
      return type.length() * type.collation().characterSet().maxBytes();
    }
    // Drivers take a TINYINT of width 1 for a boolean.
    boolean isBoolean = type.kind().isInteger() && type.length() == 1;
    return isBoolean ? 1 : type.textLength();
  }

  private static int flags(ResultColumn column) {
    SqlType type = column.type();
    int flags =
        (column.nullable() ? 0 : NOT_NULL)
            | (type.unsigned() && type.kind().isNumeric() ? UNSIGNED : 0)
            | (type.zeroFill() || type.kind() == TypeKind.YEAR ? ZEROFILL : 0)
            | (type.kind() == TypeKind.ENUM ? ENUM : 0)
            | (type.kind() == TypeKind.SET ? SET : 0)
            | (type.kind().isLargeObject() ? BLOB : 0)
            | (type.kind().hasCollation() && type.collation().isBin() ? BINARY : 0)
            | (type.collation() == Collation.BINARY && !type.kind().isNumeric() ? BINARY : 0);
    for (ResultColumn.Trait trait : column.traits()) {
      flags |=
          switch (trait) {
            case PRIMARY_KEY -> PRIMARY_KEY;
            case UNIQUE_KEY -> UNIQUE_KEY;
            case MULTIPLE_KEY -> MULTIPLE_KEY;
            case AUTO_INCREMENT -> AUTO_INCREMENT;
          };
    }
    return flags;
  }
}
