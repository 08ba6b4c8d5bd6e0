package dev.quarry.executor.write;

import dev.quarry.catalog.CatalogSession;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.kv.WouldBlock;
import java.util.function.Consumer;

/** What a session's writes run in, and what the last one did. */
public final class WriteContext {
  /** A statement that writes more than this is too long for a thread that must not be held up. */
  private static final int SHORT_STATEMENT_ROWS = 500;

  final EvaluationContext evaluation;
  final CatalogSession session;
  final DrawnIds drawnIds;
  final RowTriggers.Source triggers;
  private final Consumer<Table> cascadeCheck;
  boolean zeroAsksForId = true;
  boolean checksForeignKeys = true;

  long idStep = 1;
  long idOffset = 1;

  /** {@code insert_id}. */
  long forcedId;

  long affectedRows;
  long inputRows;
  long unchangedRows;
  private long cascadedRows;
  long duplicates;
  long generatedId;
  long lastExplicitId;

  /**
   * @param cascadeCheck is told of each table in which a cascade is about to change a row, and may
   *     refuse
   */
  public WriteContext(
      EvaluationContext evaluation,
      CatalogSession session,
      DrawnIds drawnIds,
      RowTriggers.Source triggers,
      Consumer<Table> cascadeCheck) {
    this.drawnIds = drawnIds;
    this.triggers = triggers;
    this.cascadeCheck = cascadeCheck;
    this.evaluation = evaluation;
    this.session = session;
  }

  public void resetCounts() {
    affectedRows = 0;
    inputRows = 0;
    unchangedRows = 0;
    cascadedRows = 0;
    duplicates = 0;
    generatedId = 0;
    lastExplicitId = 0;
  }

  void checkShort(long rows) {
    if (rows > SHORT_STATEMENT_ROWS && !session.transaction().mayBlock()) {
      throw WouldBlock.INSTANCE;
    }
  }

  void countCascadedRow(Table table) {
    cascadeCheck.accept(table);
    checkShort(++cascadedRows);
  }

  public void setChecksForeignKeys(boolean checks) {
    checksForeignKeys = checks;
  }

  /** {@code auto_increment_increment}, {@code auto_increment_offset} and {@code insert_id}. */
  public void setIdSeries(long step, long offset, long first) {
    forcedId = first;
    idStep = step;
    idOffset = offset;
  }

  /** The rows that an update matched and left as they were. */
  public long unchangedRows() {
    return unchangedRows;
  }

  /** Off under the sql_mode NO_AUTO_VALUE_ON_ZERO. */
  public void setZeroAsksForId(boolean asks) {
    zeroAsksForId = asks;
  }

  /** The rows that were inserted, deleted or really changed. A replaced row counts as two. */
  public long affectedRows() {
    return affectedRows;
  }

  /** The rows that the statement was given: an UPDATE's matched rows, an INSERT's records. */
  public long inputRows() {
    return inputRows;
  }

  /** The rows that were skipped under IGNORE, deleted by REPLACE, or changed by an upsert. */
  public long duplicates() {
    return duplicates;
  }

  /** The first id that was generated and stored, for LAST_INSERT_ID(); 0 if there was none. */
  public long generatedId() {
    return generatedId;
  }

  /** The id that the client is told: the generated one, or else the last that it gave itself. */
  public long insertId() {
    return generatedId != 0 ? generatedId : lastExplicitId;
  }

  /** How many rows a table has, by its statistics. */
  public long estimatedRows(Table table) {
    return session.statistics(table).rowCount();
  }
}
