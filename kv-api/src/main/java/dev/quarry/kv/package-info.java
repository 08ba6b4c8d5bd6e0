/**
 * The ordered key-value store as the SQL layer sees it: bytes, snapshots, transactions and locks.
 *
 * <p>Uses no other module.
 */
package dev.quarry.kv;
