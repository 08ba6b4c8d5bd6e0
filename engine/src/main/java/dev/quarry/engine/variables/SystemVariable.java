package dev.quarry.engine.variables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Constant;
import dev.quarry.expression.function.encoding.CipherMode;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.time.TimeZones;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Every system variable. One that only describes the server is fixed: it may be set to the value
 * that it has, and to no other. Values are longs or strings.
 */
@SuppressWarnings("ImmutableEnumChecker") // defaults are longs and strings
public enum SystemVariable {
  AUTOCOMMIT(Domain.SWITCH, 1L),
  AUTO_INCREMENT_INCREMENT(Domain.ID_SERIES, 1L),
  AUTO_INCREMENT_OFFSET(Domain.ID_SERIES, 1L),
  BLOCK_ENCRYPTION_MODE(Domain.CIPHER_MODE, CipherMode.DEFAULT.toString()),
  CHARACTER_SET_CLIENT(Domain.CHARACTER_SET, "utf8mb4"),
  CHARACTER_SET_CONNECTION(Domain.CHARACTER_SET, "utf8mb4"),
  CHARACTER_SET_DATABASE(Domain.CHARACTER_SET, "utf8mb4"),
  CHARACTER_SET_FILESYSTEM(Domain.FIXED, "binary"),
  CHARACTER_SET_RESULTS(Domain.CHARACTER_SET, "utf8mb4"),
  CHARACTER_SET_SERVER(Domain.CHARACTER_SET, "utf8mb4"),
  CHARACTER_SET_SYSTEM(Domain.READ_ONLY, "utf8mb3"),
  COLLATION_CONNECTION(Domain.COLLATION, "utf8mb4_0900_ai_ci"),
  COLLATION_DATABASE(Domain.COLLATION, "utf8mb4_0900_ai_ci"),
  COLLATION_SERVER(Domain.COLLATION, "utf8mb4_0900_ai_ci"),
  CTE_MAX_RECURSION_DEPTH(Domain.ROW_COUNT, 1000L),
  DEFAULT_COLLATION_FOR_UTF8MB4(Domain.FIXED, "utf8mb4_0900_ai_ci"),
  DEFAULT_STORAGE_ENGINE(Domain.FIXED, "InnoDB"),
  DEFAULT_WEEK_FORMAT(Domain.WEEK_MODE, 0L),
  DIV_PRECISION_INCREMENT(Domain.FRACTION_DIGITS, 4L),
  FOREIGN_KEY_CHECKS(Domain.SWITCH, 1L),
  GROUP_CONCAT_MAX_LEN(Domain.RESULT_LENGTH, 1024L),
  /** Another name for {@link #LAST_INSERT_ID}. */
  IDENTITY(Domain.ROW_COUNT, 0L),
  INIT_CONNECT(Domain.FIXED, ""),
  /** Both 0 and 2 answer a commit once the operating system has it. */
  INNODB_FLUSH_LOG_AT_TRX_COMMIT(Domain.LOG_FLUSH, 1L),
  INNODB_LOCK_WAIT_TIMEOUT(Domain.SECONDS, 50L),
  /** The next AUTO_INCREMENT value that the session generates, or zero. */
  INSERT_ID(Domain.ROW_COUNT, 0L),
  INTERACTIVE_TIMEOUT(Domain.SECONDS, 28_800L),
  /** The session holds its value, which statements change all the time. */
  LAST_INSERT_ID(Domain.ROW_COUNT, 0L),
  LC_TIME_NAMES(Domain.LOCALE, "en_US"),
  LICENSE(Domain.READ_ONLY, "Apache-2.0"),
  LOCAL_INFILE(Domain.FIXED_SWITCH, 1L),
  LOCK_WAIT_TIMEOUT(Domain.SECONDS, 31_536_000L),
  LOWER_CASE_TABLE_NAMES(Domain.READ_ONLY, 0L),
  MAX_ALLOWED_PACKET(Domain.FIXED, 64L << 20),
  NET_BUFFER_LENGTH(Domain.FIXED, 16_384L),
  NET_READ_TIMEOUT(Domain.SECONDS, 30L),
  NET_WRITE_TIMEOUT(Domain.SECONDS, 60L),
  PERFORMANCE_SCHEMA(Domain.FIXED_SWITCH, 0L),
  /** Names of the planner's optimisations, or ALL. */
  QUARRY_DISABLED_OPTIMIZATIONS(Domain.OPTIMIZATIONS, ""),
  SQL_AUTO_IS_NULL(Domain.FIXED_SWITCH, 0L),
  SQL_MODE(Domain.SQL_MODE, SqlMode.format(SqlMode.DEFAULT)),
  SQL_NOTES(Domain.SWITCH, 1L),
  SQL_QUOTE_SHOW_CREATE(Domain.SWITCH, 1L),
  SQL_SAFE_UPDATES(Domain.SWITCH, 0L),
  SQL_SELECT_LIMIT(Domain.ROW_COUNT, -1L),
  SYSTEM_TIME_ZONE(Domain.READ_ONLY, ZoneId.systemDefault().getId()),
  /** In microseconds since 1970, or zero while the clock runs. */
  TIMESTAMP(Domain.MOMENT, 0L),
  TIME_ZONE(Domain.TIME_ZONE, TimeZones.SYSTEM),
  TRANSACTION_ISOLATION(Domain.ISOLATION, "REPEATABLE-READ"),
  TRANSACTION_READ_ONLY(Domain.SWITCH, 0L),
  /** It permits skipping checks; they are made anyway. */
  UNIQUE_CHECKS(Domain.SWITCH, 1L),
  VERSION(Domain.READ_ONLY, "8.4.2-Quarry"),
  VERSION_COMMENT(Domain.READ_ONLY, "Quarry"),
  WAIT_TIMEOUT(Domain.SECONDS, 28_800L);

