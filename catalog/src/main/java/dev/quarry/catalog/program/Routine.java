package dev.quarry.catalog.program;

import dev.quarry.types.ProgramKind;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import org.jspecify.annotations.Nullable;

/**
 * A procedure or a function.
 *
 * @param parameters their declarations as written
 * @param returns null for a procedure
 */
public record Routine(
    String database,
    String name,
    Source source,
    String parameters,
    int parameterCount,
    @Nullable SqlType returns,
    Traits traits)
    implements Program {
  /**
   * What it says of itself.
   *
   * @param dataAccess such as READS SQL DATA, which is only reported
   */
  public record Traits(
      String comment, boolean deterministic, String dataAccess, boolean runsAsInvoker) {
    public static final Traits DEFAULT = new Traits("", false, "CONTAINS SQL", false);
  }

  @Override
  public ProgramKind kind() {
    return returns == null ? ProgramKind.PROCEDURE : ProgramKind.FUNCTION;
  }

  public void checkArgumentCount(int count) {
    if (count != parameterCount) {
      throw new SqlException(
          ErrorCode.WRONG_ARGUMENT_COUNT, kind(), label(), parameterCount, count);
    }
  }
}
