package dev.quarry.coprocessor.request;

import com.google.protobuf.ByteString;
import dev.quarry.catalog.Records;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.coprocessor.proto.ExpressionMessage;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.function.FunctionRegistry;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import java.util.List;

/** Converts expressions to messages and back. */
final class ExpressionCodec {
  private static final int[] ONE_SLOT = {0};

  private ExpressionCodec() {}

  /** Parameters and outer columns are written as the values that they now have. */
  static ExpressionMessage encode(Expression expression, Scope scope) {
    SqlType type = expression.type();
    ExpressionMessage.Builder message =
        ExpressionMessage.newBuilder()
            .setType(Records.toRecord(type))
            .setWorkingScale(type.workingScale());
    if (expression instanceof FunctionCall call) {
      message.setFunctionId(call.function().id());
    } else if (expression instanceof SpecialForm form) {
      message.setForm(form.form().name());
    } else if (expression instanceof ColumnRef column && !scope.outer().containsKey(column.id())) {
      message.setColumn(
          ExpressionMessage.Column.newBuilder()
              .setId(column.id())
              .setName(column.name())
              .setNullable(column.nullable()));
    } else {
      ByteBuilder row = new ByteBuilder();
      new RowEncoder(ONE_SLOT)
          .encode(
              new Vector[] {Evaluator.of(expression, scope).evaluate(Evaluator.ONE_ROW)}, 0, row);
      message.setConstant(ByteString.copyFrom(row.data(), 0, row.length()));
    }
    return message.addAllArguments(encode(expression.arguments(), scope)).build();
  }

  static List<ExpressionMessage> encode(List<? extends Expression> expressions, Scope scope) {
    return expressions.stream().map(expression -> encode(expression, scope)).toList();
  }

  static Expression decode(ExpressionMessage message) {
    SqlType type = Records.toType(message.getType()).withWorkingScale(message.getWorkingScale());
    List<Expression> arguments = decode(message.getArgumentsList());
    return switch (message.getOperationCase()) {
      case FUNCTION_ID ->
          new FunctionCall(FunctionRegistry.byId(message.getFunctionId()), arguments, type);
      case FORM -> new SpecialForm(SpecialForm.Form.valueOf(message.getForm()), arguments, type);
      case COLUMN ->
          new ColumnRef(
              message.getColumn().getId(),
              message.getColumn().getName(),
              type,
              message.getColumn().getNullable());
      case CONSTANT -> {
        Vector[] value = {Vector.of(type)};
        new RowDecoder(ONE_SLOT)
            .decode(message.getConstant().toByteArray(), 0, message.getConstant().size(), value);
        yield new Constant(value[0].boxed(0), type);
      }
      case OPERATION_NOT_SET ->
          throw new IllegalArgumentException("An expression of an unknown kind");
    };
  }

  static List<Expression> decode(List<ExpressionMessage> messages) {
    return messages.stream().map(ExpressionCodec::decode).toList();
  }

  static List<ColumnRef> decodeColumns(List<ExpressionMessage> messages) {
    return decode(messages).stream().map(ColumnRef.class::cast).toList();
  }
}
