package dev.quarry.executor.write;

import com.google.common.collect.Maps;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Transaction;
import dev.quarry.planner.physical.TableRules;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.Map;

/** Tests the rows that a table has against constraints that are being added to it. */
public final class RowValidator {
  private RowValidator() {}

  /**
   * Fails at the first row that violates one of the named checks or the keys. Returns the count of
   * rows.
   */
  public static long validate(
      TableRules all,
      List<String> checks,
      List<ForeignKey> keys,
      Transaction transaction,
      EvaluationContext context) {
    Table table = all.table();
    Vector[] columns = RowReader.vectorsFor(table);
    Map<String, Expression> conditions = Maps.filterKeys(all.checks(), checks::contains);
    RowRules rules =
        new RowRules(
            new TableRules(table, all.row(), Map.of(), Map.of(), conditions, List.of(), List.of()),
            columns,
            null,
            context);
    List<ParentCheck> parents =
        all.parents().stream()
            .filter(reference -> keys.contains(reference.key()))
            .map(reference -> new ParentCheck(reference, transaction))
            .toList();
    RowDecoder decoder = new RowDecoder(table.storedColumns());
    long count = 0;
    try (Cursor rows = transaction.openCursor(ParentCheck.SHARED)) {
      for (rows.seek(KeyCodec.range(table.clusteredKey()), false); rows.next(); count++) {
        context.checkCancelled();
        for (Vector column : columns) {
          column.clear();
        }
        decoder.decode(rows.value(), columns);
        rules.complete(1, (column, row) -> {});
        rules.check(0);
        for (ParentCheck parent : parents) {
          parent.check(columns, 0);
        }
      }
    }
    return count;
  }
}
