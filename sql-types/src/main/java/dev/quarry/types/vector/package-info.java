/**
 * Columns of values in primitive arrays, and the chunks that carry them between operators.
 *
 * <p>Vectors are always dense. A selection is a view ({@link
 * dev.quarry.types.vector.SelectedChunk}) that copies a column's chosen rows only when someone asks
 * for that column, so loops never index through a selection and unread columns cost nothing.
 */
package dev.quarry.types.vector;
