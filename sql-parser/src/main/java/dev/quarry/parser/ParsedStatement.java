package dev.quarry.parser;

import dev.quarry.parser.ast.Statement;

/**
 * A statement, and where the text after it begins.
 *
 * @param markerCount how many {@code ?} it holds
 * @param next the offset past its semicolon and the blanks after that
 * @param hasMore whether any text follows
 * @param timeLimit the milliseconds of a MAX_EXECUTION_TIME hint, or zero
 */
public record ParsedStatement(
    Statement statement, int markerCount, int next, boolean hasMore, long timeLimit) {}
