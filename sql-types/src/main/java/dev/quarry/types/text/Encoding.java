package dev.quarry.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.BitSet;
import java.util.function.IntPredicate;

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
    SingleByte(Charset charset, IntPredicate inMySql) {
      byte[] all = new byte[256];
      for (int i = 0; i < all.length; i++) {
        all[i] = (byte) i;
      }
      char[] decoded = new String(all, charset).toCharArray();
      for (char i = 0x80; i < decoded.length; i++) {
        char character = decoded[i] == UNUSED && i < 0xA0 ? i : decoded[i];
        decoded[i] = inMySql.test(character) ? character : UNUSED;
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

  /** A set whose characters may take several bytes. */
  record MultiByte(Charset charset, IntPredicate repertoire) implements Encoding {
    private static final int NO_BREAK_SPACE = 0xFEFF;

    /** The characters that both the JDK and MySQL have in a set, which differ at the edges. */
    static MultiByte shared(Charset charset, IntPredicate inMySql) {
      CharsetEncoder encoder = charset.newEncoder();
      BitSet found = new BitSet();
      for (char c = 0; c < Character.MAX_VALUE; c++) {
        found.set(c, c < 0x80 || (inMySql.test(c) && encoder.canEncode(c)));
      }
      return new MultiByte(charset, found::get);
    }

    @Override
    public boolean contains(int codePoint) {
      return repertoire.test(codePoint);
    }

    @Override
    public void encode(Slice text, ByteBuilder out) {
      out.append(text.toString().getBytes(charset));
    }

    @Override
    public int decode(Slice bytes, ByteBuilder out) {
      ByteBuffer source = ByteBuffer.wrap(bytes.data(), bytes.start(), bytes.length());
      // The JDK drops this character from the start of UTF-32, as a byte-order mark.
      if (charset.name().equals("UTF-32BE")
          && source.remaining() >= Integer.BYTES
          && source.getInt(bytes.start()) == NO_BREAK_SPACE) {
        Utf8.append(NO_BREAK_SPACE, out);
      }
      CharBuffer text = CharBuffer.allocate(bytes.length());
      charset.newDecoder().decode(source, text, true);
      int valid = text.flip().codePoints().takeWhile(repertoire).map(Character::charCount).sum();
      if (valid < text.limit()) {
        // Once more, with room for only the valid characters, to learn where their bytes end.
        charset.newDecoder().decode(source.position(bytes.start()), text.limit(valid), true);
        text.flip();
      }
      out.append(text.toString().getBytes(UTF_8));
      return source.position();
    }
  }
}
