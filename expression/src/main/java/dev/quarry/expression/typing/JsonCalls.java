package dev.quarry.expression.typing;

import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.function.Overload;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.json.JsonCastsLoops;
import dev.quarry.expression.function.json.JsonChangesLoops;
import dev.quarry.expression.function.json.JsonColumnsLoops;
import dev.quarry.expression.function.json.JsonFunctionsLoops;
import dev.quarry.expression.function.json.JsonSchemasLoops;
import dev.quarry.expression.function.json.JsonSearchesLoops;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the calls of JSON functions, and the conversions to and from JSON. */
public final class JsonCalls {
  /** The type of a document as text. */
  public static final SqlType TEXT =
      SqlType.string(TypeKind.TEXT, SqlType.JSON.length(), Collation.UTF8MB4_BIN);

  private static final Constant JSON_NULL =
      new Constant(Json.NULL.binary().toBytes(), SqlType.JSON);
  private static final SqlType TYPE_NAME =
      SqlType.string(TypeKind.VARCHAR, 17, Collation.UTF8MB4_BIN);

  /** The names that {@link #call} takes. */
  public static final Set<String> NAMES =
      Set.of(
          """
      json_array json_array_append json_array_insert json_contains json_contains_path json_depth json_extract
      json_insert json_keys json_length json_merge json_merge_patch json_merge_preserve json_object json_overlaps
      json_pretty json_quote json_remove json_replace json_search json_set json_storage_size
          json_schema_valid json_schema_validation_report json_storage_free json_type json_unquote
      json_valid member_of"""
              .split("\\s+"));

  private final String name;
  private final List<Expression> given;

  private JsonCalls(String name, List<Expression> given) {
    this.name = name;
    this.given = given;
  }

  static Expression call(String name, List<Expression> arguments) {
    return new JsonCalls(name, arguments).call();
  }

  private Expression call() {
    return switch (name) {
      case "json_array" -> document(JsonFunctionsLoops.array(), "", "V");
      case "json_object" -> document(JsonFunctionsLoops.object(), "", "TV");
      case "json_extract" -> document(JsonSearchesLoops.extract(), "DT", "T");
      case "json_set" -> document(JsonChangesLoops.set(), "DTV", "TV");
      case "json_insert" -> document(JsonChangesLoops.insert(), "DTV", "TV");
      case "json_replace" -> document(JsonChangesLoops.replace(), "DTV", "TV");
      case "json_array_append" -> document(JsonChangesLoops.append(), "DTV", "TV");
      case "json_array_insert" -> document(JsonChangesLoops.insertElement(), "DTV", "TV");
      case "json_remove" -> document(JsonChangesLoops.remove(), "DT", "T");
      case "json_merge", "json_merge_preserve" ->
          document(JsonChangesLoops.mergePreserve(), "DD", "D");
      case "json_merge_patch" -> document(JsonChangesLoops.mergePatch(), "DD", "D");
      case "json_search" -> search();
      case "json_keys" ->
          JsonFunctionsLoops.keys()
              .call(SqlType.JSON, atOptionalPath("D", JsonSearchesLoops.extractOne()));
      case "json_length" ->
          JsonFunctionsLoops.length()
              .call(SqlType.BIGINT, atOptionalPath("D", JsonSearchesLoops.extract()));
      case "json_contains" ->
          JsonSearchesLoops.contains()
              .call(SqlType.BOOLEAN, atOptionalPath("DD", JsonSearchesLoops.extractOne()));
      case "json_contains_path" ->
          JsonSearchesLoops.containsPath().call(SqlType.BOOLEAN, arguments("DTT", "T"));
      case "json_overlaps" ->
          JsonSearchesLoops.overlaps().call(SqlType.BOOLEAN, arguments("DD", ""));
      case "member_of" -> JsonSearchesLoops.isMember().call(SqlType.BOOLEAN, arguments("SD", ""));
      case "json_type" -> JsonFunctionsLoops.type().call(TYPE_NAME, arguments("D", ""));
      case "json_depth" -> JsonFunctionsLoops.depth().call(SqlType.BIGINT, arguments("D", ""));
      case "json_storage_size" ->
          JsonFunctionsLoops.storageSize().call(SqlType.BIGINT, arguments("D", ""));
      case "json_storage_free" ->
          JsonFunctionsLoops.storageFree().call(SqlType.BIGINT, arguments("D", ""));
      case "json_schema_valid" ->
          JsonSchemasLoops.isValid().call(SqlType.BOOLEAN, arguments("DD", ""));
      case "json_schema_validation_report" -> document(JsonSchemasLoops.report(), "DD", "");
      case "json_pretty" -> JsonFunctionsLoops.pretty().call(TEXT, arguments("D", ""));
      case "json_valid" -> valid(arguments("A", "")[0]);
      default -> quoting(arguments("A", "")[0]);
    };
  }

