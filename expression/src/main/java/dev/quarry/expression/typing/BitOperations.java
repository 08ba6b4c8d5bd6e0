package dev.quarry.expression.typing;

import dev.quarry.expression.Expression;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.logic.ByteOperationsLoops;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import java.util.List;

/**
 * Builds the bit operators, which work on bytes if their operands are binary strings, and else on
 * numbers.
 */
final class BitOperations {
  private BitOperations() {}

  static Expression call(String name, List<Expression> arguments) {
    List<Expression> operands = arguments.stream().limit(name.length() == 1 ? 2 : 1).toList();
    // Hexadecimal literals and NULL go with either kind.
    boolean onBytes =
        Lists.anyMatch(operands, operand -> Types.isBinaryString(operand.type()))
            && operands.stream()
                .map(Expression::type)
                .allMatch(
                    type ->
                        Types.isBinaryString(type)
                            || Types.isBitLiteral(type)
                            || type.kind() == TypeKind.NULL);
    if (!onBytes || (name.equals("bit_count") && arguments.size() > 1)) {
      return Overloads.call(name, arguments);
    }
    SqlType type =
        Types.string(
            operands.stream().mapToLong(operand -> operand.type().length()).max().orElseThrow(),
            Collation.BINARY);
    Expression first = Casts.toBytes(arguments.get(0));
    return switch (name) {
      case "&" -> ByteOperationsLoops.and().call(type, first, Casts.toBytes(arguments.get(1)));
      case "|" -> ByteOperationsLoops.or().call(type, first, Casts.toBytes(arguments.get(1)));
      case "^" -> ByteOperationsLoops.xor().call(type, first, Casts.toBytes(arguments.get(1)));
      case "<<" ->
          ByteOperationsLoops.shiftLeft().call(type, first, Casts.toCount(arguments.get(1)));
      case ">>" ->
          ByteOperationsLoops.shiftRight().call(type, first, Casts.toCount(arguments.get(1)));
      case "~" -> ByteOperationsLoops.not().call(type, first);
      default -> ByteOperationsLoops.bitCount().call(SqlType.BIGINT, first);
    };
  }
}
