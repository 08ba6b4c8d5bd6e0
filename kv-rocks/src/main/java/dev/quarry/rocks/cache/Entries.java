package dev.quarry.rocks.cache;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Keys;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * An entry of a page is one array that never changes.
 *
 * <pre>
 * version (8 bytes) | key length (4) | kind (1) | key | value
 * </pre>
 */
public final class Entries {
  /** What an entry knows of its key. */
  public enum Kind {
    VALUE,
    DELETED,
    /** The value is too large to keep, or the result of a merge. */
    UNKNOWN
  }

  private static final Kind[] KINDS = Kind.values();
  private static final int MAX_VALUE_LENGTH = 4 << 10;
  private static final int KEY_LENGTH_AT = 8;
  private static final int KIND_AT = 12;
  private static final int KEY_AT = 13;

  /** An array's header, its padding, the reference to it, and its head. */
  private static final int OVERHEAD = 32;

  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());

  private Entries() {}

  @SuppressWarnings("EnumOrdinal") // entries are never stored
  static byte[] of(long version, Kind kind, Bytes key, Bytes value) {
    Kind kept = kind == Kind.VALUE && value.length() > MAX_VALUE_LENGTH ? Kind.UNKNOWN : kind;
    int valueLength = kept == Kind.VALUE ? value.length() : 0;
    byte[] entry = new byte[KEY_AT + key.length() + valueLength];
    LONG.set(entry, 0, version);
    INT.set(entry, KEY_LENGTH_AT, key.length());
    entry[KIND_AT] = (byte) kept.ordinal();
    System.arraycopy(key.data(), 0, entry, KEY_AT, key.length());
    System.arraycopy(value.data(), 0, entry, KEY_AT + key.length(), valueLength);
    return entry;
  }

  /** What the entry tells a reader of that version. */
  public static Kind kindAt(byte[] entry, long version) {
    return (long) LONG.get(entry, 0) > version ? Kind.UNKNOWN : KINDS[entry[KIND_AT]];
  }

  static boolean isDeleted(byte[] entry) {
    return KINDS[entry[KIND_AT]] == Kind.DELETED;
  }

  private static int keyLength(byte[] entry) {
    return (int) INT.get(entry, KEY_LENGTH_AT);
  }

  static byte[] key(byte[] entry) {
    return Arrays.copyOfRange(entry, KEY_AT, KEY_AT + keyLength(entry));
  }

  public static void readKey(byte[] entry, Bytes key) {
    key.set(entry, KEY_AT, keyLength(entry));
  }

  public static void readValue(byte[] entry, Bytes value) {
    int start = KEY_AT + keyLength(entry);
    value.set(entry, start, entry.length - start);
  }

  static long retainedBytes(byte[] entry) {
    return (long) OVERHEAD + entry.length;
  }

  static long head(byte[] entry) {
    return Heads.of(entry, KEY_AT, keyLength(entry));
  }

  static int compareKey(byte[] entry, byte[] key, int keyLength) {
    return Keys.compare(entry, KEY_AT, keyLength(entry), key, keyLength);
  }
}