  private Expression document(Overload function, String required, String repeated) {
    return function.call(SqlType.JSON, arguments(required, repeated));
  }

  /**
   * Converts the arguments by a letter each: D a document, V a value in which NULL is JSON's null,
   * S a value in which it is not, T text, A anything. The second group of letters may come any
   * number of times.
   */
  private Expression[] arguments(String required, String repeated) {
    int more = given.size() - required.length();
    if (more < 0 || (repeated.isEmpty() ? more > 0 : more % repeated.length() != 0)) {
      throw new SqlException(ErrorCode.WRONG_PARAMETER_COUNT, name);
    }
    String letters = required + repeated.repeat(more);
    Expression[] converted = new Expression[given.size()];
    Arrays.setAll(
        converted,
        i ->
            switch (letters.charAt(i)) {
              case 'D' -> parsed(given.get(i), i + 1, name);
              case 'V' -> value(given.get(i));
              case 'S' -> scalar(given.get(i));
              case 'T' -> text(given.get(i));
              default -> given.get(i);
            });
    return converted;
  }

  /** If a path follows the arguments, the first is replaced by its part there. */
  private Expression[] atOptionalPath(String required, Overload extraction) {
    Expression[] all = arguments(given.size() > required.length() ? required + "T" : required, "");
    if (all.length > required.length()) {
      all[0] = extraction.call(SqlType.JSON, all[0], all[required.length()]);
    }
    return Arrays.copyOf(all, required.length());
  }

