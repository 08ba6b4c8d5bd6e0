package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.LocalResult;
import dev.quarry.embedded.client.SqlText;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import java.util.List;

/**
 * The ids that an execution or a batch has generated. The engine reports each statement's first.
 */
final class GeneratedKeys {
  private static final List<ResultColumn> COLUMNS =
      List.of(ResultColumn.computed("GENERATED_KEY", SqlType.UNSIGNED_BIGINT, false));

  private final LongVector ids = new LongVector();

  void add(SqlText text, LocalResult result, Variables variables) {
    if (result.insertId() == 0) {
      return;
    }
    long rows = result.affectedRows();
    if (rows > 1 && text.isUpsert()) {
      // Its count includes updated rows, twice.
      rows = 1;
    } else if (text.firstWord().equals("REPLACE")) {
      rows = result.recordCount();
    }
    long step = variables.number(SystemVariable.AUTO_INCREMENT_INCREMENT);
    for (long i = 0; i < rows; i++) {
      ids.append(result.insertId() + i * step);
    }
  }

  LocalResult rows() {
    return new LocalResult(COLUMNS, new ColumnChunk(ids.size(), ids));
  }
}
