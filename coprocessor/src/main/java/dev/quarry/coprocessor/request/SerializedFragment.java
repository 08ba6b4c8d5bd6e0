package dev.quarry.coprocessor.request;

import static java.util.Objects.requireNonNull;

import dev.quarry.coprocessor.Coprocessor;
import dev.quarry.coprocessor.Fragment;
import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.coprocessor.scan.RangeSource;
import dev.quarry.coprocessor.scan.TableAccess;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a fragment by way of its protobuf form, making a request each time that it is opened. */
public final class SerializedFragment implements Operator {
  private final Coprocessor coprocessor;
  private final Fragment fragment;
  private final RangeSource ranges;
  private final List<ColumnFilter> filters;
  private final TableAccess access;
  private final Scope scope;
  private @Nullable Request request;
  private @Nullable Operator running;

  public SerializedFragment(
      Coprocessor coprocessor,
      Fragment fragment,
      RangeSource ranges,
      List<ColumnFilter> filters,
      TableAccess access,
      Scope scope) {
    this.coprocessor = coprocessor;
    this.fragment = fragment;
    this.ranges = ranges;
    this.filters = filters;
    this.access = access;
    this.scope = scope;
  }

  @Override
  public void open() {
    long version = access.transaction().snapshot().version();
    fragment.scan().index().checkReadableAt(version);
    Request received =
        RequestCodec.decode(RequestCodec.encode(fragment, ranges, filters, version, scope));

    request = received;
    running =
        coprocessor
            .prepare(
                received.fragment(),
                received.ranges(),
                received.filters(),
                access,
                Scope.of(received.context()),
                1,
                List.of())
            .get(0);
    running.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    scope.context().checkCancelled();
    return requireNonNull(running).next(wanted);
  }

  @Override
  public void close() {
    if (running != null && request != null) {
      running.close();
      request.context().warnings().forEach(scope.context()::add);
    }
    running = null;
    request = null;
  }
}
