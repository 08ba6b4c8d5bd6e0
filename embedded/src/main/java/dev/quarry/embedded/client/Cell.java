package dev.quarry.embedded.client;

import com.google.common.base.Strings;
import com.google.common.primitives.Primitives;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.Times;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One value of a result that is not NULL, converted to Java's classes as Connector/J does. */
public record Cell(ResultColumn column, Vector vector, int row) {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");

  private interface Conversion {
    Object apply(Cell cell) throws SQLException;
  }

  private static final Map<Class<?>, Conversion> CONVERSIONS =
      Map.ofEntries(
          Map.entry(Object.class, Cell::toObject),
          Map.entry(String.class, Cell::toText),
          Map.entry(byte[].class, Cell::toBytes),
          Map.entry(Boolean.class, Cell::toBoolean),
          Map.entry(Byte.class, Cell::toByte),
          Map.entry(Short.class, Cell::toShort),
          Map.entry(Integer.class, Cell::toInt),
          Map.entry(Long.class, Cell::toLong),
          Map.entry(Float.class, Cell::toFloat),
          Map.entry(Double.class, Cell::toDouble),
          Map.entry(BigDecimal.class, Cell::toDecimal),
          Map.entry(BigInteger.class, cell -> cell.toDecimal().toBigInteger()),
          Map.entry(LocalDate.class, Cell::toDate),
          Map.entry(LocalTime.class, Cell::toTime),
          Map.entry(LocalDateTime.class, Cell::toDateTime),
          Map.entry(Duration.class, Cell::toDuration),
          Map.entry(ZonedDateTime.class, Cell::toZoned),
          Map.entry(OffsetDateTime.class, cell -> cell.toZoned().toOffsetDateTime()),
          Map.entry(Instant.class, cell -> cell.toZoned().toInstant()),
          Map.entry(
              OffsetTime.class, cell -> cell.toTime().atOffset(JavaArguments.standardOffset())),
          Map.entry(java.sql.Date.class, cell -> java.sql.Date.valueOf(cell.toDate())),
          Map.entry(java.sql.Time.class, Cell::toSqlTime),
          Map.entry(Timestamp.class, Cell::toTimestamp),
          Map.entry(java.util.Date.class, Cell::toTimestamp));

  /** Null if the value is NULL. */
  public static @Nullable Cell at(List<ResultColumn> columns, Chunk rows, int column, int row) {
    Vector vector = rows.column(column);
    return vector.isNull(row) ? null : new Cell(columns.get(column), vector, row);
  }

  public <T> T to(Class<T> target) throws SQLException {
    Class<T> boxed = Primitives.wrap(target);
    Conversion conversion = CONVERSIONS.get(boxed);
    if (conversion == null) {
      throw SqlErrors.misuse("Conversion not supported for type " + target.getName());
    }
    return boxed.cast(conversion.apply(this));
  }

  /** As the class that belongs to the column's type. */
  public Object toObject() throws SQLException {
    DriverType type = DriverType.of(column);
    return switch (type) {
      case INT, SMALLINT, TINYINT -> toInt();
      case BIGINT -> toLong();
      case VARCHAR, CHAR -> toText();
      case BIT -> kind() == TypeKind.BIT && column.type().length() > 1 ? toBytes() : toBoolean();
      default -> to(type.javaClass());
    };
  }

  private TypeKind kind() {
    return column.type().kind();
  }

  private long bits() {
    return ((LongVector) vector).get(row);
  }

  private boolean isPlainLong() {
    return kind().isInteger() && (bits() >= 0 || !column.type().unsigned());
  }

  /** As MySQL writes it. */
  private String sqlText() {
    return kind().isString()
        ? ((BytesVector) vector).string(row)
        : ValueText.toString(vector, row, column.type());
  }

  public String toText() throws SQLException {
    return switch (kind()) {
      case BIT -> Long.toString(bits());
      case YEAR -> sqlText() + "-01-01";
      case FLOAT -> column.type().zeroFill() ? sqlText() : Float.toString(toFloat());
      case DOUBLE -> column.type().zeroFill() ? sqlText() : Double.toString(toDouble());
      case DECIMAL -> column.type().zeroFill() ? sqlText() : toDecimal().toString();
      case DATETIME, TIMESTAMP, TIME -> withoutZeroFraction();
      default ->
          column.type().zeroFill()
              ? Strings.padStart(sqlText(), DriverType.of(column).maxPrecision(), '0')
              : sqlText();
    };
  }

  private String withoutZeroFraction() {
    long time = kind() == TypeKind.TIME ? bits() : DateTimes.time(bits());
    int digits = time % Times.SECOND == 0 ? 0 : column.type().scale();
    return ValueText.toString(vector, row, SqlType.time(kind(), digits));
  }

  public byte[] toBytes() {
    ByteBuilder bytes = new ByteBuilder();
    ValueText.append(vector, row, column.type(), bytes);
    return new Recoder().encode(bytes.slice(), column.type().collation().characterSet()).toBytes();
  }

  public boolean toBoolean() throws SQLException {
    if (!kind().isNumeric()) {
      switch (sqlText().toLowerCase(Locale.ROOT)) {
        case "y", "yes", "t", "true" -> {
          return true;
        }
        case "n", "no", "f", "false" -> {
          return false;
        }
        default -> {}
      }
    }
    double value = toDouble();
    return value > 0 || value == -1;
  }

  public byte toByte() throws SQLException {
    return (byte) toInteger(Byte.MIN_VALUE, Byte.MAX_VALUE, Byte.class);
  }

  public short toShort() throws SQLException {
    return (short) toInteger(Short.MIN_VALUE, Short.MAX_VALUE, Short.class);
  }

