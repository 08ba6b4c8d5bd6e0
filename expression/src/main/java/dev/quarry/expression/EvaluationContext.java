package dev.quarry.expression;

import static java.util.Objects.requireNonNull;

import dev.quarry.types.Lists;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Parameters;
import dev.quarry.types.vector.Vector;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What expressions can see of the statement that runs them. A session has one, and begins it anew
 * for each statement. The statement's worker threads share it.
 */
public sealed class EvaluationContext permits ConstantFolder.NoSession {
  /** Further warnings are only counted, as with MySQL's default {@code max_error_count}. */
  private static final int MAX_KEPT_WARNINGS = 1024;

  /** A statement that has been through so many chunks is not a short one, whatever was expected. */
  private static final int SHORT_STATEMENT_CHECKS = 256;

  /** What a user variable takes besides its string. */
  private static final int VARIABLE_BYTES = 256;

  private static final Parameters NO_PARAMETERS = new Parameters(0);

  private final List<Warning> warnings = new ArrayList<>();
  private final Map<String, Constant> userVariables = new HashMap<>();
  private final Progress progress = new Progress();
  private int warningCount;
  private Parameters parameters = NO_PARAMETERS;
  private ZoneId timeZone = ZoneOffset.UTC;
  private Set<SqlMode> sqlMode = SqlMode.DEFAULT;
  private @Nullable Instant fixedNow;
  private @Nullable Instant now;
  private long execution;
  private long executions;
  private StoredFunctions storedFunctions =
      (call, arguments, row, result) -> {
        throw SqlException.internal();
      };
  private @Nullable SqlException lastError;
  private int checks;
  private @Nullable NamedLocks namedLocks;
  private Runnable blockingCheck = () -> {};
  private BiFunction<String, Integer, Optional<byte[]>> fileReader =
      (name, limit) -> Optional.empty();
  private LongConsumer userVariableMeter = bytes -> {};
  private boolean largeValues;
  private boolean strict;
  private boolean keepsNotes = true;
  private long rowsBefore;
  private long rowsSkipped;
  private OptionalLong rememberedId = OptionalLong.empty();
  private volatile boolean cancelled;

  /** Runs stored functions. */
  public interface StoredFunctions {
    /** Appends the function's value for one row of its arguments. */
    void run(Call call, Vector[] arguments, int row, Vector result);
  }

  /** What a statement had here when it called a stored program. */
  public final class Suspended {
    private final List<Warning> keptWarnings = warningCount == 0 ? List.of() : warnings();
    private final int keptCount = warningCount;
    private final Parameters keptParameters = parameters;
    private final @Nullable Instant keptNow = now;
    private final long keptExecution = execution;
    private final boolean keptStrict = strict;
    private final boolean keptLargeValues = largeValues;
    private final long keptRowsBefore = rowsBefore;
    private final OptionalLong keptId = rememberedId;

    private Suspended() {}

    /** The conditions that the program has left follow the statement's own. */
    public void resume() {
      if (keptCount > 0) {
        warnings.addAll(0, keptWarnings);
        warnings.subList(Math.min(warnings.size(), MAX_KEPT_WARNINGS), warnings.size()).clear();
        warningCount += keptCount;
      }
      parameters = keptParameters;
      now = keptNow;
      execution = keptExecution;
      strict = keptStrict;
      largeValues = keptLargeValues;
      rowsBefore = keptRowsBefore;
      rememberedId = keptId;
    }
  }

  /** Sets the running statement aside, so that those of a stored program can run. */
  public Suspended suspend() {
    Suspended statement = new Suspended();
    clearWarnings();
    return statement;
  }

  /** Forgets the last statement, warnings included. */
  public void begin() {
    if (cancelled) {
      cancelled = false;
    }
    checks = 0;
    beginInProgram(false);
  }

  /** The same for a statement of a stored program, which a cancelled caller stops too. */
  public void beginInProgram(boolean keepsTime) {
    clearWarnings();
    parameters = NO_PARAMETERS;
    if (!keepsTime) {
      now = fixedNow;
    }
    execution = ++executions;
    strict = false;
    largeValues = false;
    rowsBefore = 0;
    rememberedId = OptionalLong.empty();
  }

  /**
   * By name in lower case. They last from statement to statement, and only one thread uses them.
   */
  public Map<String, Constant> userVariables() {
    return Collections.unmodifiableMap(userVariables);
  }

  /** Fails, and keeps the old value, if there is no memory for the new. */
  public void setUserVariable(String name, Constant value) {
    long growth = sizeOf(value) - sizeOf(userVariables.get(name));
    if (growth != 0) {
      userVariableMeter.accept(growth);
    }
    userVariables.put(name, value);
  }

  public void clearUserVariables() {
    userVariableMeter.accept(
        -userVariables.values().stream().mapToLong(EvaluationContext::sizeOf).sum());
    userVariables.clear();
  }

  private static long sizeOf(@Nullable Constant variable) {
    return variable == null
        ? 0
        : VARIABLE_BYTES + (variable.value() instanceof byte[] string ? string.length : 0L);
  }

  /** The meter is told by how many bytes the variables are about to grow, and may refuse. */
  public void setUserVariableMeter(LongConsumer meter) {
    userVariableMeter = meter;
  }

  /** Says that the statement's buffers have grown too large to keep for its next execution. */
  public void noteLargeValues() {
    largeValues = true;
  }

  public boolean hasLargeValues() {
    return largeValues;
  }

  public Parameters parameters() {
    return parameters;
  }

