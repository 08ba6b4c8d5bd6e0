package dev.quarry.expression.typing;

import dev.quarry.expression.Coercibility;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.expression.UserVariables;
import dev.quarry.expression.function.Overload;
import dev.quarry.expression.function.cast.StringCastsLoops;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which collation governs an operation on several strings. */
final class Collations {

  /** A claim to decide the collation. Text that is all ASCII suits any character set. */
  private record Claim(Collation collation, Coercibility hold, boolean ascii) {
    CharacterSet set() {
      return collation.characterSet();
    }

    boolean isFirmerThan(Claim other) {
      return hold.compareTo(other.hold) < 0;
    }

    /** Whether a string of another character set is converted to this one's. */
    boolean absorbs(Claim other) {
      if (hold != other.hold) {
        return isFirmerThan(other)
            && (set().isUnicode()
                || other.ascii
                || other.hold.compareTo(Coercibility.SYSCONST) >= 0);
      }
      boolean widest = set() == CharacterSet.UTF8MB4 || set() == CharacterSet.UTF32;
      return widest
          || (set().isUnicode() && !other.set().isUnicode())
          || other.set() == CharacterSet.ASCII
          || (other.ascii && !ascii && !other.set().isUnicode());
    }
  }

  private Collations() {}

  static Expression collate(Expression value, String name) {
    Collation collation = Collation.named(name);
    Expression text = Casts.toText(value);
    CharacterSet set = value.type().collation().characterSet();

    if ((value.type().kind().hasCollation() || value.type().kind() == TypeKind.NULL)
        && set != collation.characterSet()
        && !UserVariables.isUnset(value)) {
      throw new SqlException(
          ErrorCode.COLLATION_CHARSET_MISMATCH, collation.sqlName(), set.sqlName());
    }
    return StringCastsLoops.collate()
        .call(text.type().withCollation(collation).withUnsigned(false), text);
  }

  /** Undoes {@link #collate}, with the conversion to text that it may have added. */
  static Expression withoutCollate(Expression value) {
    if (!(value instanceof FunctionCall call) || call.function() != StringCastsLoops.collate()) {
      return value;
    }
    Expression text = call.arguments().get(0);
    return text.arguments().stream()
        .filter(operand -> Casts.toText(operand).equals(text))
        .findFirst()
        .orElseGet(() -> withoutCollate(text));
  }

  /** The collation under which the strings among some values are compared. */
  static Collation common(List<Expression> values, String operation) {
    Claim winner = settle(values, operation);
    if (winner.hold == Coercibility.NONE) {
      throw illegalMix(values, operation);
    }
    return winner.collation;
  }

  /** The collation of a string that is made from some values. */
  static Collation ofResult(List<Expression> values, String operation) {
    return settle(values, operation).collation;
  }

  private static Claim settle(List<Expression> values, String operation) {
    Claim winner = null;
    for (Claim claim : claims(values)) {
      winner = winner == null ? claim : stronger(winner, claim);
      if (winner == null) {
        throw illegalMix(values, operation);
      }
    }
    return winner != null
        ? winner
        : new Claim(Collation.UTF8MB4_0900_AI_CI, Coercibility.COERCIBLE, true);
  }

  private static List<Claim> claims(List<Expression> values) {
    List<Claim> claims = new ArrayList<>(values.size());
    for (Expression value : values) {
      SqlType type = value.type();
      if (type.kind() == TypeKind.JSON) {
        claims.add(new Claim(Collation.UTF8MB4_BIN, Coercibility.IMPLICIT, false));
      }
      if (type.kind().hasCollation() || type.kind() == TypeKind.BIT) {
        boolean ascii =
            type.collation().characterSet() == CharacterSet.ASCII
                || (type.collation().characterSet().minBytes() == 1
                    && value instanceof Constant constant
                    && constant.value() instanceof byte[] text
                    && Ascii.isAscii(text, 0, text.length));
        claims.add(new Claim(type.collation(), coercibility(value), ascii));
      }
    }
    return claims;
  }

  /** Null if the two cannot be reconciled. */
  private static @Nullable Claim stronger(Claim a, Claim b) {
    Claim firmer = b.isFirmerThan(a) ? b : a;
    if (a.collation == b.collation) {
      return new Claim(a.collation, firmer.hold, a.ascii && b.ascii);
    }
    if (a.collation == Collation.BINARY || b.collation == Collation.BINARY) {
      return a.hold == b.hold && b.collation == Collation.BINARY ? b : firmer;
    }
    if (a.set() != b.set()) {
      return a.absorbs(b) ? a : b.absorbs(a) ? b : null;
    }
    if (a.hold != b.hold) {
      return firmer;
    }
    if (a.hold == Coercibility.EXPLICIT || (a.collation.isBin() && b.collation.isBin())) {
      return null;
    }
    if (a.collation.isBin() || b.collation.isBin()) {
      return a.collation.isBin() ? a : b;
    }
    return new Claim(a.set().binaryCollation(), Coercibility.NONE, false);
  }

