package dev.quarry.files.text;

import dev.quarry.types.file.DateOrder;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.time.Dates;
import java.nio.CharBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The readings that suit every cell of a column so far, and the room that each needs. */
final class ColumnProfile {
  static final int POINT = 1;
  static final int COMMA = 1 << 1;
  static final int DMY = 1 << 2;
  static final int MDY = 1 << 3;
  static final int YMD = 1 << 4;
  static final int TIME = 1 << 5;
  static final int TRUTH = 1 << 6;
  static final int NUMBERS = POINT | COMMA;
  static final int DATES = DMY | MDY | YMD;
  static final int ALL = NUMBERS | DATES | TIME | TRUTH;

  private static final List<DateOrder> ORDERS = List.of(DateOrder.values());

  /** So many fit a BIGINT and a DOUBLE. */
  private static final int PLAIN_DIGITS = 15;

  private static final int NO_UNIT = -1;
  private static final int MIXED_UNITS = -2;

  /** A cell that can be read in two ways, with the block that it is in and its line there. */
  record Example(String text, long offset, long line) {}

  /** The most digits before and after the decimal mark. */
  static final class Digits {
    int whole;
    int fraction;

    void add(int wholeDigits, int fractionDigits) {
      whole = Math.max(whole, wholeDigits);
      fraction = Math.max(fraction, fractionDigits);
    }
  }

  private final NumberCell number = new NumberCell();
  private final DateCell date = new DateCell();
  private final long offset;
  private int unit = NO_UNIT;

  int readings;
  boolean hasValues;
  boolean hasDocuments;
  boolean hasJsonStrings;

  /** By its quotes. The readings still matter, since COLUMNS may give it another type. */
  boolean saidToBeText;

  int longest;

  /** Of the numbers that read the same with either mark, and of the others with each. */
  final Digits common = new Digits();

  final Digits withPoint = new Digits();
  final Digits withComma = new Digits();

  boolean hasCodes;
  boolean exceedsDouble;
  boolean exceedsLong;
  boolean hasTimes;
  boolean hasZones;
  boolean lacksZones;
  boolean hasShortYears;
  int fractionDigits;
  @Nullable Example twoNumbers;
  @Nullable Example twoDates;
  @Nullable Example firstComma;

  /** Starts on the block at that offset. */
  ColumnProfile(int readings, long offset) {
    this.readings = readings;
    this.offset = offset;
  }

  static int readingOf(DateOrder order) {
    return switch (order) {
      case DMY -> DMY;
      case MDY -> MDY;
      case YMD -> YMD;
    };
  }

  /** Whether a cell is a number, a date or a time. */
  static boolean isValue(String cell) {
    ColumnProfile profile = of(cell);
    return profile.hasValues && (profile.readings & ~TRUTH) != 0;
  }

  /** Whether a cell makes its column text, with or without quotes. */
  static boolean isText(String cell) {
    return of(cell).readings == 0;
  }

  private static ColumnProfile of(String cell) {
    ColumnProfile profile = new ColumnProfile(ALL, 0);
    profile.add(cell.toCharArray(), 0, cell.length(), RowSink.Spelling.BARE, 0);
    return profile;
  }

  void add(char[] text, int from, int to, RowSink.Spelling spelling, long line) {
    longest = Math.max(longest, to - from);
    hasDocuments |= spelling == RowSink.Spelling.DOCUMENT;
    if (readings == 0) {
      return;
    }
    if (hasValues && spelling == RowSink.Spelling.BARE && isLikeThoseBefore(text, from, to)) {
      return;
    }
    // Quotes that a cell did not need say that it is text. A comma is what makes writers add them.
    saidToBeText |=
        spelling == RowSink.Spelling.QUOTED
            && from < to
            && CharBuffer.wrap(text, from, to - from).chars().noneMatch(each -> each == ',');
    int start = Cells.trimmedStart(text, from, to);
    int end = Cells.trimmedEnd(text, start, to);
    if (Cells.isNoValue(text, start, end)) {
      return;
    }
    hasValues = true;
    hasJsonStrings |= spelling == RowSink.Spelling.STRING;
    int fitting =
        (readings & NUMBERS) == 0
            ? 0
            : asNumber(text, start, end, spelling == RowSink.Spelling.NUMBER, line);
    if (fitting == 0 && (readings & DATES) != 0) {
      fitting = asDate(text, start, end, line);
    }
    readings &= fitting != 0 ? fitting : asOther(text, start, end);
  }

