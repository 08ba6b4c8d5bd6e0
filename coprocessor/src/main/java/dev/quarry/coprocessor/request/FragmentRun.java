package dev.quarry.coprocessor.request;

import com.google.common.collect.AbstractIterator;
import com.google.protobuf.ByteString;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.catalog.schema.Index;
import dev.quarry.coprocessor.Steps;
import dev.quarry.coprocessor.proto.ResultMessage;
import dev.quarry.coprocessor.scan.Entries;
import dev.quarry.coprocessor.scan.RowScan;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.ReadMode;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out a request where the data is, and gives the messages of its result. */
public final class FragmentRun extends AbstractIterator<byte[]> implements AutoCloseable {
  /** A message ends with the row that takes it beyond this. */
  private static final int MESSAGE_BYTES = 1 << 20;

  private final EvaluationContext context;
  private final Operator rows;
  private final RowEncoder encoder;
  private final Vector[] columns;
  private final ByteBuilder row = new ByteBuilder();
  private boolean opened;
  private boolean ended;
  private boolean lackedMemory;

  /** The rows that are in {@link #columns}, and how many of those have been given. */
  private int size;

  private int position;

  FragmentRun(Entries entries, byte[] bytes, Resources resources) {
    Request request = RequestCodec.decode(bytes);
    context = request.context();
    RowScan scan =
        new RowScan(
            request.fragment().scan(), ReadMode.SNAPSHOT, request.ranges(), entries, context);
    rows =
        Steps.chain(
            request.fragment(),
            scan,
            request.filters(),
            null,
            Scope.of(context),
            resources,
            List.of());
    columns = new Vector[request.fragment().output().size()];
    encoder = new RowEncoder(IntStream.range(0, columns.length).toArray());
  }

  /** Runs a request that needs only the entries of one index, on those that a cursor shows. */
  public static FragmentRun on(Cursor cursor, byte[] request, Resources resources) {
    Entries entries =
        new Entries() {
          @Override
          public Cursor openCursor(ReadMode mode) {
            return cursor;
          }

          /** The sender has checked. */
          @Override
          public void checkReadable(Index index) {}

          @Override
          public boolean areAmended() {
            return false;
          }

          @Override
          public void countRows(int rows) {}
        };
    return new FragmentRun(entries, request, resources);
  }

  @Override
  protected byte @Nullable [] computeNext() {
    if (ended) {
      return endOfData();
    }
    ResultMessage.Builder result = ResultMessage.newBuilder();
    try {
      if (!opened) {
        opened = true;
        rows.open();
      }
      if (position == size) {
        fetch();
      }
      encodeRows(result);
    } catch (SqlException error) {
      ended = true;
      lackedMemory = error.code() == ErrorCode.OUT_OF_MEMORY;
      result.setError(encode(Warning.of(Warning.Level.ERROR, error)));
    }
    context.warnings().forEach(warning -> result.addWarnings(encode(warning)));
    result.addMoreWarnings(context.warningCount() - result.getWarningsCount());
    context.clearWarnings();
    return result.build().toByteArray();
  }

  /** Whether the result has ended with that error. */
  public boolean lackedMemory() {
    return lackedMemory;
  }

  private void fetch() {
    Chunk chunk = rows.next(Chunk.CAPACITY);
    ended = chunk == null;
    if (chunk != null) {
      Arrays.setAll(columns, chunk::column);
      size = chunk.size();
      position = 0;
    }
  }

  private void encodeRows(ResultMessage.Builder result) {
    for (long bytes = 0; position < size && bytes < MESSAGE_BYTES; bytes += row.length()) {
      encoder.encode(columns, position++, row.clear());
      result.addRows(ByteString.copyFrom(row.data(), 0, row.length()));
    }
  }

  private static ResultMessage.Condition.Builder encode(Warning warning) {
    return ResultMessage.Condition.newBuilder()
        .setLevel(warning.level().name())
        .setCode(warning.code().name())
        .setMessage(warning.message());
  }

  @Override
  public void close() {
    rows.close();
  }
}
