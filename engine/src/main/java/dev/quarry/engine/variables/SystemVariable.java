package dev.quarry.engine.variables;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import com.google.common.primitives.Doubles;
import dev.quarry.catalog.fulltext.Words;
import dev.quarry.expression.Constant;
import dev.quarry.expression.function.encoding.CipherMode;
import dev.quarry.expression.typing.Literals;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.time.TimeZones;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every system variable. One that only describes the server is fixed: it may be set to the value
 * that it has, and to no other. Values are longs or strings.
 */
@SuppressWarnings("ImmutableEnumChecker") // defaults are longs and strings
public enum SystemVariable {
  ACTIVATE_ALL_ROLES_ON_LOGIN(Domain.SWITCH, 0L, Trait.GLOBAL),
  AUTOCOMMIT(Domain.SWITCH, 1L),
  AUTOMATIC_SP_PRIVILEGES(Domain.FIXED_SWITCH, 1L, Trait.GLOBAL),
  AUTO_INCREMENT_INCREMENT(Domain.ID_SERIES, 1L),
  AUTO_INCREMENT_OFFSET(Domain.ID_SERIES, 1L),
  BIG_TABLES(Domain.SWITCH, 0L, Trait.REPORTED),
  BIND_ADDRESS(Domain.READ_ONLY, "", Trait.GLOBAL),
  BINLOG_FORMAT(Domain.TEXT, "ROW", Trait.REPORTED),
  BLOCK_ENCRYPTION_MODE(Domain.CIPHER_MODE, CipherMode.DEFAULT.toString()),
  BULK_INSERT_BUFFER_SIZE(Domain.ROW_COUNT, 8_388_608L, Trait.REPORTED),
  CHARACTER_SET_CLIENT(Domain.CHARACTER_SET, "utf8mb4"),
  CHARACTER_SET_CONNECTION(Domain.CHARACTER_SET, "utf8mb4"),
  CHARACTER_SET_DATABASE(Domain.CHARACTER_SET, "utf8mb4", Trait.REPORTED),
  CHARACTER_SET_FILESYSTEM(Domain.FIXED, "binary"),
  CHARACTER_SET_RESULTS(Domain.CHARACTER_SET, "utf8mb4"),
  CHARACTER_SET_SERVER(Domain.CHARACTER_SET, "utf8mb4"),
  CHARACTER_SET_SYSTEM(Domain.READ_ONLY, "utf8mb3", Trait.GLOBAL),
  COLLATION_CONNECTION(Domain.COLLATION, "utf8mb4_0900_ai_ci"),
  /** It follows the current database. */
  COLLATION_DATABASE(Domain.COLLATION, "utf8mb4_0900_ai_ci", Trait.REPORTED),
  /** The default for new databases. */
  COLLATION_SERVER(Domain.COLLATION, "utf8mb4_0900_ai_ci"),
  COMPLETION_TYPE(Domain.FIXED, "NO_CHAIN"),
  CONNECT_TIMEOUT(Domain.SECONDS, 10L, Trait.GLOBAL),
  CTE_MAX_RECURSION_DEPTH(Domain.ROW_COUNT, 1000L),
  DATADIR(Domain.READ_ONLY, "", Trait.GLOBAL),
  DEFAULT_COLLATION_FOR_UTF8MB4(Domain.FIXED, "utf8mb4_0900_ai_ci"),
  DEFAULT_STORAGE_ENGINE(Domain.ENGINE, "InnoDB", Trait.REPORTED),
  DEFAULT_TMP_STORAGE_ENGINE(Domain.ENGINE, "InnoDB", Trait.REPORTED),
  DEFAULT_WEEK_FORMAT(Domain.WEEK_MODE, 0L),
  DIV_PRECISION_INCREMENT(Domain.FRACTION_DIGITS, 4L),
  ENFORCE_GTID_CONSISTENCY(Domain.FIXED, "OFF", Trait.GLOBAL),
  EQ_RANGE_INDEX_DIVE_LIMIT(Domain.ROW_COUNT, 200L, Trait.REPORTED),
  ERROR_COUNT(Domain.READ_ONLY, 0L, Trait.SESSION),
  EVENT_SCHEDULER(Domain.WORD_SWITCH, "ON", Trait.GLOBAL),
  EXPLICIT_DEFAULTS_FOR_TIMESTAMP(Domain.FIXED_SWITCH, 1L),
  FOREIGN_KEY_CHECKS(Domain.SWITCH, 1L),
  GENERAL_LOG(Domain.FIXED_SWITCH, 0L, Trait.GLOBAL),
  GROUP_CONCAT_MAX_LEN(Domain.RESULT_LENGTH, 1024L),
  GTID_EXECUTED(Domain.READ_ONLY, "", Trait.GLOBAL),
  GTID_MODE(Domain.FIXED, "OFF", Trait.GLOBAL),
  GTID_PURGED(Domain.FIXED, "", Trait.GLOBAL),
  HOSTNAME(Domain.READ_ONLY, "localhost", Trait.GLOBAL),
  /** Another name for {@link #LAST_INSERT_ID}. */
  IDENTITY(Domain.ROW_COUNT, 0L, Trait.SESSION),
  INFORMATION_SCHEMA_STATS_EXPIRY(Domain.ROW_COUNT, 86_400L, Trait.REPORTED),
  INIT_CONNECT(Domain.FIXED, "", Trait.GLOBAL),
  INNODB_AUTOINC_LOCK_MODE(Domain.READ_ONLY, 2L, Trait.GLOBAL),
  INNODB_BUFFER_POOL_SIZE(Domain.ROW_COUNT, 134_217_728L, Trait.GLOBAL, Trait.REPORTED),
  INNODB_DEFAULT_ROW_FORMAT(Domain.FIXED, "dynamic", Trait.GLOBAL),
  INNODB_FILE_PER_TABLE(Domain.SWITCH, 1L, Trait.GLOBAL, Trait.REPORTED),
  /** Both 0 and 2 answer a commit once the operating system has it. */
  INNODB_FLUSH_LOG_AT_TRX_COMMIT(Domain.LOG_FLUSH, 1L, Trait.GLOBAL),
  INNODB_FT_ENABLE_STOPWORD(Domain.FIXED_SWITCH, 1L),
  INNODB_FT_MAX_TOKEN_SIZE(Domain.READ_ONLY, (long) Words.MAX_LENGTH, Trait.GLOBAL),
  INNODB_FT_MIN_TOKEN_SIZE(Domain.READ_ONLY, (long) Words.MIN_LENGTH, Trait.GLOBAL),
  INNODB_LOCK_WAIT_TIMEOUT(Domain.SECONDS, 50L),
  INNODB_PAGE_SIZE(Domain.FIXED, 16_384L, Trait.GLOBAL),
  INNODB_READ_ONLY(Domain.FIXED_SWITCH, 0L, Trait.GLOBAL),
  INNODB_STATS_ON_METADATA(Domain.SWITCH, 0L, Trait.GLOBAL, Trait.REPORTED),
  INNODB_STRICT_MODE(Domain.SWITCH, 1L, Trait.REPORTED),
  INNODB_VERSION(Domain.READ_ONLY, "8.4.2", Trait.GLOBAL),
  /** The next AUTO_INCREMENT value that the session generates, or zero. */
  INSERT_ID(Domain.ROW_COUNT, 0L, Trait.SESSION),
  INTERACTIVE_TIMEOUT(Domain.SECONDS, 28_800L),
  JOIN_BUFFER_SIZE(Domain.ROW_COUNT, 262_144L, Trait.REPORTED),
  KEY_BUFFER_SIZE(Domain.ROW_COUNT, 8_388_608L, Trait.GLOBAL, Trait.REPORTED),
  /** The session holds its value, which statements change all the time. */
  LAST_INSERT_ID(Domain.ROW_COUNT, 0L, Trait.SESSION),
  LC_TIME_NAMES(Domain.LOCALE, "en_US"),
  LICENSE(Domain.READ_ONLY, "Apache-2.0", Trait.GLOBAL),
  LOCAL_INFILE(Domain.SWITCH, 1L, Trait.GLOBAL),
  LOCK_WAIT_TIMEOUT(Domain.SECONDS, 31_536_000L),
  LOG_BIN(Domain.FIXED_SWITCH, 0L, Trait.GLOBAL),
  LOG_BIN_TRUST_FUNCTION_CREATORS(Domain.SWITCH, 0L, Trait.GLOBAL, Trait.REPORTED),
  LONG_QUERY_TIME(Domain.FRACTIONAL_SECONDS, "10.000000"),
  LOWER_CASE_FILE_SYSTEM(Domain.FIXED_SWITCH, 0L, Trait.GLOBAL),
  LOWER_CASE_TABLE_NAMES(Domain.READ_ONLY, 0L, Trait.GLOBAL),
  MANDATORY_ROLES(Domain.FIXED, "", Trait.GLOBAL),
  MAX_ALLOWED_PACKET(Domain.PACKET_SIZE, 64L << 20),
  MAX_CONNECTIONS(Domain.POSITIVE, 10_000L, Trait.GLOBAL),
  MAX_ERROR_COUNT(Domain.FIXED, 1024L),
  /** In milliseconds, or zero for no limit. */
  MAX_EXECUTION_TIME(Domain.ROW_COUNT, 0L),
  MAX_HEAP_TABLE_SIZE(Domain.ROW_COUNT, 16_777_216L, Trait.REPORTED),
  MAX_PREPARED_STMT_COUNT(Domain.ROW_COUNT, 16_382L, Trait.GLOBAL),
  MAX_SORT_LENGTH(Domain.ROW_COUNT, 1024L, Trait.REPORTED),
  MAX_SP_RECURSION_DEPTH(Domain.RECURSION_DEPTH, 0L),
  MAX_USER_CONNECTIONS(Domain.FIXED, 0L),
  NET_BUFFER_LENGTH(Domain.FIXED, 16_384L),
  NET_READ_TIMEOUT(Domain.SECONDS, 30L),
  NET_WRITE_TIMEOUT(Domain.SECONDS, 60L),
  NGRAM_TOKEN_SIZE(Domain.READ_ONLY, (long) Words.NGRAM_LENGTH, Trait.GLOBAL),
  OPTIMIZER_PRUNE_LEVEL(Domain.ROW_COUNT, 1L, Trait.REPORTED),
  OPTIMIZER_SEARCH_DEPTH(Domain.ROW_COUNT, 62L, Trait.REPORTED),
  OPTIMIZER_SWITCH(Domain.TEXT, "", Trait.REPORTED),
  PARTIAL_REVOKES(Domain.FIXED_SWITCH, 0L, Trait.GLOBAL),
  PERFORMANCE_SCHEMA(Domain.FIXED_SWITCH, 0L, Trait.GLOBAL),
  PORT(Domain.READ_ONLY, 0L, Trait.GLOBAL),
  PROTOCOL_VERSION(Domain.READ_ONLY, 10L, Trait.GLOBAL),
  /** Names of the planner's optimisations, or ALL. */
  QUARRY_DISABLED_OPTIMIZATIONS(Domain.OPTIMIZATIONS, ""),
  QUARRY_MAX_MEMORY(Domain.QUOTA, 0L),
  QUARRY_MAX_ROWS_READ(Domain.QUOTA, 0L),
  QUARRY_MAX_ROWS_RETURNED(Domain.QUOTA, 0L),
  QUARRY_STATEMENT_STATISTICS(Domain.SWITCH, 1L, Trait.GLOBAL),
  RANGE_OPTIMIZER_MAX_MEM_SIZE(Domain.ROW_COUNT, 8_388_608L, Trait.REPORTED),
  READ_BUFFER_SIZE(Domain.ROW_COUNT, 131_072L, Trait.REPORTED),
  READ_ONLY(Domain.SWITCH, 0L, Trait.GLOBAL),
  READ_RND_BUFFER_SIZE(Domain.ROW_COUNT, 262_144L, Trait.REPORTED),
  REQUIRE_SECURE_TRANSPORT(Domain.SWITCH, 0L, Trait.GLOBAL),
  /** The directory whose files statements may read, or the word NULL. */
  SECURE_FILE_PRIV(Domain.READ_ONLY, "NULL", Trait.GLOBAL),
  SERVER_ID(Domain.READ_ONLY, 1L, Trait.GLOBAL),
  SESSION_TRACK_GTIDS(Domain.FIXED, "OFF"),
  SESSION_TRACK_SCHEMA(Domain.SWITCH, 1L),
  SESSION_TRACK_STATE_CHANGE(Domain.FIXED_SWITCH, 0L),
  SESSION_TRACK_SYSTEM_VARIABLES(
      Domain.TEXT,
      "time_zone,autocommit,character_set_client,character_set_results,character_set_connection"),
  SESSION_TRACK_TRANSACTION_INFO(Domain.FIXED, "OFF"),
  SKIP_NAME_RESOLVE(Domain.FIXED_SWITCH, 1L, Trait.GLOBAL),
  SLOW_QUERY_LOG(Domain.SWITCH, 0L, Trait.GLOBAL),
  SOCKET(Domain.READ_ONLY, "", Trait.GLOBAL),
  SORT_BUFFER_SIZE(Domain.ROW_COUNT, 262_144L, Trait.REPORTED),
  SQL_AUTO_IS_NULL(Domain.FIXED_SWITCH, 0L),
  SQL_BIG_SELECTS(Domain.SWITCH, 1L, Trait.REPORTED),
  SQL_BUFFER_RESULT(Domain.SWITCH, 0L, Trait.REPORTED),
  SQL_GENERATE_INVISIBLE_PRIMARY_KEY(Domain.FIXED_SWITCH, 0L),
  SQL_LOG_BIN(Domain.SWITCH, 1L, Trait.REPORTED),
  SQL_MODE(Domain.SQL_MODE, SqlMode.format(SqlMode.DEFAULT)),
  SQL_NOTES(Domain.SWITCH, 1L),
  SQL_QUOTE_SHOW_CREATE(Domain.SWITCH, 1L),
  SQL_REQUIRE_PRIMARY_KEY(Domain.FIXED_SWITCH, 0L),
  SQL_SAFE_UPDATES(Domain.SWITCH, 0L),
  SQL_SELECT_LIMIT(Domain.ROW_COUNT, -1L),
  SQL_WARNINGS(Domain.SWITCH, 0L, Trait.REPORTED),
  SSL_CERT(Domain.READ_ONLY, "", Trait.GLOBAL),
  SUPER_READ_ONLY(Domain.SWITCH, 0L, Trait.GLOBAL),
  SYSTEM_TIME_ZONE(Domain.READ_ONLY, ZoneId.systemDefault().getId(), Trait.GLOBAL),
  TERMINOLOGY_USE_PREVIOUS(Domain.TEXT, "NONE", Trait.REPORTED),
  /** In microseconds since 1970, or zero while the clock runs. */
  TIMESTAMP(Domain.MOMENT, 0L, Trait.SESSION),
  TIME_ZONE(Domain.TIME_ZONE, TimeZones.SYSTEM),
  TLS_VERSION(Domain.READ_ONLY, "TLSv1.2,TLSv1.3", Trait.GLOBAL),
  TMP_TABLE_SIZE(Domain.ROW_COUNT, 16_777_216L, Trait.REPORTED),
  TRANSACTION_ISOLATION(Domain.ISOLATION, "REPEATABLE-READ"),
  TRANSACTION_READ_ONLY(Domain.SWITCH, 0L),
  /** It permits skipping checks; they are made anyway. */
  UNIQUE_CHECKS(Domain.SWITCH, 1L, Trait.REPORTED),
  VERSION(Domain.READ_ONLY, "8.4.2-Quarry", Trait.GLOBAL),
  VERSION_COMMENT(Domain.READ_ONLY, "Quarry", Trait.GLOBAL),
  VERSION_COMPILE_MACHINE(Domain.READ_ONLY, System.getProperty("os.arch"), Trait.GLOBAL),
  VERSION_COMPILE_OS(Domain.READ_ONLY, System.getProperty("os.name"), Trait.GLOBAL),
  WAIT_TIMEOUT(Domain.SECONDS, 28_800L),
  WARNING_COUNT(Domain.READ_ONLY, 0L, Trait.SESSION),
  WINDOWING_USE_HIGH_PRECISION(Domain.SWITCH, 1L, Trait.REPORTED);

