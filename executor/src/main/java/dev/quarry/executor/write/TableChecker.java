package dev.quarry.executor.write;

import com.google.common.hash.Hashing;
import dev.quarry.catalog.codec.EntrySet;
import dev.quarry.catalog.codec.EntrySetEncoder;
import dev.quarry.catalog.codec.IndexEncoder;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.coprocessor.Coprocessor;
import dev.quarry.coprocessor.Fragment;
import dev.quarry.coprocessor.scan.RangeSource;
import dev.quarry.coprocessor.scan.ScanSpec;
import dev.quarry.coprocessor.scan.TableAccess;
import dev.quarry.executor.range.RangeBuilder;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.ReadMode;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Compares, in one snapshot, a table's rows with its indexes and its column copy. */
public final class TableChecker {
  private final Table table;
  private final TableAccess access;
  private final EvaluationContext context;
  private final RowEncoder encoder;
  private final Entry entry = new Entry();
  private final List<String> damage = new ArrayList<>();
  private long rowCount;

  /** The sum of the rows' hashes, which does not depend on their order. */
  private long checksum;

  private TableChecker(Table table, TableAccess access, EvaluationContext context) {
    this.table = table;
    this.access = access;
    this.context = context;
    encoder = new RowEncoder(table);
  }

  /** Describes each disagreement. */
  public static List<String> findDamage(
      Table table, TableAccess access, Coprocessor coprocessor, EvaluationContext context) {
    TableChecker checker = new TableChecker(table, access, context);
    try (Cursor scan = access.transaction().openCursor(ReadMode.SNAPSHOT);
        Cursor lookUp = access.transaction().openCursor(ReadMode.SNAPSHOT)) {
      checker.checkRows(scan, lookUp);
      table.ordinaryIndexes().stream()
          .skip(1)
          .forEach(index -> checker.countEntries(index, checker.rowCount, scan));
      for (EntrySetEncoder index : EntrySetEncoder.of(table, table.indexes())) {
        checker.countEntries(index.index(), checker.checkEntrySets(index, scan, lookUp), scan);
      }
    }
    if (checker.damage.isEmpty() && coprocessor.hasColumnCopy(table)) {
      checker.checkColumnCopy(coprocessor);
    }
    return checker.damage;
  }

  /** Looks up every entry that the rows call for. */
  private void checkRows(Cursor rows, Cursor entries) {
    List<IndexEncoder> indexes =
        table.ordinaryIndexes().stream().map(index -> new IndexEncoder(table, index)).toList();
    long[] faults = new long[indexes.size()];
    Vector[] columns = RowReader.vectorsFor(table);
    RowDecoder decoder = new RowDecoder(table.storedColumns());
    ByteBuilder rowKey = new ByteBuilder();
    for (rows.seek(KeyCodec.range(table.clusteredKey()), false); rows.next(); rowCount++) {
      context.checkCancelled();
      if (!decode(decoder, rows.value(), columns)) {
        faults[0]++;
        continue;
      }
      checksum += hash(columns, 0);
      indexes.get(0).encodeParts(columns, 0, rowKey);
      faults[0] += Entry.equal(rows.key(), rowKey) ? 0 : 1;
      for (int i = 1; i < faults.length; i++) {
        indexes.get(i).encodeEntry(columns, 0, rowKey, entry.key, entry.value);
        faults[i] +=
            entries.get(entry.key.data(), entry.key.length())
                    && Entry.equal(entries.value(), entry.value)
                ? 0
                : 1;
      }
    }
    for (int i = 0; i < faults.length; i++) {
      reportFaults(indexes.get(i).index(), faults[i]);
    }
  }

  /** Looks up the entries that the rows call for, and returns how many those are. */
  private long checkEntrySets(EntrySetEncoder index, Cursor rows, Cursor entries) {
    Vector[] columns = RowReader.vectorsFor(table);
    RowDecoder decoder = new RowDecoder(table.storedColumns());
    EntrySet wanted = new EntrySet();
    long count = 0;
    long faults = 0;
    for (rows.seek(KeyCodec.range(table.clusteredKey()), false); rows.next(); ) {
      context.checkCancelled();
      if (decode(decoder, rows.value(), columns)) {
        entry.key.clear().append(rows.key().data(), 0, rows.key().length());
        count += wanted.fill(index, columns, 0, entry.key).size();
        faults +=
            IntStream.range(0, wanted.size())
                    .mapToObj(wanted::get)
                    .allMatch(
                        each ->
                            entries.get(each.key().data(), each.key().length())
                                && Entry.equal(entries.value(), each.value()))
                ? 0
                : 1;
      }
    }
    reportFaults(index.index(), faults);
    return count;
  }

  private void reportFaults(Index index, long rows) {
    if (rows > 0) {
      damage.add("Index '" + index.name() + "' lacks the right entry for " + rows + " rows.");
    }
  }

  /** Returns false if the bytes are not a row of this table. */
  private static boolean decode(RowDecoder decoder, Bytes row, Vector[] columns) {
    for (Vector column : columns) {
      column.clear();
    }
    try {
      decoder.decode(row, columns);
      return true;
    } catch (SqlException
        | IndexOutOfBoundsException
        | ClassCastException
        | NumberFormatException malformed) {
      return false;
    }
  }

  private long hash(Vector[] columns, int row) {
    encoder.encode(columns, row, entry.value.clear());
    return Hashing.farmHashFingerprint64()
        .hashBytes(entry.value.data(), 0, entry.value.length())
        .asLong();
  }

  private void countEntries(Index index, long expected, Cursor entries) {
    long count = 0;
    for (entries.seek(KeyCodec.range(index), false); entries.next(); count++) {
      context.checkCancelled();
    }
    if (count != expected) {
      damage.add(
          "Index '"
              + index.name()
              + "' contains "
              + count
              + " entries, should be "
              + expected
              + ".");
    }
  }

  private void checkColumnCopy(Coprocessor coprocessor) {
    List<ColumnRef> output =
        table.storedColumns().stream()
            .map(column -> new ColumnRef(column.id(), column.name(), column.type(), true))
            .toList();
    ScanSpec spec =
        new ScanSpec(
            table, table.clusteredKey(), table.storedColumns(), output, ScanSpec.Method.BY_COLUMNS);
    Scope scope = Scope.of(context);
    RangeSource all = new RangeBuilder(table.clusteredKey(), List.of(IndexRange.ALL), scope);
    Operator scan =
        coprocessor
            .prepare(new Fragment(spec, List.of()), all, List.of(), access, scope, 1, List.of())
            .get(0);
    Vector[] columns = new Vector[output.size()];
    long sum = 0;
    try {
      scan.open();
      for (Chunk chunk = scan.next(Chunk.CAPACITY);
          chunk != null;
          chunk = scan.next(Chunk.CAPACITY)) {
        WriteOperator.takeColumns(chunk, 0, columns.length, columns);
        for (int row = 0; row < chunk.size(); row++) {
          sum += hash(columns, row);
        }
      }
    } finally {
      scan.close();
    }
    if (sum != checksum) {
      damage.add("The column copy differs from the rows.");
    }
  }
}
