package dev.quarry.planner.physical;

import com.google.common.collect.Maps;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Reference;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every written row of one table must be given, and must obey.
 *
 * @param row stands for the row's stored columns in the expressions
 * @param generated the values of the generated columns, in the order of the columns
 * @param timestamps the values of the columns that are ON UPDATE CURRENT_TIMESTAMP
 * @param checks by name, the conditions that may not be false
 * @param parents the table's own foreign keys
 * @param children the foreign keys that point to it; none if the statement only adds rows
 * @param partitions those that a row may go to, or null if the table has none
 */
public record TableRules(
    Table table,
    List<ColumnRef> row,
    Map<Column, Expression> generated,
    Map<Column, Expression> timestamps,
    Map<String, Expression> checks,
    List<Reference> parents,
    List<Reference> children,
    @Nullable PartitionChoice partitions) {

  /** The rules that a schema change applies to the rows that exist. */
  public TableRules only(boolean generates, List<String> checkNames, List<ForeignKey> keys) {
    return new TableRules(
        table,
        row,
        generates ? generated : Map.of(),
        Map.of(),
        Maps.filterKeys(checks, checkNames::contains),
        Lists.filter(parents, reference -> keys.contains(reference.key())),
        List.of(),
        partitions);
  }
}
