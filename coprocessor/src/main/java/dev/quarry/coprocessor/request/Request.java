package dev.quarry.coprocessor.request;

import dev.quarry.coprocessor.Fragment;
import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.coprocessor.scan.RangeSource;
import dev.quarry.expression.EvaluationContext;
import java.util.List;

/**
 * One run of a fragment, complete in itself: it has values in place of parameters and outer
 * columns.
 *
 * @param context holds the settings that affect evaluation
 */
public record Request(
    Fragment fragment, RangeSource ranges, List<ColumnFilter> filters, EvaluationContext context) {}
