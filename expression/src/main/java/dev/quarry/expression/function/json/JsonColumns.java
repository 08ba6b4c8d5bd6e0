package dev.quarry.expression.function.json;

import static dev.quarry.expression.function.Returns.GIVEN;
import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Call;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.function.Argument;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.typing.JsonCalls;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonReader;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What JSON_TABLE and JSON_VALUE need to make a column's value of what a path has matched. */
@SuppressWarnings("DoNotCallSuggester") // raising an error is the whole job of one function here
public final class JsonColumns {
  private JsonColumns() {}

  /** Tries the store conversion, strictly and apart from the statement's own warnings. */
  private record Trial(ColumnChunk input, Evaluator conversion) {}

  /**
   * Takes an array of matches, a NULL of the column's type, the column's name, whether a misfit is
   * an error, and whether the caller is JSON_TABLE. Says whether there is just one match, and the
   * column can hold it.
   */
  @Scalar(
      name = "json_fits",
      returns = GIVEN,
      args = Argument.STRING,
      mayFail = true,
      mayBeNull = true)
  public static long fits(Call call, Vector[] arguments, int row) {
    if (arguments[0].isNull(row)) {
      return call.nullLong();
    }
    Json matches = Json.at(((BytesVector) arguments[0]).get(row, new Slice()));
    SqlType type = call.argumentType(1);
    String column = ((BytesVector) arguments[2]).string(row);
    boolean inTable = ((LongVector) arguments[4]).get(row) != 0;
    try {
      if (type.kind() != TypeKind.JSON || (!inTable && matches.size() > 1)) {
        convert(call, matches, type, column, !inTable && type.kind().hasCollation());
      }
      return 1;
    } catch (SqlException misfit) {
      if (((LongVector) arguments[3]).get(row) == 0) {
        return 0;
      }
      if (inTable) {
        throw misfit.code() == ErrorCode.OUT_OF_RANGE_FOR_COLUMN
            ? new SqlException(ErrorCode.JSON_COLUMN_OUT_OF_RANGE, column)
            : misfit;
      }
      throw matches.size() > 1
          ? new SqlException(ErrorCode.JSON_VALUE_AMBIGUOUS, column)
          : new SqlException(ErrorCode.DATA_OUT_OF_RANGE, type.kind(), column);
    }
  }

  private static void convert(
      Call call, Json matches, SqlType type, String column, boolean containersFit) {
    if (matches.size() != 1 || (!containersFit && matches.get(0).type().isContainer())) {
      throw new SqlException(ErrorCode.JSON_COLUMN_NOT_SCALAR, column);
    }
    if (!(call.state() instanceof Trial)) {
      EvaluationContext strict = new EvaluationContext();
      strict.setStrict(true);
      ColumnRef value = new ColumnRef(0, column, SqlType.JSON, false);
      Evaluator conversion =
          Evaluator.of(
              JsonCalls.toColumn(value, column, type), Scope.of(strict).withInput(List.of(value)));
      call.setState(new Trial(new ColumnChunk(1, new BytesVector()), conversion));
    }
    Trial trial = (Trial) requireNonNull(call.state());
    trial.input.column(0).clear();
    ((BytesVector) trial.input.column(0)).append(matches.get(0).binary());
    trial.conversion.evaluate(trial.input);
  }

  /** The one match, or the array if there are several. A JSON null is NULL. */
  @Scalar(name = "json_match", returns = GIVEN, mayBeNull = true)
  public static @Nullable Slice soleMatch(Slice matches) {
    Json all = Json.at(matches);
    Json value = all.size() == 1 ? all.get(0) : all;
    return value.type() == JsonType.NULL ? null : value.binary();
  }

  @Scalar(name = "json_missing", returns = GIVEN, mayFail = true)
  public static Slice missing(Slice matches, Slice column, long inTable) {
    throw new SqlException(
        inTable != 0 ? ErrorCode.JSON_COLUMN_MISSING : ErrorCode.JSON_VALUE_MISSING, column);
  }

  /** A scalar as a string column holds it: without quotes, and a binary one as its bytes. */
  @Scalar(name = "json_unquote", returns = GIVEN)
  public static Slice contents(Call call, Slice scalar) {
    return Json.at(scalar).type() == JsonType.BLOB
        ? Json.at(scalar).bytes()
        : JsonFunctions.unquoteDocument(call, scalar);
  }

  /** The document of a JSON_VALUE that takes text which is no JSON as one more misfit. */
  @Scalar(name = "cast", returns = GIVEN, mayFail = true, mayBeNull = true)
  public static @Nullable Slice parseOrNull(Call call, Slice text) {
    try {
      return JsonReader.read(text).binary();
    } catch (JsonReader.MalformedException e) {
      call.context()
          .report(
              Warning.Level.WARNING,
              ErrorCode.INVALID_JSON_ARGUMENT,
              1,
              "json_value",
              e.reason(),
              e.position());
      return null;
    }
  }
}
