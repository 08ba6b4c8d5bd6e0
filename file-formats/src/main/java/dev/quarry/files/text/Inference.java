package dev.quarry.files.text;

import static java.util.Objects.requireNonNullElse;

import dev.quarry.files.FileColumn;
import dev.quarry.files.FileRequest;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.file.DateOrder;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses for each column the narrowest type that loses nothing, or says what is ambiguous. */
final class Inference {
  private static final int VARCHAR_LENGTH = 255;

  /** More VARCHAR columns than this could make a row too large for a table. */
  private static final int MAX_VARCHAR_COLUMNS = 60;

  private static final SqlType TRUTH_VALUE =
      SqlType.integer(TypeKind.TINYINT, false).withDisplay(1, false);

  private final TextLayout layout;
  private final Survey survey;
  private final List<String> names;

  Inference(TextLayout layout, Survey survey) {
    this.layout = layout;
    this.survey = survey;
    names = FileColumn.distinctNames(List.copyOf(survey.columns.keySet()));
  }

  List<TextColumn> columns() {
    FileRequest request = layout.file().request();
    if (names.isEmpty()) {
      throw request.unreadable("it is empty");
    }
    List<TextColumn> columns = new ArrayList<>();
    List<Integer> positions = positionsOf(request.columns());
    for (int i = 0; i < positions.size(); i++) {
      columns.add(given(request.columns().get(i), positions.get(i)));
    }
    if (request.infersOthers()) {
      IntStream.range(0, names.size())
          .filter(i -> !positions.contains(i))
          .mapToObj(this::inferred)
          .forEach(columns::add);
      columns.sort(Comparator.comparingInt(TextColumn::position));
    }
    return columns;
  }

  /** By name, or in a file without a header by place. */
  private List<Integer> positionsOf(List<FileColumn> given) {
    if (Objects.equals(layout.options().header(), 0) && given.size() <= names.size()) {
      return IntStream.range(0, given.size()).boxed().toList();
    }
    List<String> keys = Lists.map(names, Inference::keyOf);
    List<Integer> positions = new ArrayList<>();
    for (FileColumn column : given) {
      int position =
          names.contains(column.name())
              ? names.indexOf(column.name())
              : keys.indexOf(keyOf(column.name()));
      if (position < 0 || positions.contains(position)) {
        throw layout
            .file()
            .request()
            .fault(
                ErrorCode.BAD_FIELD,
                "COLUMNS",
                (position < 0 ? "there is no" : "there is only one")
                    + " column '"
                    + column.name()
                    + "' among "
                    + String.join(", ", names));
      }
      positions.add(position);
    }
    return positions;
  }

  private static String keyOf(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
  }

  private TextColumn given(FileColumn column, int position) {
    TypeKind kind = column.type().kind();
    return new TextColumn(
        column,
        position,
        kind.isNumeric() ? decimalMark(position) : '.',
        kind.isTemporal() ? dateOrder(position) : DateOrder.YMD);
  }

  /**
   * JSON has numbers and truth values of its own, so a string can stand only for a date or a time.
   */
  private TextColumn inferred(int position) {
    ColumnProfile profile = survey.profile(position);
    SqlType type = null;
    if (profile.hasDocuments) {
      type = SqlType.JSON;
    } else if (profile.saidToBeText) {
      type = textType(profile.longest);
    } else if (isNumber(profile) && !profile.hasJsonStrings) {
      type =
          numberType(profile, decimalMark(position) == '.' ? profile.withPoint : profile.withComma);
    } else if (isDate(profile)) {
      type =
          profile.hasTimes ? SqlType.time(TypeKind.DATETIME, profile.fractionDigits) : SqlType.DATE;
    } else if (profile.readings == ColumnProfile.TIME) {
      type = SqlType.time(TypeKind.TIME, profile.fractionDigits);
    } else if (profile.readings == ColumnProfile.TRUTH && !profile.hasJsonStrings) {
      type = TRUTH_VALUE;
    }
    return given(
        new FileColumn(names.get(position), type != null ? type : textType(profile.longest)),
        position);
  }

  private static boolean isNumber(ColumnProfile profile) {
    return profile.hasValues
        && (profile.readings & ColumnProfile.NUMBERS) != 0
        && !profile.hasCodes
        && !profile.mixesUnits();
  }

  private static boolean isDate(ColumnProfile profile) {
    return profile.hasValues
        && (profile.readings & ColumnProfile.DATES) != 0
        && !(profile.hasZones && profile.lacksZones);
  }

