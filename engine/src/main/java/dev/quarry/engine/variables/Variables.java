package dev.quarry.engine.variables;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableBiMap;
import dev.quarry.expression.function.encoding.CipherMode;
import dev.quarry.expression.typing.FunctionSettings;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.planner.Optimization;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.time.ZoneId;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value for each system variable, and what they amount to. Immutable, so sessions share it. */
@SuppressWarnings("EnumOrdinal") // an array that may hold nulls serves as the map
public final class Variables {
  /** A character set and its collation are two views of one setting. */
  private static final ImmutableBiMap<SystemVariable, SystemVariable> COLLATIONS =
      ImmutableBiMap.of(
          SystemVariable.CHARACTER_SET_CONNECTION,
          SystemVariable.COLLATION_CONNECTION,
          SystemVariable.CHARACTER_SET_DATABASE,
          SystemVariable.COLLATION_DATABASE,
          SystemVariable.CHARACTER_SET_SERVER,
          SystemVariable.COLLATION_SERVER);

  public static final Variables DEFAULTS =
      new Variables(Stream.of(SystemVariable.values()).map(SystemVariable::defaultValue).toArray());

  private final @Nullable Object[] values;
  private final Set<SqlMode> sqlMode;
  private final Set<Optimization> disabled;
  private final ParserOptions parserOptions;
  private final ZoneId timeZone;
  private final FunctionSettings functionSettings;
  private final Collation connectionCollation;
  private final CharacterSet resultCharacterSet;

  private Variables(@Nullable Object[] values) {
    this.values = values;
    sqlMode = SqlMode.parse(text(SystemVariable.SQL_MODE));
    disabled = Domain.optimizations(text(SystemVariable.QUARRY_DISABLED_OPTIMIZATIONS));
    parserOptions =
        ParserOptions.of(sqlMode)
            .withLowerCaseNames(isOn(SystemVariable.LOWER_CASE_TABLE_NAMES))
            .withClient(CharacterSet.named(text(SystemVariable.CHARACTER_SET_CLIENT)));
    connectionCollation = Collation.named(text(SystemVariable.COLLATION_CONNECTION));
    resultCharacterSet =
        get(SystemVariable.CHARACTER_SET_RESULTS) == null
            ? CharacterSet.BINARY
            : CharacterSet.named(text(SystemVariable.CHARACTER_SET_RESULTS));
    timeZone = Domain.zone(text(SystemVariable.TIME_ZONE));
    functionSettings =
        new FunctionSettings(
            (int) number(SystemVariable.DIV_PRECISION_INCREMENT),
            (int) number(SystemVariable.DEFAULT_WEEK_FORMAT),
            Domain.locale(text(SystemVariable.LC_TIME_NAMES)).number(),
            requireNonNull(CipherMode.find(text(SystemVariable.BLOCK_ENCRYPTION_MODE))));
  }

  public @Nullable Object get(SystemVariable variable) {
    return values[variable.ordinal()];
  }

  /** Sets a value that the variable has {@linkplain SystemVariable#accept accepted}. */
  public Variables with(SystemVariable variable, @Nullable Object value) {
    if (Objects.equals(get(variable), value)) {
      return this;
    }
    @Nullable Object[] changed = values.clone();
    changed[variable.ordinal()] = value;
    SystemVariable collation = COLLATIONS.get(variable);
    SystemVariable set = COLLATIONS.inverse().get(variable);
    if (collation != null) {
      changed[collation.ordinal()] =
          CharacterSet.named(String.valueOf(value)).defaultCollation().sqlName();
    } else if (set != null) {
      changed[set.ordinal()] = Collation.named(String.valueOf(value)).characterSet().sqlName();
    }
    return new Variables(changed);
  }

  /** What SET NAMES does. */
  public Variables withNames(Collation collation) {
    String characterSet = collation.characterSet().sqlName();
    return with(SystemVariable.CHARACTER_SET_CLIENT, characterSet)
        .with(SystemVariable.CHARACTER_SET_RESULTS, characterSet)
        .with(SystemVariable.COLLATION_CONNECTION, collation.sqlName());
  }

  /** The collation of SET NAMES, either of whose parts may be missing. */
  public static Collation names(@Nullable String characterSet, @Nullable String collation) {
    CharacterSet set =
        characterSet == null ? CharacterSet.UTF8MB4 : CharacterSet.named(characterSet);
    if (set.minBytes() > 1) {
      throw Domain.wrongValue(SystemVariable.CHARACTER_SET_CLIENT, set.sqlName());
    }
    Collation named = collation == null ? set.defaultCollation() : Collation.named(collation);
    if (named.characterSet() != set) {
      throw new SqlException(ErrorCode.COLLATION_CHARSET_MISMATCH, named.sqlName(), set.sqlName());
    }
    return named;
  }

  public long number(SystemVariable variable) {
    return (Long) requireNonNull(get(variable));
  }

  public boolean isOn(SystemVariable variable) {
    return number(variable) != 0;
  }

  public String text(SystemVariable variable) {
    return variable.toText(get(variable));
  }

  /** The highest long where there is none. */
  public long quota(SystemVariable variable) {
    return isOn(variable) ? number(variable) : Long.MAX_VALUE;
  }

  public long longQueryNanos() {
    return Math.round(Double.parseDouble(text(SystemVariable.LONG_QUERY_TIME)) * 1e9);
  }

  public Set<SqlMode> sqlMode() {
    return sqlMode;
  }

  public boolean has(SqlMode mode) {
    return sqlMode.contains(mode);
  }

  public boolean isStrict() {
    return has(SqlMode.STRICT_TRANS_TABLES) || has(SqlMode.STRICT_ALL_TABLES);
  }

  public Set<Optimization> disabledOptimizations() {
    return disabled;
  }

  public boolean isEnabled(Optimization optimization) {
    return !disabled.contains(optimization);
  }

  public ParserOptions parserOptions() {
    return parserOptions;
  }

  /** The collation of string literals. */
  public Collation connectionCollation() {
    return connectionCollation;
  }

  /** The character set of results; BINARY if each column is to be sent in its own. */
  public CharacterSet resultCharacterSet() {
    return resultCharacterSet;
  }

  public ZoneId timeZone() {
    return timeZone;
  }

  public FunctionSettings functionSettings() {
    return functionSettings;
  }
}
