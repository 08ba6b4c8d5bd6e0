package dev.quarry.kv;

import java.time.Duration;

/**
 * One transaction held up by another. Both are known by their {@linkplain Transaction#setOwner
 * owners}.
 *
 * @param space that of the key that is wanted
 */
public record LockWait(long waiter, long blocker, int space, boolean exclusive, Duration waited) {}
