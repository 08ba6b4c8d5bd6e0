package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.View;
import org.jspecify.annotations.Nullable;

/**
 * What a view asks of the rows that are written through it. Each query reads the stored columns of
 * one row, and has a result if the row passes.
 *
 * @param check for a new or changed row, under WITH CHECK OPTION. In an UPDATE of a join view it
 *     goes on to read the row of the view's other tables
 * @param shown for a row that REPLACE is about to delete
 */
public record ViewRules(View view, @Nullable RowQuery check, @Nullable RowQuery shown) {}
