package dev.quarry.executor.write;

import dev.quarry.catalog.Sequence;
import dev.quarry.catalog.TableState;
import dev.quarry.catalog.codec.EntrySet;
import dev.quarry.catalog.codec.EntrySetEncoder;
import dev.quarry.catalog.codec.IndexEncoder;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.planner.physical.RowConversion;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.number.Integers;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes stored rows through a {@link Transfer}, a chunk at a time, on one thread. */
public final class TransferLane {
  private static final int MAX_CHUNK_BYTES = 1 << 20;

  private final Transfer transfer;
  private final Table table;
  private final WriteContext context;
  private final TableState state;
  private final AtomicLong rowsDone;
  private final EntrySink sink;
  private final RowDecoder decoder;
  private final Vector[] stored;
  private final Vector[] decoded;
  private final List<Projection> steps = new ArrayList<>();
  private final Vector[] columns;
  private final RowRules rules;
  private final List<ParentCheck> parents;

  /** Null unless it writes rows, and into partitions. */
  private final @Nullable PartitionRouter router;

  private final RowEncoder rows;
  private final IndexEncoder clustered;
  private final IndexEncoder[] indexes;
  private final List<EntrySetEncoder> setIndexes;
  private final EntrySet entries = new EntrySet();
  private final Entry row = new Entry();
  private final Entry entry = new Entry();
  private int size;
  private long bytes;

  /**
   * @param parentRows reads the tables that foreign keys point to
   * @param rowsDone counts the rows of all lanes
   */
  public TransferLane(
      Transfer transfer,
      WriteContext context,
      Cursor parentRows,
      AtomicLong rowsDone,
      EntrySink sink) {
    this.transfer = transfer;
    this.context = context;
    this.rowsDone = rowsDone;
    this.sink = sink;
    table = transfer.rules().table();
    state = context.session.state(table);
    Table source = transfer.source();
    List<Column> read = source.storedColumns().stream().filter(this::isNeeded).toList();
    decoder = new RowDecoder(read);
    stored = RowReader.vectorsFor(source);
    decoded = read.stream().map(column -> stored[source.position(column)]).toArray(Vector[]::new);
    RowConversion conversion = transfer.conversion();
    if (conversion != null) {
      for (RowConversion.Step step : conversion.steps()) {
        steps.add(
            new Projection(step.values(), Scope.of(context.evaluation).withInput(step.input())));
      }
    }
    columns = conversion == null ? stored : new Vector[table.storedColumns().size()];
    rules = new RowRules(transfer.rules(), columns, null, context.evaluation);
    parents =
        transfer.rules().parents().stream()
            .map(reference -> new ParentCheck(reference, parentRows))
            .toList();
    router = transfer.writesRows() ? PartitionRouter.of(transfer.rules()) : null;
    rows = new RowEncoder(table);
    clustered = new IndexEncoder(table, table.clusteredKey());
    indexes =
        transfer.filled().stream()
            .filter(Index::isOrdinary)
            .map(index -> new IndexEncoder(table, index))
            .toArray(IndexEncoder[]::new);
    setIndexes = EntrySetEncoder.of(table, transfer.filled());
  }

  private boolean isNeeded(Column column) {
    return transfer.writesRows()
        || !transfer.rules().checks().isEmpty()
        || !transfer.rules().parents().isEmpty()
        || Stream.concat(Stream.of(table.clusteredKey()), transfer.filled().stream())
            .anyMatch(
                index ->
                    Lists.anyMatch(table.keyParts(index), part -> part.column().equals(column)));
  }

  public void add(Bytes storedRow) {
    decoder.decode(storedRow, decoded);
    bytes += storedRow.length();
    if (++size == Chunk.CAPACITY || bytes > MAX_CHUNK_BYTES) {
      flush();
    }
  }

  /** Passes on the entries of the rows so far. */
  public void flush() {
    if (size == 0) {
      return;
    }
    context.evaluation.checkCancelled();
    context.evaluation.progress().countRowsRead(size);
    context.evaluation.setRowsBefore(rowsDone.getAndAdd(size));
    if (transfer.conversion() != null) {
      convert();
    }
    rules.complete(size, this::reportNull);
    for (int i = 0; i < size; i++) {
      rules.check(i);
      for (int parent = 0; parent < parents.size(); parent++) {
        parents.get(parent).check(columns, i);
      }
      emit(i);
    }
    for (Vector column : decoded) {
      column.clear();
    }
    size = 0;
    bytes = 0;
  }

  private void convert() {
    Chunk chunk = new ColumnChunk(size, stored);
    for (Projection step : steps) {
      chunk = step.apply(chunk);
    }
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      Vector values = chunk.column(i);
      columns[i] =
          column.autoIncrement()
              ? withIds(column.type(), (LongVector) values)
              : column.generation() == null
                  ? RowRules.withoutNulls(column, values, this::reportNull)
                  : values;
    }
    if (table.hasRowId()) {
      columns[columns.length - 1] =
          transfer.source().hasRowId() ? stored[stored.length - 1] : newRowIds();
    }
  }

  private Vector withIds(SqlType type, LongVector given) {
    Sequence sequence = state.autoIncrement();
    LongVector ids = new LongVector();
    for (int i = 0; i < size; i++) {
      if (transfer.drawsIds() && IdAssigner.asksForId(given, i, context)) {
        ids.append(sequence.draw(1, context.idStep, context.idOffset, Integers.max(type)));
      } else {
        ids.append(given.get(i));
        IdAssigner.noteStored(sequence, type, given.get(i));
      }
    }
    return ids;
  }

  private Vector newRowIds() {
    long first = state.rowIds().draw(size, Long.MAX_VALUE);
    LongVector ids = new LongVector();
    LongStream.range(first, first + size).forEach(ids::append);
    return ids;
  }

  private void reportNull(Column column, int unusedRow) {
    context.evaluation.warn(ErrorCode.BAD_NULL, column.name());
  }

  private void emit(int i) {
    if (router != null) {
      router.place(columns, i);
    }
    clustered.encodeParts(columns, i, row.key);
    for (IndexEncoder encoder : indexes) {
      boolean accepted;
      if (encoder.index().isClustered()) {
        rows.encode(columns, i, row.value.clear());
        accepted = sink.accept(row.key, row.value, true);
      } else {
        boolean unique = encoder.encodeEntry(columns, i, row.key, entry.key, entry.value);
        accepted = sink.accept(entry.key, entry.value, unique);
      }
      if (!accepted) {
        throw Duplicates.error(table, encoder.index(), columns, i);
      }
    }
    for (EntrySetEncoder index : setIndexes) {
      entries.fill(index, columns, i, row.key);
      for (int at = 0; at < entries.size(); at++) {
        EntrySet.Entry each = entries.get(at);
        if (!sink.accept(each.key(), each.value(), index.isExclusive(each))) {
          throw Duplicates.error(table, index.index(), columns, i);
        }
      }
    }
  }
}
