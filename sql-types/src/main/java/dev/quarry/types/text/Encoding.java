package dev.quarry.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.BitSet;
import java.util.function.Supplier;

/** The bytes of a character set that is no part of UTF-8. The JDK supplies the tables. */
interface Encoding {
  boolean contains(int codePoint);

  /** Appends the bytes of some UTF-8, all of whose characters the set contains. */
  void encode(Slice text, ByteBuilder out);

  /** Appends the UTF-8 of the longest valid prefix, and returns where that ends. */
  int decode(Slice bytes, ByteBuilder out);

  /** A set of one byte a character, whose lower half is ASCII. */
  final class SingleByte implements Encoding {
    private static final char UNUSED = '\uFFFD';

    private final String characters;

    /**
     * MySQL's latin1 maps the bytes that Windows-1252 leaves unused to the controls of the same
     * number.
     */
    SingleByte(String name, boolean fillsGaps) {
      byte[] all = new byte[256];
      for (int i = 0; i < all.length; i++) {
        all[i] = (byte) i;
      }
      char[] decoded = new String(all, Charset.forName(name)).toCharArray();
      for (char i = 0; fillsGaps && i < decoded.length; i++) {
        decoded[i] = decoded[i] == UNUSED ? i : decoded[i];
      }
      characters = new String(decoded);
    }

    private int byteOf(int codePoint) {
      return codePoint < characters.length() && characters.charAt(codePoint) == codePoint
          ? codePoint
          : codePoint == UNUSED ? -1 : characters.indexOf(codePoint, 0x80);
    }

    @Override
    public boolean contains(int codePoint) {
      return byteOf(codePoint) >= 0;
    }

    @Override
    public void encode(Slice text, ByteBuilder out) {
      for (int at = text.start(); at < text.end(); at = Utf8.next(text.data(), at, text.end())) {
        int unit = byteOf(Utf8.codePointAt(text.data(), at, text.end()) & Integer.MAX_VALUE);
        out.append(unit < 0 ? '?' : unit);
      }
    }

    @Override
    public int decode(Slice bytes, ByteBuilder out) {
      for (int at = bytes.start(); at < bytes.end(); at++) {
        char character = characters.charAt(bytes.data()[at] & 0xFF);
        if (character == UNUSED) {
          return at;
        }
        Utf8.append(character, out);
      }
      return bytes.end();
    }
  }

  /** GBK, or GB18030, which has all of Unicode. */
  final class Chinese implements Encoding {
    private static final char EURO = '€';

    private final String name;
    private final Supplier<BitSet> repertoire = Suppliers.memoize(this::gbkRepertoire);

    Chinese(String name) {
      this.name = name;
    }

    /** The JDK's GBK also has the euro sign and private characters, which MySQL's lacks. */
    private BitSet gbkRepertoire() {
      CharsetEncoder encoder = Charset.forName(name).newEncoder();
      BitSet found = new BitSet();
      for (char c = 0; c < Character.MAX_VALUE; c++) {
        found.set(
            c, c != EURO && Character.getType(c) != Character.PRIVATE_USE && encoder.canEncode(c));
      }
      return found;
    }

    @Override
    public boolean contains(int codePoint) {
      return !name.equals("GBK") || repertoire.get().get(codePoint);
    }

    @Override
    public void encode(Slice text, ByteBuilder out) {
      out.append(text.toString().getBytes(Charset.forName(name)));
    }

    @Override
    public int decode(Slice bytes, ByteBuilder out) {
      ByteBuffer source = ByteBuffer.wrap(bytes.data(), bytes.start(), bytes.length());
      CharBuffer text = CharBuffer.allocate(bytes.length());
      Charset.forName(name).newDecoder().decode(source, text, true);
      out.append(text.flip().toString().getBytes(UTF_8));
      return source.position();
    }
  }
}
