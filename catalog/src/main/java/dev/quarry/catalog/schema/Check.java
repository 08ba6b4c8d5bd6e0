package dev.quarry.catalog.schema;

/** A CHECK constraint, with its condition as canonical SQL. */
public record Check(String name, String sql, boolean enforced) {}