  private Expression search() {
    List<Expression> all = new ArrayList<>(List.of(arguments("DTT", "T")));
    Expression backslash = Constant.of("\\");
    if (all.size() == 3) {
      all.add(backslash);
    } else if (!all.get(3).columns().isEmpty()) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "ESCAPE");
    }
    all.set(3, Functions.call("ifnull", all.get(3), backslash));
    return JsonSearchesLoops.search().call(SqlType.JSON, all.toArray(Expression[]::new));
  }

  private static Expression valid(Expression value) {
    SqlType type = value.type();
    if (type.kind().isString() && type.collation() != Collation.BINARY) {
      return JsonFunctionsLoops.isValid().call(SqlType.BOOLEAN, value);
    }
    boolean mayBeText =
        type.kind() == TypeKind.JSON || type.kind() == TypeKind.NULL || type.kind().hasCollation();
    Expression answer = type.kind() == TypeKind.JSON ? Constant.TRUE : Constant.FALSE;
    return mayBeText
        ? new SpecialForm(
            SpecialForm.Form.CASE,
            List.of(Functions.call("isnull", value), new Constant(null, SqlType.BOOLEAN), answer),
            SqlType.BOOLEAN)
        : answer;
  }

  private Expression quoting(Expression value) {
    SqlType type = value.type();
    boolean quotes = name.equals("json_quote");
    if (type.kind() == TypeKind.JSON && !quotes) {
      return JsonFunctionsLoops.unquoteDocument().call(TEXT, value);
    } else if (!type.kind().hasCollation() && type.kind() != TypeKind.NULL) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENT_TYPE, 1, name);
    }
    Overload function = quotes ? JsonFunctionsLoops.quote() : JsonFunctionsLoops.unquoteText();
    return function.call(
        Types.string(quotes ? 2 + 6 * type.length() : type.length(), Collation.UTF8MB4_BIN),
        text(value));
  }

  /** A key or a path, which must not be binary. */
  public static Expression text(Expression value) {
    Expression text = Casts.toText(value);
    if (text.type().collation() == Collation.BINARY
        && !(text instanceof Constant constant && constant.value() == null)) {
      throw new SqlException(ErrorCode.INVALID_JSON_CHARACTER_SET, "binary");
    }
    return text;
  }

  /** A document: JSON as it is, or text that is read as JSON. */
  public static Expression parsed(Expression value, int number, String function) {
    TypeKind kind = value.type().kind();
    if (kind == TypeKind.JSON || kind == TypeKind.NULL) {
      return scalar(value);
    }
    Overload reading =
        kind.isString() ? JsonCastsLoops.parseArgument() : JsonCastsLoops.rejectArgument();
    return Casts.apply(
        reading, SqlType.JSON, Casts.toText(value), Constant.of(number), Constant.of(function));
  }

  /** The same, but NULL for text that is no JSON. */
  public static Expression parsedOrNull(Expression value) {
    return value.type().kind().isString() && value.type().collation() != Collation.BINARY
        ? JsonColumnsLoops.parseOrNull().call(SqlType.JSON, value)
        : parsed(value, 1, "json_value");
  }

  /** A value to put into a document, where NULL is JSON's null. */
  public static Expression value(Expression value) {
    return new SpecialForm(
        SpecialForm.Form.COALESCE, List.of(scalar(value), JSON_NULL), SqlType.JSON);
  }

  /** A value as JSON, in which a string is a JSON string. */
  static Expression scalar(Expression value) {
    SqlType type = value.type();
    if (type.kind() == TypeKind.JSON) {
      return value;
    } else if (type.kind() == TypeKind.NULL) {
      return new Constant(null, SqlType.JSON);
    } else if (type == SqlType.BOOLEAN) {
      // Only identity tells the type of a predicate from that of a one-digit number.
      return Casts.apply(JsonCastsLoops.toBoolean(), SqlType.JSON, value);
    }
    Expression plain =
        type.kind() == TypeKind.TIMESTAMP
            ? Casts.relabel(
                Casts.implicit(value, SqlType.time(TypeKind.DATETIME, type.scale())), type)
            : Casts.enumerationAsText(value);
    return Casts.apply(JsonCastsLoops.toScalar(), SqlType.JSON, plain);
  }

  /** {@code CAST(value AS JSON)}. */
  static Expression explicit(Expression value) {
    boolean isText = value.type().kind().isString() && value.type().collation() != Collation.BINARY;
    return isText ? parsed(Casts.toText(value), 1, "cast_as_json") : scalar(value);
  }

  /** What is stored into a JSON column. */
  static Expression stored(Expression value, String column) {
    TypeKind kind = value.type().kind();
    if (kind == TypeKind.JSON || kind == TypeKind.NULL) {
      return scalar(value);
    }
    return JsonCastsLoops.parseForColumn()
        .call(
            SqlType.JSON,
            Casts.toText(value),
            Constant.of(kind.hasCollation() ? 1 : 0),
            Constant.of(column));
  }

  /** A document as the text or the number from which a value of another type is made. */
  static Expression towards(SqlType target, Expression document) {
    TypeKind kind = target.kind();
    if (kind.isTemporal()) {
      return JsonCastsLoops.toTemporalText()
          .call(TEXT, document, Constant.of("DATE/TIME/DATETIME/TIMESTAMP"));
    } else if (!kind.isNumeric()) {
      return Casts.apply(JsonCastsLoops.toText(), TEXT, document);
    }
    Expression text =
        JsonCastsLoops.toNumberText()
            .call(TEXT, document, Constant.of(kind.isInteger() ? "INTEGER" : kind.name()));
    return kind.isInteger() ? Casts.toDecimal(text) : text;
  }

  static Expression compare(String operator, Expression left, Expression right) {
    return Functions.call(
        operator,
        JsonCastsLoops.compare().call(SqlType.BIGINT, scalar(left), scalar(right)),
        Constant.of(0));
  }

  /** An array of all that a path names in a document. */
  public static Expression matches(Expression document, Expression path) {
    return JsonSearchesLoops.matches().call(SqlType.JSON, document, text(path));
  }

  /**
   * The DEFAULT of JSON_VALUE, or as JSON text that of a column of JSON_TABLE. It must fit as it
   * is.
   */
  public static Expression fallback(
      Expression given, String column, SqlType type, boolean inTable) {
    if (inTable && !given.type().kind().isString()) {
      throw SqlException.notSupported("a DEFAULT of JSON_TABLE that is no string");
    }
    Expression value = inTable ? parsed(given, 1, "JSON_TABLE") : given;
    if (inTable
        && type.kind() != TypeKind.JSON
        && value instanceof Constant document
        && document.value() instanceof byte[] binary
        && Json.at(Slice.of(binary)).type().isContainer()) {
      throw new SqlException(ErrorCode.INVALID_DEFAULT, column);
    }
    Expression stored =
        inTable ? toColumn(value, column, type) : Assigning.assign(value, column, type);
    if (given instanceof Constant) {
      EvaluationContext strict = new EvaluationContext();
      strict.setStrict(true);
      try {
        Evaluator.constantValue(stored, strict);
      } catch (SqlException misfit) {
        if (misfit.code() == ErrorCode.INVALID_JSON_ARGUMENT
            || (misfit.code() == ErrorCode.INVALID_JSON_CAST && type.kind().isNumeric())) {
          throw misfit;
        }
        throw inTable
            ? new SqlException(ErrorCode.JSON_COLUMN_OUT_OF_RANGE, column)
            : new SqlException(ErrorCode.DATA_OUT_OF_RANGE, type.kind() + " DEFAULT", column);
      }
    }
    return stored;
  }

  /** A scalar as a column of JSON_TABLE holds it, where a string has no quotes. */
  public static Expression toColumn(Expression scalar, String column, SqlType type) {
    return Assigning.assign(
        type.kind().hasCollation() ? JsonColumnsLoops.contents().call(TEXT, scalar) : scalar,
        column,
        type);
  }

  /**
   * The value of a column of JSON_TABLE, or of JSON_VALUE.
   *
   * @param inTable false for JSON_VALUE, which takes an array or object as its text
   * @param onEmpty the value when nothing matches, or null for an error
   * @param onError the value when the column cannot hold what matches, or null for an error
   */
  public static Expression column(
      Expression matches,
      String name,
      SqlType type,
      boolean inTable,
      @Nullable Expression onEmpty,
      @Nullable Expression onError) {
    Constant label = Constant.of(name);
    Constant ofTable = Constant.of(inTable ? 1 : 0);
    Constant typedNull = new Constant(null, type);
    Expression match = JsonColumnsLoops.soleMatch().call(SqlType.JSON, matches);
    Expression whenEmpty =
        onEmpty != null
            ? onEmpty
            : toColumn(
                JsonColumnsLoops.missing().call(SqlType.JSON, matches, label, ofTable), name, type);
    return new SpecialForm(
        SpecialForm.Form.CASE,
        List.of(
            Functions.call(
                "=", JsonFunctionsLoops.length().call(SqlType.BIGINT, matches), Constant.of(0)),
            whenEmpty,
            Functions.call("isnull", match),
            typedNull,
            JsonColumnsLoops.fits()
                .call(
                    SqlType.BOOLEAN,
                    matches,
                    typedNull,
                    label,
                    Constant.of(onError == null ? 1 : 0),
                    ofTable),
            toColumn(match, name, type),
            onError == null ? typedNull : onError),
        type);
  }
}
