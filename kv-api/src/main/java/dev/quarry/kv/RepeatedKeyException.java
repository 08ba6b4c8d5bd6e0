package dev.quarry.kv;

/** A bulk load was given one key twice. */
public final class RepeatedKeyException extends RuntimeException {
  private final byte[] key;

  public RepeatedKeyException(Bytes key) {
    this.key = key.toArray();
  }

  public byte[] key() {
    return key;
  }
}
