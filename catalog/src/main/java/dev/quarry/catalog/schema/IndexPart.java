package dev.quarry.catalog.schema;

/** One column of an index. NULL is the lowest value. */
public record IndexPart(Column column, boolean descending) {}