  private final Domain domain;
  private final Object defaultValue;

  SystemVariable(Domain domain, Object defaultValue) {
    this.domain = domain;
    this.defaultValue = defaultValue;
  }

  /** Finds a variable, or fails with error 1193. */
  public static SystemVariable named(String name) {
    for (SystemVariable variable : values()) {
      if (variable.name().equalsIgnoreCase(name)) {
        return variable;
      }
    }
    throw new SqlException(ErrorCode.UNKNOWN_SYSTEM_VARIABLE, name);
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether sessions have no value of their own. */
  public boolean isGlobal() {
    return this == INNODB_FLUSH_LOG_AT_TRX_COMMIT;
  }

  public boolean isLastInsertId() {
    return this == LAST_INSERT_ID || this == IDENTITY;
  }

  public Object defaultValue() {
    return defaultValue;
  }

  /** The value that an assignment stores, or an error if the variable cannot take it. */
  public @Nullable Object accept(Constant assigned) {
    Object value =
        assigned.value() instanceof byte[] text ? new String(text, UTF_8) : assigned.value();
    return value == null && this == CHARACTER_SET_RESULTS ? null : domain.accept(this, value);
  }

  /** A value as {@code @@name} gives it. */
  public Constant toConstant(@Nullable Object value) {
    if (value instanceof Long number) {
      return new Constant(number, isSwitch() ? SqlType.BOOLEAN : SqlType.UNSIGNED_BIGINT);
    }
    return value == null ? new Constant(null, SqlType.varchar(0)) : Constant.of(value.toString());
  }

  /** A value as SHOW VARIABLES gives it. */
  public String toText(@Nullable Object value) {
    if (value instanceof Long number) {
      return isSwitch() ? (number == 0 ? "OFF" : "ON") : Long.toUnsignedString(number);
    }
    return Objects.toString(value, "");
  }

  private boolean isSwitch() {
    return domain == Domain.SWITCH || domain == Domain.FIXED_SWITCH;
  }
}
