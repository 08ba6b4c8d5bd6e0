package dev.quarry.executor.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.LoadFile;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives the fields of LOAD DATA's file as columns of strings. */
public final class LoadFileOperator implements Operator {
  /** Opens the file that a statement names. */
  public interface FileSource {
    InputStream open(String path, boolean local) throws IOException;
  }

  /** Ends a chunk of long lines early. */
  private static final int MAX_CHUNK_BYTES = 4 << 20;

  private final LoadFile plan;
  private final FileSource files;
  private final EvaluationContext context;
  private final BytesVector[] fields;
  private final ColumnChunk chunk;
  private @Nullable InputStream stream;
  private @Nullable FieldReader reader;
  private long lines;

  public LoadFileOperator(LoadFile plan, FileSource files, EvaluationContext context) {

    this.plan = plan;
    this.files = files;
    this.context = context;
    fields = new BytesVector[plan.output().size()];
    Arrays.setAll(fields, i -> new BytesVector());
    chunk = new ColumnChunk(0, Arrays.copyOf(fields, fields.length, Vector[].class));
  }

  @Override
  public void open() {
    lines = 0;
    try {
      stream = files.open(plan.path(), plan.local());
      reader = new FieldReader(stream, plan);
      // In a binary field, those bytes may be data.
      if (plan.output().isEmpty() || plan.output().get(0).type().collation() != Collation.BINARY) {
        reader.skipByteOrderMark();
      }
      reader.skipLines(plan.ignoredLines());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    FieldReader source = requireNonNull(reader);
    chunk.clear();
    int rows = 0;
    try {
      for (long bytes = 0; rows < wanted && bytes < MAX_CHUNK_BYTES && source.startLine(); ) {
        bytes = readLine(source, rows++);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    chunk.setSize(rows);
    context.progress().countRowsRead(rows);
    if (rows == 0) {
      return null;
    }
    plan.variables().forEach((name, value) -> context.setUserVariable(name, inLastLine(value)));
    return chunk;
  }

  private Constant inLastLine(Expression value) {
    return Evaluator.constantValue(
        value.rewrite(
            part ->
                part instanceof ColumnRef field
                    ? new Constant(
                        fields[plan.output().indexOf(field)].boxed(chunk.size() - 1), field.type())
                    : part),
        context);
  }

  /** Returns the bytes that the chunk now holds. */
  private long readLine(FieldReader source, int row) throws IOException {
    lines++;
    long bytes = 0;
    for (int i = 0; i < fields.length; i++) {
      BytesVector field = fields[i];
      if (!(plan.widths().isEmpty()
          ? source.readField(field)
          : source.readField(field, plan.widths().get(i)))) {
        String filler = plan.fillers().get(i);
        field.appendBoxed(filler == null ? null : filler.getBytes(UTF_8));
        context.warn(ErrorCode.TOO_FEW_FIELDS, lines);
      }
      bytes += field.end(row);
    }
    if (source.finishLine()) {
      context.warn(ErrorCode.TOO_MANY_FIELDS, lines);
    }
    return bytes;
  }

  @Override
  public void close() {
    InputStream open = stream;
    stream = null;
    reader = null;
    if (open != null) {
      try {
        open.close();
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  private SqlException failure(IOException cause) {
    return new SqlException(
        ErrorCode.UNKNOWN_ERROR, "Cannot read '" + plan.path() + "': " + cause.getMessage());
  }
}
