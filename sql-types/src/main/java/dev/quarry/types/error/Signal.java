package dev.quarry.types.error;

import java.util.Map;

/**
 * What SIGNAL has said about a condition, in place of what its {@link ErrorCode} would.
 *
 * @param items by their names in SQL, such as TABLE_NAME
 */
public record Signal(int number, String sqlState, Map<String, String> items) {}
