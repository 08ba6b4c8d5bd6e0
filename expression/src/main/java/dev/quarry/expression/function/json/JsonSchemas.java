package dev.quarry.expression.function.json;

import static dev.quarry.expression.function.Returns.GIVEN;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.Slice;
import java.util.NavigableMap;
import java.util.TreeMap;

/** JSON_SCHEMA_VALID and its report. */
public final class JsonSchemas {
  private JsonSchemas() {}

  @Scalar(name = "json_schema_valid", returns = GIVEN, mayFail = true)
  public static boolean isValid(Call call, Slice schema, Slice document) {
    return validator(call, schema).validate(Json.at(document)) == null;
  }

  @Scalar(name = "json_schema_validation_report", returns = GIVEN, mayFail = true)
  public static Slice report(Call call, Slice schema, Slice document) {
    SchemaValidator.Violation violation = validator(call, schema).validate(Json.at(document));
    NavigableMap<Json, Json> report = new TreeMap<>(Json.KEY_ORDER);
    report.put(Json.string("valid"), Json.of(JsonType.BOOLEAN, violation == null ? 1 : 0));
    if (violation != null) {
      String inSchema = violation.inSchema().toString();
      String inDocument = violation.inDocument().toString();
      String reason =
          "The JSON document location '%s' failed requirement '%s' at JSON Schema location '%s'"
              .formatted(inDocument, violation.keyword(), inSchema);
      report.put(Json.string("reason"), Json.string(reason));
      report.put(Json.string("schema-location"), Json.string(inSchema));
      report.put(Json.string("document-location"), Json.string(inDocument));
      report.put(Json.string("schema-failed-keyword"), Json.string(violation.keyword()));
    }
    return Json.object(report).binary();
  }

  private static SchemaValidator validator(Call call, Slice schema) {
    if (call.state() instanceof SchemaValidator known && known.isFor(schema)) {
      return known;
    }
    if (Json.at(schema).type() != JsonType.OBJECT) {
      throw new SqlException(
          ErrorCode.WRONG_JSON_TYPE, 1, call.expression().function().name(), "object");
    }
    SchemaValidator validator = new SchemaValidator(schema.toBytes(), call.context());
    call.setState(validator);
    return validator;
  }
}
