package dev.quarry.coprocessor.columns;

import dev.quarry.types.vector.LongVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Unsigned numbers in one, two, four or eight bytes each. Whole bytes cost a little more memory
 * than single bits would, and let any row be read with one load. The last number is repeated to the
 * end of its {@linkplain Marks block}.
 *
 * <p>Each width has its own loops, since the JIT compiles a shared one for all widths at once.
 */
abstract class Distances {
  private static final VarHandle CHAR = view(char[].class);
  private static final VarHandle INT = view(int[].class);
  private static final VarHandle LONG = view(long[].class);

  /** A one in each part of a word. */
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  private static final long EACH_CHAR = 0x0001_0001_0001_0001L;
  private static final long EACH_INT = 0x0000_0001_0000_0001L;

  /** Multiplying by these moves the lowest bit of each part to the top of the word, in order. */
  private static final long GATHER_BYTES = 0x0102_0408_1020_4080L;

  private static final long GATHER_CHARS = 0x1000_2000_4000_8000L;
  private static final long GATHER_INTS = 0x4000_0000_8000_0000L;

  final byte[] data;

  private Distances(byte[] data) {
    this.data = data;
  }

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.LITTLE_ENDIAN);
  }

  /** How far values lie above {@code min}, which is at most {@code span}. A NULL has zero. */
  static Distances of(LongVector values, long min, long span) {
    int size = values.size();
    int bits = Long.SIZE - Long.numberOfLeadingZeros(span);
    int width = bits <= Byte.SIZE ? 1 : bits <= Character.SIZE ? 2 : bits < Integer.SIZE ? 4 : 8;
    int padded = Marks.blocksFor(size) * Marks.BLOCK;
    byte[] data = new byte[padded * width];
    for (int row = 0; row < padded; row++) {
      int source = Math.min(row, size - 1);
      long distance = values.isNull(source) ? 0 : values.get(source) - min;
      switch (width) {
        case 1 -> data[row] = (byte) distance;
        case 2 -> CHAR.set(data, row * 2, (char) distance);
        case 4 -> INT.set(data, row * 4, (int) distance);
        default -> LONG.set(data, row * 8, distance);
      }
    }
    return of(data, size);
  }

  /** Takes the rest of a buffer. */
  static Distances read(ByteBuffer in, int size) {
    byte[] data = new byte[in.remaining()];
    in.get(data);
    return of(data, size);
  }

  private static Distances of(byte[] data, int size) {
    return switch (size == 0 ? 1 : data.length / (Marks.blocksFor(size) * Marks.BLOCK)) {
      case 1 -> new OfBytes(data);
      case 2 -> new OfChars(data);
      case 4 -> new OfInts(data);
      default -> new OfLongs(data);
    };
  }

  abstract void unpack(long min, int first, int count, long[] out);

  abstract void unpack(long min, int offset, int[] rows, int count, long[] out);

  /**
   * Several to a word, which are tested at once. No loop has a branch that depends on the data. In
   * a bitmap, whose length is a power of two, a number has the bit {@code shift} places further on.
   */
  abstract static class Narrow extends Distances {
    private Narrow(byte[] data) {
      super(data);
    }

    abstract void keepBetween(long low, long high, Marks marks);

    /** The same, knowing that no row has a larger number. */
    void keepBetween(long low, long high, long largest, Marks marks) {
      keepBetween(low, high, marks);
    }

    /**
     * For ascending numbers: drops the listed blocks between whose ends no bit is set, and returns
     * how many are left.
     */
    abstract int keepBlocksWithKeys(long[] bitmap, int shift, Marks marks, int count);

    /** In the listed blocks, keeps the rows whose bit is set. */
    abstract void keepKeys(long[] bitmap, int shift, Marks marks, int count);

    /** Of the top bits of a word's parts, those whose part lies between its two bounds. */
    static long between(long word, long lows, long highs, long tops) {
      return atLeast(word, lows, tops) & atLeast(highs, word, tops) & tops;
    }

    /** The top bits decide, or where they are equal the borrow from subtracting the others. */
    private static long atLeast(long left, long right, long tops) {
      return (left & ~right) | (~(left ^ right) & ((left | tops) - (right & ~tops)));
    }

    static int bit(long[] bitmap, int index) {
      return (int) (bitmap[(index >>> 6) & (bitmap.length - 1)] >>> index) & 1;
    }

    /** Zero only if no bit from {@code first} to {@code last} is set, and else one. */
    static int mayHaveAny(long[] bitmap, int first, int last) {
      int word = first >>> 6;
      long bits =
          bitmap[word & (bitmap.length - 1)] >>> first
              | bitmap[(word + 1) & (bitmap.length - 1)] << 1 << ~first;
      int spare = Long.SIZE - 1 - (last - first);
      bits <<= spare;
      return (int) ((bits | -bits | spare) >>> 63);
    }
  }

  private static final class OfBytes extends Narrow {
    OfBytes(byte[] data) {
      super(data);
    }

    private static int at(byte[] data, int row) {
      return data[row] & 0xFF;
    }

    @Override
    void unpack(long min, int first, int count, long[] out) {
      byte[] from = data;
      for (int i = 0; i < count; i++) {
        out[i] = min + at(from, first + i);
      }
    }

    @Override
    void unpack(long min, int offset, int[] rows, int count, long[] out) {
      byte[] from = data;
      for (int i = 0; i < count; i++) {
        out[i] = min + at(from, offset + rows[i]);
      }
    }

    @Override
    void keepBetween(long low, long high, Marks marks) {
      byte[] from = data;
      byte[] bits = marks.bits;
      long lows = low * EACH_BYTE;
      long highs = high * EACH_BYTE;
      for (int block = 0, at = marks.first * 1, end = marks.blockCount();
          block < end;
          block++, at += 8) {
        bits[block] &= (byte) between(from, at, lows, highs);
      }
    }

    private static int between(byte[] data, int at, long lows, long highs) {
      long flags = between((long) LONG.get(data, at), lows, highs, EACH_BYTE << 7);
      return (int) (((flags >>> 7) * GATHER_BYTES) >>> 56);
    }

    @Override
    int keepBlocksWithKeys(long[] bitmap, int shift, Marks marks, int count) {
      byte[] from = data;
      byte[] bits = marks.bits;
      int[] blocks = marks.blocks;
      int kept = 0;
      for (int i = 0, first = marks.first; i < count; i++) {
        int block = blocks[i];
        int row = first + block * Marks.BLOCK;
        int any = mayHaveAny(bitmap, shift + at(from, row), shift + at(from, row + 7));
        bits[block] &= (byte) -any;
        blocks[kept] = block;
        kept += any;
      }
      return kept;
    }

    @Override
    void keepKeys(long[] bitmap, int shift, Marks marks, int count) {
      byte[] from = data;
      byte[] bits = marks.bits;
      int[] blocks = marks.blocks;
      for (int i = 0, first = marks.first; i < count; i++) {
        int block = blocks[i];
        int at = (first + block * Marks.BLOCK) * 1;
        bits[block] &= (byte) keys(bitmap, shift, (long) LONG.get(from, at));
      }
    }

    private static int keys(long[] bitmap, int shift, long word) {
      return bit(bitmap, shift + ((int) word & 0xFF))
          | bit(bitmap, shift + ((int) (word >>> 8) & 0xFF)) << 1
          | bit(bitmap, shift + ((int) (word >>> 16) & 0xFF)) << 2
          | bit(bitmap, shift + ((int) (word >>> 24) & 0xFF)) << 3
          | bit(bitmap, shift + ((int) (word >>> 32) & 0xFF)) << 4
          | bit(bitmap, shift + ((int) (word >>> 40) & 0xFF)) << 5
          | bit(bitmap, shift + ((int) (word >>> 48) & 0xFF)) << 6
          | bit(bitmap, shift + ((int) (word >>> 56) & 0xFF)) << 7;
    }
  }

  private static final class OfChars extends Narrow {
    OfChars(byte[] data) {
      super(data);
    }

    /**
     * With the top bit of each part spare, as in dates, no subtraction borrows from a neighbour.
     */
    @Override
    void keepBetween(long low, long high, long largest, Marks marks) {
      if (largest > Short.MAX_VALUE) {
        keepBetween(low, high, marks);
        return;
      }
      byte[] from = data;
      byte[] bits = marks.bits;
      long tops = EACH_CHAR << 15;
      long raise = tops - low * EACH_CHAR;
      long highs = tops + high * EACH_CHAR;
      for (int block = 0, first = marks.first * 2, end = marks.blockCount(); block < end; block++) {
        long front = (long) LONG.get(from, first + block * 16);
        long back = (long) LONG.get(from, first + block * 16 + 8);
        long flags =
            ((front + raise) & (highs - front) & tops) >>> 15
                | ((back + raise) & (highs - back) & tops) >>> 11;
        bits[block] &= (byte) ((flags * (GATHER_CHARS >>> 4)) >>> 56);
      }
    }

    private static int at(byte[] data, int row) {
      return (char) CHAR.get(data, row * 2);
    }

    @Override
    void unpack(long min, int first, int count, long[] out) {
      byte[] from = data;
      for (int i = 0; i < count; i++) {
        out[i] = min + at(from, first + i);
      }
    }

    @Override
    void unpack(long min, int offset, int[] rows, int count, long[] out) {
      byte[] from = data;
      for (int i = 0; i < count; i++) {
        out[i] = min + at(from, offset + rows[i]);
      }
    }

    @Override
    void keepBetween(long low, long high, Marks marks) {
      byte[] from = data;
      byte[] bits = marks.bits;
      long lows = low * EACH_CHAR;
      long highs = high * EACH_CHAR;
      for (int block = 0, at = marks.first * 2, end = marks.blockCount();
          block < end;
          block++, at += 16) {
        bits[block] &=
            (byte) (between(from, at, lows, highs) | between(from, at + 8, lows, highs) << 4);
      }
    }

    private static int between(byte[] data, int at, long lows, long highs) {
      long flags = between((long) LONG.get(data, at), lows, highs, EACH_CHAR << 15);
      return (int) (((flags >>> 15) * GATHER_CHARS) >>> 60);
    }

    @Override
    int keepBlocksWithKeys(long[] bitmap, int shift, Marks marks, int count) {
      byte[] from = data;
      byte[] bits = marks.bits;
      int[] blocks = marks.blocks;
      int kept = 0;
      for (int i = 0, first = marks.first; i < count; i++) {
        int block = blocks[i];
        int row = first + block * Marks.BLOCK;
        int any = mayHaveAny(bitmap, shift + at(from, row), shift + at(from, row + 7));
        bits[block] &= (byte) -any;
        blocks[kept] = block;
        kept += any;
      }
      return kept;
    }

    @Override
    void keepKeys(long[] bitmap, int shift, Marks marks, int count) {
      byte[] from = data;
      byte[] bits = marks.bits;
      int[] blocks = marks.blocks;
      for (int i = 0, first = marks.first; i < count; i++) {
        int block = blocks[i];
        int at = (first + block * Marks.BLOCK) * 2;
        bits[block] &=
            (byte)
                (keys(bitmap, shift, (long) LONG.get(from, at))
                    | keys(bitmap, shift, (long) LONG.get(from, at + 8)) << 4);
      }
    }

    private static int keys(long[] bitmap, int shift, long word) {
      return bit(bitmap, shift + ((int) word & 0xFFFF))
          | bit(bitmap, shift + ((int) (word >>> 16) & 0xFFFF)) << 1
          | bit(bitmap, shift + ((int) (word >>> 32) & 0xFFFF)) << 2
          | bit(bitmap, shift + ((int) (word >>> 48) & 0xFFFF)) << 3;
    }
  }

  private static final class OfInts extends Narrow {
    OfInts(byte[] data) {
      super(data);
    }

    private static int at(byte[] data, int row) {
      return (int) INT.get(data, row * 4);
    }

    @Override
    void unpack(long min, int first, int count, long[] out) {
      byte[] from = data;
      for (int i = 0; i < count; i++) {
        out[i] = min + at(from, first + i);
      }
    }

    @Override
    void unpack(long min, int offset, int[] rows, int count, long[] out) {
      byte[] from = data;
      for (int i = 0; i < count; i++) {
        out[i] = min + at(from, offset + rows[i]);
      }
    }

    @Override
    void keepBetween(long low, long high, Marks marks) {
      byte[] from = data;
      byte[] bits = marks.bits;
      long lows = low * EACH_INT;
      long highs = high * EACH_INT;
      for (int block = 0, at = marks.first * 4, end = marks.blockCount();
          block < end;
          block++, at += 32) {
        bits[block] &=
            (byte)
                (between(from, at, lows, highs)
                    | between(from, at + 8, lows, highs) << 2
                    | between(from, at + 16, lows, highs) << 4
                    | between(from, at + 24, lows, highs) << 6);
      }
    }

    private static int between(byte[] data, int at, long lows, long highs) {
      long flags = between((long) LONG.get(data, at), lows, highs, EACH_INT << 31);
      return (int) (((flags >>> 31) * GATHER_INTS) >>> 62);
    }

    @Override
    int keepBlocksWithKeys(long[] bitmap, int shift, Marks marks, int count) {
      byte[] from = data;
      byte[] bits = marks.bits;
      int[] blocks = marks.blocks;
      int kept = 0;
      for (int i = 0, first = marks.first; i < count; i++) {
        int block = blocks[i];
        int row = first + block * Marks.BLOCK;
        int any = mayHaveAny(bitmap, shift + at(from, row), shift + at(from, row + 7));
        bits[block] &= (byte) -any;
        blocks[kept] = block;
        kept += any;
      }
      return kept;
    }

    @Override
    void keepKeys(long[] bitmap, int shift, Marks marks, int count) {
      byte[] from = data;
      byte[] bits = marks.bits;
      int[] blocks = marks.blocks;
      for (int i = 0, first = marks.first; i < count; i++) {
        int block = blocks[i];
        int at = (first + block * Marks.BLOCK) * 4;
        bits[block] &=
            (byte)
                (keys(bitmap, shift, (long) LONG.get(from, at))
                    | keys(bitmap, shift, (long) LONG.get(from, at + 8)) << 2
                    | keys(bitmap, shift, (long) LONG.get(from, at + 16)) << 4
                    | keys(bitmap, shift, (long) LONG.get(from, at + 24)) << 6);
      }
    }

    private static int keys(long[] bitmap, int shift, long word) {
      return bit(bitmap, shift + ((int) word)) | bit(bitmap, shift + ((int) (word >>> 32))) << 1;
    }
  }

  private static final class OfLongs extends Distances {
    OfLongs(byte[] data) {
      super(data);
    }

    @Override
    void unpack(long min, int first, int count, long[] out) {
      byte[] from = data;
      for (int i = 0; i < count; i++) {
        out[i] = min + (long) LONG.get(from, (first + i) * 8);
      }
    }

    @Override
    void unpack(long min, int offset, int[] rows, int count, long[] out) {
      byte[] from = data;
      for (int i = 0; i < count; i++) {
        out[i] = min + (long) LONG.get(from, (offset + rows[i]) * 8);
      }
    }
  }
}
