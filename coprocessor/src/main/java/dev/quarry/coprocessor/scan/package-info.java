/** Reads a table's rows into chunks, from the store or from the column copy. */
package dev.quarry.coprocessor.scan;