  private static SqlException illegalMix(List<Expression> values, String operation) {
    List<Claim> claims = claims(values);
    if (claims.size() != 2) {
      return new SqlException(
          claims.size() == 3 ? ErrorCode.ILLEGAL_MIX_OF_THREE : ErrorCode.ILLEGAL_MIX_OF_MANY,
          claims.stream()
              .map(claim -> "(" + claim.collation.sqlName() + "," + claim.hold + ")")
              .collect(Collectors.joining(", ")),
          operation);
    }
    Claim a = claims.get(0);
    Claim b = claims.get(1);
    return new SqlException(
        ErrorCode.ILLEGAL_MIX_OF_COLLATIONS,
        a.collation.sqlName(),
        a.hold,
        b.collation.sqlName(),
        b.hold,
        operation);
  }

  static Coercibility coercibility(Expression value) {
    TypeKind kind = value.type().kind();
    if (kind == TypeKind.JSON) {
      return Coercibility.IMPLICIT;
    }
    if (!kind.hasCollation() && kind != TypeKind.BIT) {
      return kind == TypeKind.NULL ? Coercibility.IGNORABLE : Coercibility.NUMERIC;
    }
    if (value instanceof ColumnRef column) {
      return column.coercibility();
    }
    if (value instanceof FunctionCall call
        && call.function().has(ScalarFunction.Trait.RUNS_STATEMENTS)) {
      return Coercibility.COERCIBLE;
    }
    if (kind.isEnumeration()) {
      // It is a variable, since no built-in function makes one.
      return Coercibility.IMPLICIT;
    }
    if (value instanceof FunctionCall call
        && call.function().has(ScalarFunction.Trait.SETS_COLLATION)) {
      return coercibilitySetBy(call.function());
    }
    if (makesOwnText(value)) {
      return Coercibility.COERCIBLE;
    }
    return firmest(value.arguments());
  }

  private static Coercibility coercibilitySetBy(ScalarFunction function) {
    if (function == StringCastsLoops.collate()) {
      return Coercibility.EXPLICIT;
    }
    if (function == StringCastsLoops.systemConstant()) {
      return Coercibility.SYSCONST;
    }
    return function == StringCastsLoops.coercible()
        ? Coercibility.COERCIBLE
        : Coercibility.IMPLICIT;
  }

  /** The coercibility of a string that is made from some values. */
  static Coercibility firmest(List<Expression> values) {
    List<Claim> claims = new ArrayList<>();
    for (Expression value : values) {
      for (Claim claim : claims(List.of(beforeConversion(value)))) {
        // Text that was made from a number, say, had only a stand-in for the collation that it has
        // now.
        boolean made = claim.hold == Coercibility.COERCIBLE && value.type().kind().isString();
        claims.add(made ? new Claim(value.type().collation(), claim.hold, claim.ascii) : claim);
      }
    }
    Coercibility firmest = Coercibility.COERCIBLE;
    Claim winner = null;
    for (Claim claim : claims) {
      winner = winner == null ? claim : stronger(winner, claim);
      Coercibility hold = winner == null ? claim.hold : winner.hold;
      firmest = hold == Coercibility.EXPLICIT || firmest != Coercibility.EXPLICIT ? hold : firmest;
    }
    return firmest;
  }

  private static Expression beforeConversion(Expression value) {
    return value instanceof FunctionCall call && call.function() == StringCastsLoops.relabelString()
        ? call.arguments().get(0)
        : value;
  }

  /** Whether a call's text, as that of HEX, owes nothing to the collations of its arguments. */
  private static boolean makesOwnText(Expression value) {
    return value instanceof FunctionCall call
        && call.function() instanceof Overload overload
        && overload.returns().isOwnText();
  }

  /** Gives the connection's collation to text that has got one from none of a call's arguments. */
  static Expression ofConnection(
      Expression call, List<Expression> arguments, Collation connection) {
    SqlType type = call.type();
    boolean made =
        type.collation() == Collation.UTF8MB4_0900_AI_CI
            && type.collation() != connection
            && type.kind().isString()
            && (makesOwnText(call) || claims(arguments).isEmpty());
    return made ? Casts.implicit(call, type.withCollation(connection)) : call;
  }
}
