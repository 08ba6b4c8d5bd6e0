/**
 * CSV, TSV and JSON Lines. A file is cut into blocks of whole records, which all cores parse: once
 * for a survey that settles the types, and again for each scan.
 */
@NullMarked
package dev.quarry.files.text;

import org.jspecify.annotations.NullMarked;
