/**
 * A transaction's uncommitted writes: sorted, undoable, and as large as the disk allows.
 *
 * <p>Writes are numbered in order. A <em>mark</em> is the number that the next write will get:
 * reading at a mark shows only earlier writes, and rolling back to it forgets the later ones.
 */
package dev.quarry.kv.buffer;
