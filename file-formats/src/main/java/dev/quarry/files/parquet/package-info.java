/**
 * Parquet. Apache Parquet's column library encodes and decodes the pages. Its file library needs
 * Hadoop, so the footer and the page headers are read and written here.
 */
@NullMarked
package dev.quarry.files.parquet;

import org.jspecify.annotations.NullMarked;
