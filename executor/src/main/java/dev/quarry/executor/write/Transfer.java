package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.planner.physical.RowConversion;
import dev.quarry.planner.physical.TableRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a schema change does with each row that its table has.
 *
 * @param rules the table's new version, with only those of its rules that are to be applied
 * @param conversion null if the stored rows serve the new version as they are
 * @param filled the indexes that get entries, which include the clustered key if rows are converted
 * @param drawsIds whether the AUTO_INCREMENT column is new, so that rows without an id get one
 */
public record Transfer(
    TableRules rules, @Nullable RowConversion conversion, List<Index> filled, boolean drawsIds) {

  /** The version that describes the stored rows. */
  public Table source() {
    return conversion == null ? rules.table() : conversion.from();
  }

  /** As the process list puts it. */
  public String purpose() {
    return conversion != null
        ? "rewriting the table"
        : filled.isEmpty() ? "checking the rows" : "building an index";
  }

  /** Whether it stores the rows themselves anew. */
  public boolean writesRows() {
    return filled.contains(rules.table().clusteredKey());
  }

  /** Whether rows are numbered, and so must be taken in order. */
  public boolean numbersRows() {
    return drawsIds || (rules.table().hasRowId() && !source().hasRowId());
  }

  /** Whether a row gives the same entries each time, so that they can be found again. */
  public boolean isRepeatable() {
    return !numbersRows() && (conversion == null || conversion.isDeterministic());
  }
}
