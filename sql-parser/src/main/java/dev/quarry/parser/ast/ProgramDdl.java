package dev.quarry.parser.ast;

import dev.quarry.types.ProgramKind;
import dev.quarry.types.TriggerTime;
import org.jspecify.annotations.Nullable;

/**
 * A statement that defines or drops a stored program. What can be null is so if it was not written.
 */
public sealed interface ProgramDdl extends Ddl {
  ProgramKind kind();

  TableName name();

  default Ddl.@Nullable Account definer() {
    return null;
  }

  /**
   * CREATE PROCEDURE or CREATE FUNCTION.
   *
   * @param parameters their text
   */
  record CreateRoutine(
      ProgramKind kind,
      TableName name,
      Ddl.@Nullable Account definer,
      boolean ifNotExists,
      String parameters,
      @Nullable DataType returns,
      Characteristics characteristics,
      Body body)
      implements ProgramDdl {}

  /** ALTER PROCEDURE or ALTER FUNCTION. */
  record AlterRoutine(ProgramKind kind, TableName name, Characteristics characteristics)
      implements ProgramDdl {}

  /**
   * What a routine says of itself.
   *
   * @param dataAccess such as READS SQL DATA
   */
  record Characteristics(
      @Nullable String comment,
      boolean deterministic,
      @Nullable String dataAccess,
      @Nullable Boolean runsAsInvoker) {}

  /**
   * CREATE TRIGGER.
   *
   * @param neighbour the trigger that it follows or precedes
   */
  record CreateTrigger(
      TableName name,
      Ddl.@Nullable Account definer,
      boolean ifNotExists,
      TriggerTime time,
      TableName table,
      @Nullable String neighbour,
      boolean precedes,
      Body body)
      implements ProgramDdl {
    @Override
    public ProgramKind kind() {
      return ProgramKind.TRIGGER;
    }
  }

  /**
   * CREATE EVENT or ALTER EVENT.
   *
   * @param status as {@code information_schema} spells it
   */
  record DefineEvent(
      TableName name,
      Ddl.@Nullable Account definer,
      boolean alters,
      boolean ifNotExists,
      @Nullable Schedule schedule,
      @Nullable Boolean preserved,
      @Nullable TableName newName,
      @Nullable String status,
      @Nullable String comment,
      @Nullable Body body)
      implements ProgramDdl {
    @Override
    public ProgramKind kind() {
      return ProgramKind.EVENT;
    }
  }

  /** EVERY, or without an amount AT, whose time is the start. */
  record Schedule(@Nullable Expr amount, String unit, @Nullable Expr starts, @Nullable Expr ends) {}

  /** DROP of any kind of program. */
  record Drop(ProgramKind kind, TableName name, boolean ifExists) implements ProgramDdl {}
}
