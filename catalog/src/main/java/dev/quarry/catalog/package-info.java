/**
 * Schema objects, their storage and versions, the table codec, and statistics.
 *
 * <p>May use types and the store interface.
 */
package dev.quarry.catalog;
