package dev.quarry.files.text;

import dev.quarry.files.FileColumn;
import dev.quarry.types.file.DateOrder;

/**
 * A column of a text file, and how its cells are read.
 *
 * @param position among the file's columns
 */
record TextColumn(FileColumn column, int position, char decimalMark, DateOrder order) {}
