package dev.quarry.catalog.program;

import dev.quarry.catalog.access.AccountName;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.time.Instant;

/** One version of a stored program. Every change makes a new object, so identity compares. */
public sealed interface Program permits Routine, Trigger, Event {
  ProgramKind kind();

  String database();

  String name();

  Source source();

  /**
   * A program's code, and the settings that it runs with whoever calls it.
   *
   * @param collation that of the connection which made it, and so of its strings
   * @param databaseCollation that of its variables, unless they name another
   */
  record Source(
      String body,
      AccountName definer,
      String sqlMode,
      CharacterSet clientSet,
      Collation collation,
      Collation databaseCollation,
      Instant created,
      Instant altered) {
    public Source alteredAt(Instant moment) {
      return new Source(
          body, definer, sqlMode, clientSet, collation, databaseCollation, created, moment);
    }
  }

  default ProgramName fullName() {
    return new ProgramName(kind(), database(), name());
  }

  /** As errors name it. */
  default String label() {
    return database() + "." + name();
  }
}