  public int toInt() throws SQLException {
    return (int) toInteger(Integer.MIN_VALUE, Integer.MAX_VALUE, Integer.class);
  }

  public long toLong() throws SQLException {
    return toInteger(Long.MIN_VALUE, Long.MAX_VALUE, Long.class);
  }

  private long toInteger(long min, long max, Class<?> target) throws SQLException {
    if (isPlainLong() && bits() >= min && bits() <= max) {
      return bits();
    }
    BigDecimal value = toDecimal();
    if (value.compareTo(BigDecimal.valueOf(min)) < 0
        || value.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw SqlErrors.outOfRange(value, target);
    }
    return value.longValue();
  }

  public float toFloat() throws SQLException {
    double value = toDouble();
    if (Math.abs(value) > Float.MAX_VALUE) {
      throw SqlErrors.outOfRange(value, Float.class);
    }
    return (float) value;
  }

  /** A FLOAT gives the six digits that MySQL shows, and not all that it stores. */
  public double toDouble() throws SQLException {
    if (kind() == TypeKind.DOUBLE && column.type().scale() == SqlType.ANY_SCALE) {
      return ((DoubleVector) vector).get(row);
    }
    return isPlainLong() ? (double) bits() : toDecimal().doubleValue();
  }

  public BigDecimal toDecimal() throws SQLException {
    if (vector instanceof DecimalVector decimals) {
      return decimals.decimal(row).setScale(column.type().scale(), RoundingMode.HALF_UP);
    } else if (kind().isInteger()) {
      return isPlainLong()
          ? BigDecimal.valueOf(bits())
          : new BigDecimal(Long.toUnsignedString(bits()));
    } else if (kind().isTemporal()) {
      throw cannotConvert("a number");
    }
    String text = sqlText();
    if (kind().isFloatingPoint()) {
      return BigDecimal.valueOf(Double.parseDouble(text));
    } else if (text.isEmpty()) {
      return BigDecimal.ZERO;
    } else if (!NUMBER.matcher(text).matches() || Double.isInfinite(Double.parseDouble(text))) {
      throw cannotConvert("a number");
    }
    boolean approximate = text.contains("e") || text.contains("E");
    return approximate ? BigDecimal.valueOf(Double.parseDouble(text)) : new BigDecimal(text);
  }

  public LocalDate toDate() throws SQLException {
    return toDateTime().toLocalDate();
  }

  public LocalTime toTime() throws SQLException {
    boolean isZero = (kind() == TypeKind.DATETIME || kind() == TypeKind.TIMESTAMP) && bits() == 0;
    return isZero ? LocalTime.MIDNIGHT : toDateTime().toLocalTime();
  }

  /** A time of day is put on the first day of 1970. */
  public LocalDateTime toDateTime() throws SQLException {
    return switch (kind()) {
      case DATE -> dateTime(bits(), 0);
      case DATETIME, TIMESTAMP -> dateTime(DateTimes.date(bits()), DateTimes.time(bits()));
      case TIME -> dateTime(Dates.of(LocalDate.EPOCH), bits());
      case YEAR -> LocalDate.of(bits() == 0 ? 2000 : (int) bits(), 1, 1).atStartOfDay();
      default -> parsedTime().toDateTime();
    };
  }

  private LocalDateTime dateTime(long date, long time) throws SQLException {
    if (!Dates.isComplete(date) || !Dates.fitsMonth(date)) {
      throw SqlErrors.misuse(
          date == 0 ? "Zero date value prohibited" : "'" + sqlText() + "' is not a valid date");
    } else if (time < 0 || time >= Times.DAY) {
      throw SqlErrors.misuse("'" + sqlText() + "' is not a time of day; read it as a Duration");
    }
    return LocalDateTime.of(
        LocalDate.of(Dates.year(date), Dates.month(date), Dates.day(date)),
        LocalTime.ofNanoOfDay(TimeUnit.MICROSECONDS.toNanos(time)));
  }

  private Duration toDuration() throws SQLException {
    if (kind() == TypeKind.TIME) {
      return Duration.of(bits(), ChronoUnit.MICROS);
    } else if (kind().isTemporal()) {
      throw cannotConvert("a duration");
    }
    return parsedTime().toDuration();
  }

  /** The date, time or both that a string spells. */
  private Cell parsedTime() throws SQLException {
    String text = kind().isNumeric() ? "" : sqlText();
    TypeKind spelled =
        text.indexOf('-', 1) < 0
            ? TypeKind.TIME
            : text.contains(":") ? TypeKind.DATETIME : TypeKind.DATE;
    TemporalParser.Parsed parsed =
        spelled == TypeKind.TIME && !text.contains(":")
            ? null
            : TemporalParser.literal(spelled, Slice.of(text));
    if (parsed == null) {
      throw cannotConvert("a date or a time");
    }
    SqlType type =
        SqlType.time(
            spelled == TypeKind.TIME ? spelled : TypeKind.DATETIME, parsed.fractionDigits());
    LongVector value = new LongVector();
    value.append(parsed.value());
    return new Cell(ResultColumn.computed(column.label(), type, false), value, 0);
  }

  private ZonedDateTime toZoned() throws SQLException {
    return toDateTime().atZone(ZoneId.systemDefault());
  }

  public Timestamp toTimestamp() throws SQLException {
    return Timestamp.valueOf(toDateTime());
  }

  /** {@code Time.valueOf} would drop the milliseconds. */
  private java.sql.Time toSqlTime() throws SQLException {
    return new java.sql.Time(Timestamp.valueOf(toTime().atDate(LocalDate.EPOCH)).getTime());
  }

  private SQLException cannotConvert(String target) {
    return SqlErrors.cannotConvert(
        "Cannot read '" + sqlText() + "' in " + column.label() + " as " + target);
  }
}
