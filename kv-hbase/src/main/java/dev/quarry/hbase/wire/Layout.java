package dev.quarry.hbase.wire;

import com.google.protobuf.ByteString;
import dev.quarry.kv.Keys;

/** How Quarry's keys lie in an HBase table, whose row keys they are. */
@SuppressWarnings("MutablePublicArray") // HBase names families by arrays, and only reads them
public final class Layout {
  /** To be raised with any change to the calls, to fragments or to what a function computes. */
  public static final int CALL_VERSION = 1;

  /** A key's versions, with their times of commit as the cells' timestamps. */
  public static final byte[] DATA = {'d'};

  public static final byte[] LOCKS = {'l'};

  /** Under a transaction's primary key, whether and when it has committed. */
  public static final byte[] OUTCOMES = {'o'};

  /** The attribute of a Get that carries a call. */
  public static final String CALL = "quarry";

  public static final String OBSERVER = "dev.quarry.hbase.region.QuarryObserver";

  /** The store's own keys, above those of every table. */
  public static final int DROPS_SPACE = -2;

  /** Its region holds no table, so that no load holds it up. */
  public static final ByteString CLOCK = ByteString.copyFrom(Keys.prefix(-1));

  /** Stands for the start of the first region, since a call needs a row. */
  public static final ByteString FIRST_KEY = ByteString.copyFrom(new byte[1]);

  /** HBase's limit, less room to make a bound of any key. */
  public static final int MAX_KEY_LENGTH = 32_000;

  /** Just under HBase's default limit for a cell. */
  public static final int MAX_VALUE_LENGTH = 10_000_000;

  public static final long UNDECIDED = 0;
  public static final long ABORTED = -1;

  private Layout() {}
}
