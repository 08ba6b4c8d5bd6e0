package dev.quarry.coprocessor.columns;

import dev.quarry.operators.Interner;
import dev.quarry.operators.spill.PageCodec;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Dictionary;
import dev.quarry.types.vector.Vector;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Strings as codes into a dictionary, so that reading one copies no bytes. If few are distinct the
 * dictionary holds each once. Otherwise it holds every row, and a row's code is its position.
 */
final class StringColumn implements EncodedColumn {
  /** Values must repeat about this often to be worth sharing. */
  private static final int MIN_REPEATS = 2;

  private final Dictionary dictionary;
  private final char @Nullable [] codes;

  private StringColumn(BytesVector entries, char @Nullable [] codes) {
    entries.trim();
    dictionary = new Dictionary(entries, codes != null);
    this.codes = codes;
  }

  static StringColumn of(BytesVector source) {
    // Interned as bytes: strings that a collation calls equal must still come back as they were.
    Interner interner = new Interner(SqlType.varbinary(0));
    int maxCode = Math.min(Character.MAX_VALUE, source.size() / MIN_REPEATS);
    char[] codes = new char[source.size()];
    for (int row = 0; row < codes.length; row++) {
      int code = interner.intern(source, row);
      if (code > maxCode) {
        BytesVector everyRow = new BytesVector();
        everyRow.appendAll(source);
        return new StringColumn(everyRow, null);
      }
      codes[row] = (char) code;
    }
    return new StringColumn((BytesVector) interner.values(), codes);
  }

  /** Takes over strings that are all different. */
  static StringColumn ofDistinct(BytesVector strings) {
    return new StringColumn(strings, null);
  }

  static StringColumn read(ByteBuffer in) {
    int coded = in.getInt();
    char[] codes = coded < 0 ? null : new char[coded];
    if (codes != null) {
      in.asCharBuffer().get(codes);
      in.position(in.position() + coded * Character.BYTES);
    }
    int size = in.getInt();
    BytesVector entries = new BytesVector();
    PageCodec.decode(in, size, new ColumnChunk(0, entries));
    return new StringColumn(entries, codes);
  }

  @Override
  public ByteBuffer toBytes() {
    ByteBuffer page = PageCodec.encode(new ColumnChunk(dictionary.size(), entries()));
    int codeBytes = codes == null ? 0 : codes.length * Character.BYTES;
    ByteBuffer out =
        Form.STRINGS
            .allocate(2 * Integer.BYTES + codeBytes + page.remaining())
            .putInt(codes == null ? -1 : codes.length);
    if (codes != null) {
      out.asCharBuffer().put(codes);
    }
    return out.position(out.position() + codeBytes).putInt(dictionary.size()).put(page).flip();
  }

  BytesVector entries() {
    return dictionary.entries();
  }

  @Override
  public void decode(int first, int count, Vector target) {
    int[] out = ((BytesVector) target).resetToCodes(dictionary, count);
    if (codes == null) {
      for (int i = 0; i < count; i++) {
        out[i] = first + i;
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = codes[first + i];
      }
    }
    markNulls(out, target);
  }

  @Override
  public void gather(int offset, int[] rows, int count, Vector target) {
    int[] out = ((BytesVector) target).resetToCodes(dictionary, count);
    if (codes == null) {
      for (int i = 0; i < count; i++) {
        out[i] = offset + rows[i];
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = codes[offset + rows[i]];
      }
    }
    markNulls(out, target);
  }

  private void markNulls(int[] out, Vector target) {
    target.copyNulls(dictionary.entries(), out, target.size(), 0);
  }

  @Override
  public long retainedBytes() {
    return dictionary.entries().retainedBytes()
        + (codes == null ? 0 : (long) codes.length * Character.BYTES);
  }
}
