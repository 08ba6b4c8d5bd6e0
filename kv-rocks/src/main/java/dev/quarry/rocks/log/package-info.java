/** The log of commits, which makes them durable until RocksDB has them in its table files. */
@NullMarked
package dev.quarry.rocks.log;

import org.jspecify.annotations.NullMarked;