  /**
   * The quick test for most cells: a plain number or date that takes no more room than one before
   * it.
   */
  private boolean isLikeThoseBefore(char[] text, int start, int end) {
    if ((readings & DATES) != 0) {
      return lacksZones && DateCell.isPlainDate(text, start, end);
    }
    int point = NumberCell.endOfDigits(text, start, end);
    if ((readings & NUMBERS) == 0 || point == start || (text[start] == '0' && point > start + 1)) {
      return false;
    }
    if (point == end) {
      return end - start <= Math.min(common.whole, PLAIN_DIGITS);
    }
    return readings == POINT
        && text[point] == '.'
        && point + 1 < end
        && end - start <= PLAIN_DIGITS
        && point - start <= withPoint.whole
        && end - point - 1 <= withPoint.fraction
        && NumberCell.endOfDigits(text, point + 1, end) == end;
  }

  private int asNumber(char[] text, int start, int end, boolean isJson, long line) {
    int fitting = 0;
    if (number.read(text, start, end, '.')) {
      if (!number.marked || isJson) {
        note(common);
        return NUMBERS;
      }
      note(withPoint);
      fitting = POINT;
    }
    if ((readings & COMMA) != 0 && number.read(text, start, end, ',')) {
      note(withComma);
      if (fitting != 0 && twoNumbers == null) {
        twoNumbers = new Example(new String(text, start, end - start), offset, line);
      }
      if (fitting == 0 && firstComma == null) {
        firstComma = new Example(new String(text, start, end - start), offset, line);
      }
      fitting |= COMMA;
    }
    return fitting;
  }

  private void note(Digits digits) {
    digits.add(number.integerDigits, number.scale);
    hasCodes |= number.isCode;
    exceedsDouble |= !number.fitsDouble();
    exceedsLong |=
        number.integerDigits > Decimals.LONG_DIGITS
            && number.value().toBigInteger().bitLength() >= Long.SIZE;
    if (number.unit != 0) {
      noteUnit(number.unit);
    }
  }

  private void noteUnit(int other) {
    unit = unit == NO_UNIT || unit == other ? other : MIXED_UNITS;
  }

  boolean mixesUnits() {
    return unit == MIXED_UNITS;
  }

  private int asDate(char[] text, int start, int end, long line) {
    if (!date.read(text, start, end)) {
      return 0;
    }
    hasTimes |= date.hasTime;
    hasZones |= date.hasZone;
    lacksZones |= !date.hasZone;
    hasShortYears |= date.shortYear;
    fractionDigits = Math.max(fractionDigits, date.fractionDigits);
    if (!date.needsOrder() && !date.shortYear) {
      return date.value(DateOrder.YMD) == Dates.INVALID ? 0 : DATES;
    }
    int fitting = 0;
    for (DateOrder order : ORDERS) {
      fitting |= date.value(order) == Dates.INVALID ? 0 : readingOf(order);
    }
    if (twoDates == null
        && (date.shortYear || date.value(DateOrder.DMY) != date.value(DateOrder.MDY))) {
      twoDates = new Example(new String(text, start, end - start), offset, line);
    }
    return fitting;
  }

  private int asOther(char[] text, int start, int end) {
    if ((readings & TIME) != 0 && date.readTime(text, start, end)) {
      fractionDigits = Math.max(fractionDigits, date.fractionDigits);
      return TIME;
    }
    return Cells.isTruthValue(text, start, end) ? TRUTH : 0;
  }

  /** Takes in the profile of a later block. */
  void addAll(ColumnProfile later) {
    readings &= later.readings;
    hasValues |= later.hasValues;
    hasDocuments |= later.hasDocuments;
    hasJsonStrings |= later.hasJsonStrings;
    saidToBeText |= later.saidToBeText;
    longest = Math.max(longest, later.longest);
    common.add(later.common.whole, later.common.fraction);
    withPoint.add(later.withPoint.whole, later.withPoint.fraction);
    withComma.add(later.withComma.whole, later.withComma.fraction);
    hasCodes |= later.hasCodes;
    exceedsDouble |= later.exceedsDouble;
    exceedsLong |= later.exceedsLong;
    if (later.unit != NO_UNIT) {
      noteUnit(later.unit);
    }
    hasTimes |= later.hasTimes;
    hasZones |= later.hasZones;
    lacksZones |= later.lacksZones;
    hasShortYears |= later.hasShortYears;
    fractionDigits = Math.max(fractionDigits, later.fractionDigits);
    twoNumbers = twoNumbers != null ? twoNumbers : later.twoNumbers;
    twoDates = twoDates != null ? twoDates : later.twoDates;
    firstComma = firstComma != null ? firstComma : later.firstComma;
  }
}