  private static final Map<String, SystemVariable> BY_NAME =
      Stream.of(values())
          .collect(Collectors.toUnmodifiableMap(SystemVariable::sqlName, variable -> variable));

  private static final Pattern WHOLE_NUMBER = Pattern.compile("(-?\\d{1,18})([KMG]?)");

  private final Domain domain;
  private final Object defaultValue;
  private final Set<Trait> traits;

  /** Without one, a variable takes effect, and each session starts with the global value. */
  private enum Trait {
    GLOBAL,
    SESSION,
    REPORTED
  }

  SystemVariable(Domain domain, Object defaultValue, Trait... traits) {
    this.domain = domain;
    this.defaultValue = defaultValue;
    this.traits = Set.of(traits);
  }

  public static @Nullable SystemVariable find(String name) {
    return BY_NAME.get(name.toLowerCase(Locale.ROOT));
  }

  /** Finds a variable, or fails with error 1193. */
  public static SystemVariable named(String name) {
    SystemVariable variable = find(name);
    if (variable == null) {
      throw new SqlException(ErrorCode.UNKNOWN_SYSTEM_VARIABLE, name);
    }
    return variable;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether sessions have no value of their own. */
  public boolean isGlobal() {
    return traits.contains(Trait.GLOBAL);
  }

  /** Whether it has no global value. */
  public boolean isOfSession() {
    return traits.contains(Trait.SESSION);
  }

  /** Whether it keeps any value that it is given, to no effect. */
  public boolean isOnlyReported() {
    return traits.contains(Trait.REPORTED);
  }

  /** Whether no statement can change it. */
  public boolean isFixed() {
    return domain == Domain.READ_ONLY || domain == Domain.FIXED || domain == Domain.FIXED_SWITCH;
  }

  public boolean isQuota() {
    return domain == Domain.QUOTA;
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

  /** The same for text from outside SQL, where a number may end in K, M or G. */
  public @Nullable Object accept(String text) {
    Matcher whole = WHOLE_NUMBER.matcher(text.toUpperCase(Locale.ROOT));
    if (whole.matches()) {
      int shift = whole.group(2).isEmpty() ? 0 : 10 * (1 + "KMG".indexOf(whole.group(2)));
      return domain.accept(
          this, LongMath.saturatedMultiply(Long.parseLong(whole.group(1)), 1L << shift));
    }
    Double fraction = domain == Domain.FRACTIONAL_SECONDS ? Doubles.tryParse(text) : null;
    return domain.accept(this, fraction != null ? fraction : text);
  }

  /** A value as {@code @@name} gives it. */
  public Constant toConstant(@Nullable Object value) {
    if (value instanceof Long number) {
      return new Constant(number, isSwitch() ? SqlType.BOOLEAN : SqlType.UNSIGNED_BIGINT);
    } else if (domain == Domain.FRACTIONAL_SECONDS) {
      return Literals.decimal(toText(value));
    }
    return value == null || (this == SECURE_FILE_PRIV && value.equals(defaultValue))
        ? new Constant(null, SqlType.varchar(0))
        : Constant.of(value.toString());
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

  /** The value that SET ... = DEFAULT stores. */
  public @Nullable Object reset(Variables defaults) {
    if (domain == Domain.READ_ONLY) {
      throw new SqlException(ErrorCode.WRONG_VARIABLE_USE, sqlName(), "read only");
    }
    return defaults.get(this);
  }
}
