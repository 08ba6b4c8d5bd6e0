package dev.quarry.parser.ast;

import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The code of a stored program.
 *
 * @param variables each at its slot: the parameters first, then all others in the order of the text
 * @param readFields the slots of the columns of NEW and OLD that it reads
 * @param assignedFields those of the columns of NEW that it sets
 * @param settings the system variables that it sets
 * @param text as written, less the marks of versioned comments
 */
public record Body(
    Step root,
    List<Variable> variables,
    Set<Integer> readFields,
    Set<Integer> assignedFields,
    int cursorCount,
    Set<Effect> effects,
    Set<String> settings,
    String text) {
  /**
   * A parameter, a local variable, or a column of a trigger's row, which has no type of its own.
   */
  public record Variable(String name, Role role, @Nullable DataType type) {}

  /** Where a variable's value comes from and goes to. */
  public enum Role {
    IN,
    OUT,
    INOUT,
    LOCAL,
    NEW,
    OLD;

    public boolean isParameter() {
      return this == IN || this == OUT || this == INOUT;
    }
  }

  /**
   * What a program may not do as a part of another statement, in the order of MySQL's complaints.
   */
  public enum Effect {
    DYNAMIC_SQL,
    RESULTS,
    AUTOCOMMIT,
    COMMIT,
    RESET,
    FLUSH
  }

  /** Fails unless it may run in a function or a trigger, whichever is given. */
  public void checkAllowedIn(ProgramKind kind) {
    for (Effect effect : Effect.values()) {
      if (effects.contains(effect)) {
        throw switch (effect) {
          case DYNAMIC_SQL -> new SqlException(ErrorCode.NOT_ALLOWED_IN_FUNCTION, "Dynamic SQL");
          case RESULTS ->
              new SqlException(
                  ErrorCode.RESULTS_FROM_FUNCTION, kind.name().toLowerCase(Locale.ROOT));
          case AUTOCOMMIT -> new SqlException(ErrorCode.AUTOCOMMIT_IN_FUNCTION);
          case COMMIT -> new SqlException(ErrorCode.COMMIT_IN_FUNCTION);
          case RESET, FLUSH -> new SqlException(ErrorCode.NOT_ALLOWED_IN_FUNCTION, effect);
        };
      }
    }
  }
}
