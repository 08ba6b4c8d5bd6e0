package dev.quarry.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.files.RowWriter;
import dev.quarry.parser.ast.Dml;
import dev.quarry.types.Lists;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as MySQL's INTO OUTFILE does, which is the form that LOAD DATA reads. */
final class OutfileWriter implements RowWriter {
  /** These mean something else after the escape character. */
  private static final String ESCAPE_LETTERS = "ntrb0ZN";

  private static final String IN_NUMBERS = ".0123456789e+-";
  private static final int NONE = Integer.MIN_VALUE;

  /** A DUMPFILE has one row, with nothing between its values. */
  private final boolean dump;

  private final List<SqlType> types;
  private final OutputStream out;
  private final @Nullable CharacterSet characterSet;
  private final byte[] linePrefix;
  private final byte[] fieldEnd;
  private final byte[] lineEnd;
  private final byte[] enclosure;
  private final int escape;
  private final boolean enclosesAll;
  private final boolean fixedWidths;
  private final Recoder recoder = new Recoder();
  private final ByteBuilder text = new ByteBuilder();
  private final ByteBuilder line = new ByteBuilder();
  private long rowCount;

  /** Without separators, it writes a DUMPFILE. */
  OutfileWriter(
      Dml.@Nullable FileFormat separators,
      List<ResultColumn> columns,
      EvaluationContext context,
      OutputStream out) {
    this.out = out;
    dump = separators == null;
    Dml.FileFormat format =
        separators != null ? separators : new Dml.FileFormat("", "", false, "", "", "", 0, null);
    types = Lists.map(columns, ResultColumn::type);
    characterSet = format.characterSet() == null ? null : CharacterSet.named(format.characterSet());
    if (characterSet != null && characterSet.maxBytes() > 1 && !characterSet.isHeldAsIs()) {
      throw SqlException.notSupported("INTO OUTFILE in " + characterSet.sqlName());
    }
    linePrefix = format.linePrefix().getBytes(UTF_8);
    fieldEnd = format.fieldTerminator().getBytes(UTF_8);
    lineEnd =
        format.lineTerminator().isEmpty() ? fieldEnd : format.lineTerminator().getBytes(UTF_8);
    enclosure = format.enclosure().getBytes(UTF_8);
    escape = first(format.escape().getBytes(UTF_8));
    enclosesAll = enclosure.length > 0 && (!format.enclosesOnlyStrings() || fieldEnd.length == 0);
    fixedWidths =
        !dump
            && fieldEnd.length == 0
            && enclosure.length == 0
            && !Lists.anyMatch(types, type -> type.kind().isLargeObject());
    if ((enclosure.length == 0 && ESCAPE_LETTERS.indexOf(first(fieldEnd)) >= 0)
        || (!enclosesAll
            && IN_NUMBERS.indexOf(first(fieldEnd)) >= 0
            && Lists.anyMatch(types, OutfileWriter::isNumber))) {
      context.report(Warning.Level.WARNING, ErrorCode.AMBIGUOUS_FIELD_TERMINATOR);
    }
  }

  private static int first(byte[] bytes) {
    return bytes.length == 0 ? NONE : bytes[0];
  }

  private static boolean isNumber(SqlType type) {
    return type.kind().isNumeric();
  }

  @Override
  public void write(Chunk rows) throws IOException {
    for (int row = 0; row < rows.size(); row++) {
      if (++rowCount > 1 && dump) {
        throw new SqlException(ErrorCode.TOO_MANY_ROWS);
      }
      line.clear().append(linePrefix);
      for (int i = 0; i < types.size(); i++) {
        int length = appendField(rows.column(i), row, types.get(i));
        for (long missing = fixedWidths ? types.get(i).widthInFile() - length : 0;
            missing > 0;
            missing--) {
          line.append(' ');
        }
        line.append(i + 1 < types.size() ? fieldEnd : lineEnd);
      }
      out.write(line.data(), 0, line.length());
    }
  }

  /** Returns the length of the value before it was escaped. */
  private int appendField(Vector values, int row, SqlType type) {
    if (values.isNull(row)) {
      if (dump) {
        line.append(0);
      } else if (!fixedWidths) {
        line.append(escape == NONE ? "NULL".getBytes(UTF_8) : new byte[] {(byte) escape, 'N'});
      }
      return 0;
    }
    ValueText.append(values, row, type, text.clear());
    CharacterSet own = type.collation().characterSet();
    Slice value =
        own == CharacterSet.BINARY && type.kind() != TypeKind.JSON
            ? text.slice()
            : recoder.encode(
                text.slice(),
                characterSet != null && characterSet != CharacterSet.BINARY
                    ? characterSet
                    : type.kind() == TypeKind.JSON ? CharacterSet.UTF8MB4 : own);
    boolean enclosed = enclosesAll || (enclosure.length > 0 && !isNumber(type));
    if (enclosed) {
      line.append(enclosure);
    }
    if (escape != NONE && (!isNumber(type) || IN_NUMBERS.indexOf(separator()) >= 0)) {
      appendEscaped(value, enclosed);
    } else {
      line.append(value);
    }
    if (enclosed) {
      line.append(enclosure);
    }
    return value.length();
  }

  /** The byte that would end a field. */
  private int separator() {
    return first(enclosure.length > 0 ? enclosure : fieldEnd);
  }

  private void appendEscaped(Slice value, boolean enclosed) {
    int ending = first(enclosed ? enclosure : fieldEnd);
    boolean endingIsLetter = ESCAPE_LETTERS.indexOf(ending) >= 0;
    // Where no escape could tell the terminator from data, MySQL leaves it as it is.
    boolean ambiguous =
        !enclosed
            && (endingIsLetter
                || (IN_NUMBERS.indexOf(ending) >= 0
                    && Lists.anyMatch(types, OutfileWriter::isNumber)));
    int lineStop = first(lineEnd);
    for (int at = value.start(); at < value.end(); at++) {
      byte unit = value.data()[at];
      if ((unit == escape || unit == ending || unit == lineStop || unit == 0)
          && !(ambiguous && unit == ending)) {
        line.append(unit == ending && endingIsLetter ? ending : escape)
            .append(unit == 0 ? '0' : unit);
      } else {
        line.append(unit);
      }
    }
  }

  @Override
  public void finish() {}
}
