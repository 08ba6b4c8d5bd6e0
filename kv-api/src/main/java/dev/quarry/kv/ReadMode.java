package dev.quarry.kv;

/**
 * How a transaction's cursor reads.
 *
 * @param seesStatement whether the running statement's own writes show. They do for constraint
 *     checks, and must not for a scan that feeds those writes
 */
public record ReadMode(LockMode lock, WaitPolicy waitPolicy, boolean seesStatement) {
  public static final ReadMode SNAPSHOT = locking(LockMode.NONE, WaitPolicy.WAIT);
  public static final ReadMode FOR_UPDATE = locking(LockMode.EXCLUSIVE, WaitPolicy.WAIT);

  public static ReadMode locking(LockMode lock, WaitPolicy waitPolicy) {
    return new ReadMode(lock, waitPolicy, false);
  }

  public ReadMode seeingStatement() {
    return new ReadMode(lock, waitPolicy, true);
  }
}
