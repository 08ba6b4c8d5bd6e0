package dev.quarry.coprocessor.request;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.coprocessor.Fragment;
import dev.quarry.coprocessor.proto.ResultMessage;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.Bytes;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.Collections;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the messages of a fragment's result back into chunks, warnings and errors. */
final class ResultReader {
  private final EvaluationContext context;
  private final RowDecoder decoder;
  private final Vector[] columns;
  private final ColumnChunk output;
  private final Bytes row = new Bytes();
  private Iterator<byte[]> messages = Collections.emptyIterator();
  private Iterator<ByteString> rows = Collections.emptyIterator();
  private @Nullable SqlException error;

  ResultReader(Fragment fragment, EvaluationContext context) {
    this.context = context;
    columns = Scope.typesOf(fragment.output()).stream().map(Vector::of).toArray(Vector[]::new);
    decoder = new RowDecoder(IntStream.range(0, columns.length).toArray());
    output = new ColumnChunk(0, columns);
  }

  void start(Iterator<byte[]> result) {
    messages = result;
    rows = Collections.emptyIterator();
    error = null;
  }

  @Nullable Chunk next(int wanted) {
    while (!rows.hasNext()) {
      context.checkCancelled();
      if (error != null) {
        throw error;
      } else if (!messages.hasNext()) {
        return null;
      }
      take(messages.next());
    }
    output.clear();
    int count = 0;
    for (; count < wanted && rows.hasNext(); count++) {
      ByteString encoded = rows.next();
      encoded.copyTo(row.resize(encoded.size()), 0);
      decoder.decode(row, columns);
    }
    context.progress().countRowsRead(count);
    output.setSize(count);
    return output;
  }

  private void take(byte[] bytes) {
    ResultMessage message;
    try {
      message = ResultMessage.parseFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException("Not a coprocessor's result", e);
    }
    int listed = message.getWarningsCount();
    // Those that were not listed would not be kept here either, and are only counted.
    int count = listed + message.getMoreWarningsList().stream().mapToInt(more -> more).sum();
    for (int i = 0; i < count; i++) {
      ResultMessage.Condition warning = message.getWarnings(Math.min(i, listed - 1));
      context.add(
          new Warning(
              Warning.Level.valueOf(warning.getLevel()),
              ErrorCode.valueOf(warning.getCode()),
              warning.getMessage()));
    }
    if (message.hasError()) {
      error =
          SqlException.withMessage(
              ErrorCode.valueOf(message.getError().getCode()), message.getError().getMessage());
    }
    rows = message.getRowsList().iterator();
  }
}
