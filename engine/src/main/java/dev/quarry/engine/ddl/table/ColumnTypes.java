package dev.quarry.engine.ddl.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.engine.ddl.CollationNames;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.expression.function.geometry.ReferenceSystem;
import dev.quarry.parser.ast.DataType;
import dev.quarry.types.Members;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Completes the declared type of a column with what only its character set decides. */
public final class ColumnTypes {
  private static final int MAX_VARCHAR_BYTES = 65_535;
  private static final int MAX_MEMBER_LENGTH = 255;
  private static final int MAX_ENUM_MEMBERS = 65_535;

  private ColumnTypes() {}

  public static SqlType resolve(String column, DataType declared, Collation inherited) {
    SqlType type = declared.type();
    if (type.srid() != null) {
      ReferenceSystem unused = ReferenceSystem.of(type.srid(), "SRID");
    }
    if (type.collation() != Collation.BINARY) {
      type =
          type.withCollation(
              CollationNames.resolve(declared.characterSet(), declared.collation(), inherited));
    }
    if (type.kind() == TypeKind.TEXT && type.displayWidth() > 0) {
      return text(
          (long) type.displayWidth() * type.collation().characterSet().maxBytes(),
          type.collation());
    }
    return type.kind().isEnumeration() ? enumeration(column, type) : type;
  }

  /** The type of a parameter, a variable or a function's result. */
  public static SqlType ofVariable(String name, DataType declared, Collation inherited) {
    SqlType type = resolve(name, declared, inherited);
    int longest = MAX_VARCHAR_BYTES / type.collation().characterSet().maxBytes();
    if (type.kind() == TypeKind.VARCHAR && type.length() > longest) {
      throw new SqlException(ErrorCode.TOO_BIG_FIELD_LENGTH, name, longest);
    }
    return type;
  }

  /** Outside strict mode, a VARCHAR that is too long becomes TEXT, which can have no default. */
  static SqlType fitted(
      String column, SqlType type, boolean hasDefault, EvaluationContext evaluation) {
    int width = type.collation().characterSet().maxBytes();
    if (type.kind() != TypeKind.VARCHAR || type.length() <= MAX_VARCHAR_BYTES / width) {
      return type;
    } else if (hasDefault || SqlMode.isStrict(evaluation.sqlMode())) {
      throw new SqlException(ErrorCode.TOO_BIG_FIELD_LENGTH, column, MAX_VARCHAR_BYTES / width);
    }
    evaluation.report(Warning.Level.NOTE, ErrorCode.TYPE_CONVERTED, column);
    return text(Math.min(type.length(), Integer.MAX_VALUE) * width, type.collation());
  }

  private static SqlType enumeration(String column, SqlType type) {
    boolean isSet = type.kind() == TypeKind.SET;
    if (type.members().size() > (isSet ? Long.SIZE : MAX_ENUM_MEMBERS)) {
      throw new SqlException(isSet ? ErrorCode.TOO_BIG_SET : ErrorCode.TOO_BIG_ENUM, column);
    }
    List<byte[]> names = new ArrayList<>();
    CharacterSet set = type.collation().characterSet();
    for (byte[] member : type.members().names()) {
      // What is not UTF-8 was written in hexadecimal, as bytes of the column's set.
      boolean isText = CharacterSet.UTF8MB4.validEnd(member, 0, member.length) == member.length;
      byte[] written =
          (isText
                  ? new Recoder().convert(Slice.of(member), CharacterSet.UTF8MB4, set)
                  : new Recoder().decode(Slice.of(member), set))
              .toBytes();
      byte[] name =
          type.collation() == Collation.BINARY
              ? written
              : Arrays.copyOf(written, Ascii.trimmedEnd(written, 0, written.length));
      String text = new String(name, UTF_8);
      if (isSet && text.contains(",")) {
        throw new SqlException(ErrorCode.ILLEGAL_VALUE_FOR_TYPE, "set", text);
      }
      if (Utf8.length(name, 0, name.length) > MAX_MEMBER_LENGTH) {
        throw new SqlException(ErrorCode.TOO_LONG_MEMBER, column);
      }
      names.add(name);
    }
    Members members = new Members(names);

    return SqlType.enumeration(type.kind(), members, type.collation());
  }

  /** The smallest TEXT type that holds that many bytes. */
  static SqlType text(long bytes, Collation collation) {
    int bits = Byte.SIZE;
    while (bits < Integer.SIZE && bytes >= 1L << bits) {
      bits += Byte.SIZE;
    }
    return SqlType.string(TypeKind.TEXT, (1L << bits) - 1, collation);
  }
}
