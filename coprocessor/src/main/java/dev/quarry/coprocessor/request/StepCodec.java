package dev.quarry.coprocessor.request;

import dev.quarry.coprocessor.Fragment;
import dev.quarry.coprocessor.proto.AggregateMessage;
import dev.quarry.coprocessor.proto.CalcMessage;
import dev.quarry.coprocessor.proto.FirstRowsMessage;
import dev.quarry.coprocessor.proto.StepMessage;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.expression.eval.Scope;
import java.util.List;

/** Converts a fragment's steps to messages and back. */
final class StepCodec {
  private StepCodec() {}

  static StepMessage encode(Fragment.Step step, Scope scope) {
    StepMessage.Builder message = StepMessage.newBuilder();
    if (step instanceof Fragment.CalcStep calc) {
      message.setCalc(
          CalcMessage.newBuilder()
              .addAllConditions(ExpressionCodec.encode(calc.conditions(), scope))
              .addAllProjections(ExpressionCodec.encode(calc.projections(), scope))
              .addAllOutput(ExpressionCodec.encode(calc.columns(), scope)));
    } else if (step instanceof Fragment.AggregateStep aggregate) {
      AggregateMessage.Builder out =
          message
              .getAggregateBuilder()
              .addAllGroupByItems(ExpressionCodec.encode(aggregate.groupByItems(), scope))
              .addAllOutput(ExpressionCodec.encode(aggregate.columns(), scope));
      for (AggregateCall call : aggregate.aggFuncs()) {
        out.addAggFuncsBuilder()
            .setFunction(call.function().name())
            .addAllArguments(ExpressionCodec.encode(call.arguments(), scope));
      }
    } else if (step instanceof Fragment.FirstRowsStep first) {
      FirstRowsMessage.Builder out =
          message
              .getFirstRowsBuilder()
              .setOffset(ExpressionCodec.encode(first.offset(), scope))
              .setCount(ExpressionCodec.encode(first.count(), scope));
      for (SortKey key : first.keys()) {
        out.addKeysBuilder()
            .setExpression(ExpressionCodec.encode(key.expression(), scope))
            .setDescending(key.descending());
      }
    }
    return message.build();
  }

  static Fragment.Step decode(StepMessage message) {
    return switch (message.getStepCase()) {
      case CALC -> decode(message.getCalc());
      case AGGREGATE -> decode(message.getAggregate());
      case FIRST_ROWS -> decode(message.getFirstRows());
      case STEP_NOT_SET -> throw new IllegalArgumentException("A step of an unknown kind");
    };
  }

  private static Fragment.Step decode(CalcMessage calc) {
    return new Fragment.CalcStep(
        ExpressionCodec.decode(calc.getConditionsList()),
        ExpressionCodec.decode(calc.getProjectionsList()),
        ExpressionCodec.decodeColumns(calc.getOutputList()));
  }

  private static Fragment.Step decode(AggregateMessage aggregate) {
    List<AggregateCall> calls =
        aggregate.getAggFuncsList().stream()
            .map(
                call ->
                    new AggregateCall(
                        AggregateFunction.valueOf(call.getFunction()),
                        ExpressionCodec.decode(call.getArgumentsList()),
                        false))
            .toList();
    return new Fragment.AggregateStep(
        ExpressionCodec.decode(aggregate.getGroupByItemsList()),
        calls,
        ExpressionCodec.decodeColumns(aggregate.getOutputList()));
  }

  private static Fragment.Step decode(FirstRowsMessage first) {
    List<SortKey> keys =
        first.getKeysList().stream()
            .map(
                key ->
                    new SortKey(ExpressionCodec.decode(key.getExpression()), key.getDescending()))
            .toList();
    return new Fragment.FirstRowsStep(
        keys, ExpressionCodec.decode(first.getOffset()), ExpressionCodec.decode(first.getCount()));
  }
}