  public void setParameters(Parameters values) {
    parameters = values;
    execution = ++executions;
  }

  /** Changes whenever a value that is fixed for the length of a statement may have changed. */
  public long execution() {
    return execution;
  }

  public boolean has(SqlMode mode) {
    return sqlMode.contains(mode);
  }

  public Set<SqlMode> sqlMode() {
    return sqlMode;
  }

  public void setSqlMode(Set<SqlMode> modes) {
    sqlMode = modes;
  }

  /** Stops the clock for the statements to come, as {@code SET timestamp} does, or lets it run. */
  public void setFixedNow(@Nullable Instant instant) {
    fixedNow = instant;
  }

  /** Only a connection has them, and volatile functions run on its thread. */
  public NamedLocks namedLocks() {
    return requireNonNull(namedLocks);
  }

  public void setNamedLocks(NamedLocks locks) {
    namedLocks = locks;
  }

  /**
   * To be called before a function waits, or does what a rollback would not undo. It may have the
   * statement start again on another thread.
   */
  public void requireBlocking() {
    blockingCheck.run();
  }

  public void setBlockingCheck(Runnable check) {
    blockingCheck = check;
  }

  /** At most so many bytes of a file of the server, if the session may read it. */
  public Optional<byte[]> readFile(String name, int limit) {
    requireBlocking();
    return fileReader.apply(name, limit);
  }

  public void setFileReader(BiFunction<String, Integer, Optional<byte[]>> reader) {
    fileReader = reader;
  }

  public StoredFunctions storedFunctions() {
    return storedFunctions;
  }

  public void setStoredFunctions(StoredFunctions runner) {
    storedFunctions = runner;
  }

  public ZoneId timeZone() {
    return timeZone;
  }

  public void setTimeZone(ZoneId zone) {
    timeZone = zone;
  }

  /**
   * The statement's time. The clock is read on first use, so that most statements never read it.
   */
  public synchronized Instant now() {
    if (now == null) {
      now = Instant.now();
    }
    return now;
  }

  public synchronized void setNow(Instant instant) {
    now = instant;
  }

  /** Whether warnings about data are errors, as they are in a write under a strict sql_mode. */
  public boolean isStrict() {
    return strict;
  }

  public void setStrict(boolean isStrict) {
    strict = isStrict;
  }

  /** The rows that a write has taken before the current chunk, for "at row N" in messages. */
  public long rowsBefore() {
    return rowsBefore;
  }

  /** What the statement last gave to LAST_INSERT_ID(value). */
  public OptionalLong rememberedId() {
    return rememberedId;
  }

  void setRememberedId(long id) {
    rememberedId = OptionalLong.of(id);
  }

  /** The rows that the outermost LIMIT passed over, for FOUND_ROWS(). It is the last to close. */
  public long rowsSkipped() {
    return rowsSkipped;
  }

  public void setRowsSkipped(long rows) {
    rowsSkipped = rows;
  }

  public void setRowsBefore(long rows) {
    rowsBefore = rows;
  }

  /** Reports a problem with a value, which fails the statement if it is strict. */
  public void warn(ErrorCode code, Object... arguments) {
    if (strict) {
      throw new SqlException(code, arguments);
    }
    report(Warning.Level.WARNING, code, arguments);
  }

  /** {@code sql_notes}. */
  public boolean keepsNotes() {
    return keepsNotes;
  }

  public void setKeepsNotes(boolean keeps) {
    keepsNotes = keeps;
  }

  /** Reports something that never fails the statement. */
  public synchronized void report(Warning.Level level, ErrorCode code, Object... arguments) {
    if ((keepsNotes || level != Warning.Level.NOTE) && warningCount++ < MAX_KEPT_WARNINGS) {
      warnings.add(new Warning(level, code, code.format(arguments)));
    }
  }

  public synchronized void add(Warning warning) {
    if (warningCount++ < MAX_KEPT_WARNINGS) {
      warnings.add(warning);
    }
  }

  /** Lists an error once, however many statements it fails on its way out of stored programs. */
  public void addError(SqlException error) {
    if (error != lastError) {
      lastError = error;
      add(Warning.of(Warning.Level.ERROR, error));
    }
  }

  public void clearWarnings() {
    if (warningCount > 0) {
      warnings.clear();
      warningCount = 0;
    }
  }

  /** Takes conditions off the list once a handler has dealt with them. */
  public void dismiss(List<Warning> handled) {
    warnings.removeIf(warning -> Lists.anyMatch(handled, other -> other == warning));
    warningCount = warnings.size();
  }

  public int warningCount() {
    return warningCount;
  }

  public synchronized List<Warning> warnings() {
    return List.copyOf(warnings);
  }

  public Conditions conditions() {
    return warningCount == 0 ? Conditions.NONE : new Conditions(warnings(), warningCount);
  }

  /** Adds those of an earlier statement. */
  public synchronized void restore(Conditions earlier) {
    earlier.kept().forEach(this::add);
    warningCount += earlier.total() - earlier.kept().size();
  }

  public Progress progress() {
    return progress;
  }

  /** Asks the statement to stop. Any thread may call it. */
  public void cancel() {
    cancelled = true;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Long loops call this about once a chunk. */
  public void checkCancelled() {
    if (checks < SHORT_STATEMENT_CHECKS && ++checks == SHORT_STATEMENT_CHECKS) {
      requireBlocking();
    }
    if (cancelled) {
      throw new SqlException(ErrorCode.QUERY_INTERRUPTED);
    }
  }
}
