/**
 * Keeps the schema in the store, changes it atomically, and holds what goes with each table: its
 * counters, its statistics, and the metadata locks of those who use it.
 *
 * <p>May use types and the store interface.
 */
package dev.quarry.catalog;