  private static @Nullable SqlType numberType(ColumnProfile profile, ColumnProfile.Digits marked) {
    int scale = Math.max(profile.common.fraction, marked.fraction);
    int precision = Math.max(profile.common.whole, marked.whole) + scale;
    if (scale == 0 && !profile.exceedsLong) {
      return SqlType.BIGINT;
    }
    if (precision <= SqlType.MAX_DECIMAL_PRECISION && scale <= SqlType.MAX_DECIMAL_SCALE) {
      return SqlType.decimal(Math.max(precision, Decimals.LONG_DIGITS), scale);
    }
    return profile.exceedsDouble ? null : SqlType.DOUBLE;
  }

  private SqlType textType(int longest) {
    return longest <= VARCHAR_LENGTH && names.size() <= MAX_VARCHAR_COLUMNS
        ? SqlType.varchar(VARCHAR_LENGTH)
        : SqlType.string(
            TypeKind.TEXT,
            4L * longest < 1 << 16 ? 0xFFFF : 0xFFFF_FFFFL,
            Collation.UTF8MB4_0900_AI_CI);
  }

  /** Of two readings, those that some column of the file allows alone. */
  private int evidence(Predicate<ColumnProfile> counts, int either) {
    return IntStream.range(0, names.size())
        .mapToObj(survey::profile)
        .filter(profile -> !profile.saidToBeText)
        .filter(counts)
        .mapToInt(profile -> profile.readings & either)
        .filter(readings -> Integer.bitCount(readings) == 1)
        .reduce(0, (a, b) -> a | b);
  }

  private int marksOfNumbers() {
    return evidence(profile -> isNumber(profile) && !profile.hasJsonStrings, ColumnProfile.NUMBERS);
  }

  private char decimalMark(int position) {
    ColumnProfile profile = survey.profile(position);
    int readings = profile.readings & ColumnProfile.NUMBERS;
    ColumnProfile.Example example = profile.twoNumbers;
    if (readings == 0) {
      return requireNonNullElse(
          layout.options().decimalMark(),
          layout.decimalMark() == null && profile.withComma.fraction > profile.withPoint.fraction
              ? ','
              : '.');
    }
    if (readings == ColumnProfile.COMMA
        && layout.options().decimalMark() == null
        && profile.firstComma != null
        && (marksOfNumbers() & ColumnProfile.POINT) != 0) {
      throw ambiguous(
          position,
          profile.firstComma,
          "may be a number or a list, since other columns have a decimal point. Say DECIMAL ',' or DECIMAL '.'");
    }
    if (readings != ColumnProfile.NUMBERS || example == null) {
      return readings == ColumnProfile.COMMA ? ',' : '.';
    }
    int others = marksOfNumbers();
    if (others == ColumnProfile.POINT
        || (others == 0 && layout.decimalMark() != null && profile.withComma.fraction == 0)) {
      return '.';
    }
    if (others == ColumnProfile.COMMA
        && (layout.decimalMark() == null || profile.withPoint.fraction == 0)) {
      return ',';
    }
    throw ambiguous(
        position,
        example,
        "may have a decimal mark or a thousands separator. Say DECIMAL '.' or DECIMAL ','");
  }

  private DateOrder dateOrder(int position) {
    ColumnProfile profile = survey.profile(position);
    ColumnProfile.Example example = profile.twoDates;
    if (layout.options().dates() != null) {
      return layout.options().dates();
    }
    int either = ColumnProfile.DMY | ColumnProfile.MDY;
    int readings = profile.readings & either;
    if (example != null && profile.hasShortYears) {
      throw ambiguous(
          position,
          example,
          "has a year of two digits. Say DATES DMY, MDY or YMD to read such years as 1970 to 2069");
    }
    if (example != null && Integer.bitCount(readings) != 1) {
      readings = evidence(other -> isDate(other) && !other.hasShortYears, either);
      if (Integer.bitCount(readings) != 1) {
        throw ambiguous(
            position, example, "may have the day or the month first. Say DATES DMY or DATES MDY");
      }
    }
    return readings == ColumnProfile.MDY ? DateOrder.MDY : DateOrder.DMY;
  }

  private SqlException ambiguous(int position, ColumnProfile.Example example, String reason) {
    BadRow fault =
        new BadRow(
            ErrorCode.WRONG_ARGUMENTS,
            position,
            "'" + example.text() + "' " + reason + ", or give the column a text type with COLUMNS");
    return layout.file().error(fault.at(example.line()), example.offset(), names);
  }
}
