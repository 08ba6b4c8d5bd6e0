package dev.quarry.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CollatorTest {
  /** The expected orders are those of MySQL's STRCMP. */
  @ParameterizedTest
  @CsvSource({
    "UTF8MB4_0900_AI_CI, Résumé, resume, 0",
    "UTF8MB4_0900_AI_CI, Straße, STRASSE, 0",
    "UTF8MB4_0900_AI_CI, 'a ', a, 1",
    "UTF8MB4_0900_AI_CI, _, -, -1",
    "UTF8MB4_0900_AI_CI, ~, 0, -1",
    "UTF8MB4_0900_AI_CI, 一, 㐀, -1",
    "UTF8MB4_0900_AI_CI, 🍣, 🍺, -1",
    "UTF8MB4_GENERAL_CI, 🍣, 🍺, 0",
    "UTF8MB4_GENERAL_CI, ß, s, 0",
    "UTF8MB4_GENERAL_CI, 'a ', A, 0",
    "UTF8MB4_GENERAL_CI, 'a\t', a, -1",
    "UTF8MB4_UNICODE_CI, ß, ss, 0",
    "UTF8MB4_CZECH_CI, chata, hrad, 1",
    "UTF8MB4_TURKISH_CI, I, i, -1",
    "UTF8MB4_HU_0900_AI_CI, ccs, cscs, 0",
    "LATIN1_GERMAN2_CI, Müller, MUELLER, 0",
    "LATIN5_TURKISH_CI, İ, i, 0",
    "UTF8MB4_BIN, 'a ', a, 0",
    "UTF8MB4_BIN, B, a, -1",
    "UTF8MB4_0900_BIN, 'a ', a, 1"
  })
  void ordersAsMySqlDoes(Collation collation, String left, String right, int expected) {
    assertThat(compare(collation, left.getBytes(UTF_8), right.getBytes(UTF_8))).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource(Collation.class)
  void agreesWithItselfOnAllAsciiCharacters(Collation collation) {
    for (int a = 0; a < 128; a++) {
      for (int b = 0; b < a; b++) {
        assertConsistent(collation, new byte[] {(byte) a, 'x'}, new byte[] {(byte) b, 'x'});
      }
    }
  }

  @Property(tries = 5000)
  void orderHashAndKeyAgree(
      @ForAll Collation collation,
      @ForAll boolean longPrefix,
      @ForAll("strings") byte[] left,
      @ForAll("strings") byte[] right) {
    byte[] prefix = (longPrefix ? "a common start of some length" : "").getBytes(UTF_8);
    assertConsistent(
        collation,
        new ByteBuilder().append(prefix).append(left).toBytes(),
        new ByteBuilder().append(prefix).append(right).toBytes());
  }

  /** Otherwise a character could equal one without that space, and the keys would part. */
  @ParameterizedTest
  @EnumSource(Collation.class)
  void equalFirstCharactersStartKeysAlike(Collation collation) {
    Collator collator = collation.collator();
    Assumptions.assumeTrue(collator.weighsCharactersAlone());
    int last =
        collation.sqlName().matches(".*(0900_a._c.|mb4_unicode.*|mb4_general.*)") ? 0xD7FF : 0x24F;
    for (int codePoint = 0; codePoint <= last; codePoint++) {
      byte[] first = Character.toString(codePoint).getBytes(UTF_8);
      if (!collator.equal(first, 0, first.length, first, 0, 0)) {
        ByteBuilder start = new ByteBuilder();
        collator.appendKeyStart(first, 0, first.length, start);
        ByteBuilder expected = new ByteBuilder().append(start.slice());
        collator.appendKeyStart(new byte[] {'x'}, 0, 1, expected);
        byte[] whole = new ByteBuilder().append(first).append("x\té".getBytes(UTF_8)).toBytes();
        ByteBuilder key = new ByteBuilder();
        collator.appendSortKey(whole, 0, whole.length, key);
        assertThat(key.toBytes()).as("U+%04X", codePoint).startsWith(expected.toBytes());
      }
    }
  }

  @Provide
  Arbitrary<byte[]> strings() {
    return Arbitraries.of("e", "E", "é", " ", "\u00a0", "\t", "\0", "ß", "s", "가", "🍣", "?")
        .list()
        .ofMaxSize(3)
        .map(
            parts -> {
              byte[] bytes = String.join("", parts).getBytes(UTF_8);
              for (int i = 0; i < bytes.length; i++) {
                bytes[i] = bytes[i] == '?' ? (byte) 0xFE : bytes[i];
              }
              return bytes;
            });
  }

  private static void assertConsistent(Collation collation, byte[] left, byte[] right) {
    Collator collator = collation.collator();
    int order = compare(collation, left, right);
    byte[] leftKey = key(collator, left);
    byte[] rightKey = key(collator, right);
    assertThat(Integer.signum(Arrays.compareUnsigned(leftKey, rightKey))).isEqualTo(order);
    assertThat(Arrays.mismatch(leftKey, rightKey))
        .isLessThan(Math.min(leftKey.length, rightKey.length));
    assertThat(collator.equal(left, 0, left.length, right, 0, right.length)).isEqualTo(order == 0);
    assertThat(collator.hash(left, 0, left.length) == collator.hash(right, 0, right.length))
        .isEqualTo(order == 0);
  }

  private static int compare(Collation collation, byte[] left, byte[] right) {
    return Integer.signum(
        collation.collator().compare(left, 0, left.length, right, 0, right.length));
  }

  private static byte[] key(Collator collator, byte[] text) {
    ByteBuilder key = new ByteBuilder();
    collator.appendSortKey(text, 0, text.length, key);
    return key.toBytes();
  }
}
