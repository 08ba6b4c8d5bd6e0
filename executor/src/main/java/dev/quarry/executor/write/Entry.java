package dev.quarry.executor.write;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.Transaction;
import dev.quarry.types.text.ByteBuilder;
import java.util.Arrays;

/** A reusable key and value. */
final class Entry {
  final ByteBuilder key = new ByteBuilder();
  final ByteBuilder value = new ByteBuilder();

  static boolean equal(ByteBuilder left, ByteBuilder right) {
    return Arrays.equals(left.data(), 0, left.length(), right.data(), 0, right.length());
  }

  static boolean equal(Bytes left, ByteBuilder right) {
    return left.compareTo(right.data(), right.length()) == 0;
  }

  /**
   * Writes the entry, and returns false if it is to be unique and its key is taken, which is then
   * locked in that mode.
   */
  boolean add(Transaction transaction, boolean unique, LockMode duplicateLock) {
    return add(transaction, key, value, unique, duplicateLock);
  }

  static boolean add(
      Transaction transaction,
      ByteBuilder key,
      ByteBuilder value,
      boolean unique,
      LockMode duplicateLock) {
    if (unique) {
      return transaction.insert(
          key.data(), key.length(), value.data(), value.length(), duplicateLock);
    }
    transaction.put(key.data(), key.length(), value.data(), value.length());
    return true;
  }

  void delete(Transaction transaction) {
    transaction.delete(key.data(), key.length());
  }
}
