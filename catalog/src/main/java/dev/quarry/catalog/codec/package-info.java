/**
 * How rows and index entries are laid out as keys and values.
 *
 * <p>{@link dev.quarry.catalog.codec.KeyCodec} gives the order-preserving form of a value, {@link
 * dev.quarry.catalog.codec.RowEncoder} the form of a row, and {@link
 * dev.quarry.catalog.codec.IndexEncoder} how the two make up an entry. Encoders and decoders are
 * reusable, allocate nothing per row, and are used by one thread at a time.
 */
package dev.quarry.catalog.codec;
