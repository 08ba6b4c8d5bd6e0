package dev.quarry.catalog.access;

import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be granted, in the order that MySQL lists it in. */
public enum Privilege {
  SELECT(Target.Level.COLUMN),
  INSERT(Target.Level.COLUMN),
  UPDATE(Target.Level.COLUMN),
  DELETE(Target.Level.TABLE),
  CREATE(Target.Level.TABLE),
  DROP(Target.Level.TABLE),
  RELOAD(Target.Level.SERVER),
  SHUTDOWN(Target.Level.SERVER),
  PROCESS(Target.Level.SERVER),
  FILE(Target.Level.SERVER),
  GRANT_OPTION(Target.Level.TABLE),
  REFERENCES(Target.Level.COLUMN),
  INDEX(Target.Level.TABLE),
  ALTER(Target.Level.TABLE),
  SHOW_DATABASES(Target.Level.SERVER),
  SUPER(Target.Level.SERVER),
  CREATE_TEMPORARY_TABLES(Target.Level.DATABASE),
  LOCK_TABLES(Target.Level.DATABASE),
  EXECUTE(Target.Level.DATABASE),
  REPLICATION_SLAVE(Target.Level.SERVER),
  REPLICATION_CLIENT(Target.Level.SERVER),
  CREATE_VIEW(Target.Level.TABLE),
  SHOW_VIEW(Target.Level.TABLE),
  CREATE_ROUTINE(Target.Level.DATABASE),
  ALTER_ROUTINE(Target.Level.DATABASE),
  CREATE_USER(Target.Level.SERVER),
  EVENT(Target.Level.DATABASE),
  TRIGGER(Target.Level.TABLE),
  CREATE_TABLESPACE(Target.Level.SERVER),
  CREATE_ROLE(Target.Level.SERVER),
  DROP_ROLE(Target.Level.SERVER),

  // MySQL's dynamic privileges, which are spelled with their underscores.
  BACKUP_ADMIN(Target.Level.SERVER),
  CONNECTION_ADMIN(Target.Level.SERVER),
  FLUSH_TABLES(Target.Level.SERVER),
  ROLE_ADMIN(Target.Level.SERVER),
  SESSION_VARIABLES_ADMIN(Target.Level.SERVER),
  SET_ANY_DEFINER(Target.Level.SERVER),
  SHOW_ROUTINE(Target.Level.SERVER),
  SYSTEM_USER(Target.Level.SERVER),
  SYSTEM_VARIABLES_ADMIN(Target.Level.SERVER);

  private final Target.Level lowest;

  Privilege(Target.Level lowest) {
    this.lowest = lowest;
  }

  /** Null if there is none of that name. */
  public static @Nullable Privilege named(String name) {
    return Stream.of(values())
        .filter(each -> each.sqlName().equalsIgnoreCase(name))
        .findAny()
        .orElse(null);
  }

  /** What ALL PRIVILEGES stands for. */
  public static Set<Privilege> allAt(Target.Level level) {
    Set<Privilege> all = EnumSet.allOf(Privilege.class);
    all.removeIf(each -> each == GRANT_OPTION || !each.appliesAt(level));
    return all;
  }

  public boolean appliesAt(Target.Level level) {
    return level == Target.Level.ROUTINE
        ? this == EXECUTE || this == ALTER_ROUTINE || this == GRANT_OPTION
        : level.compareTo(lowest) <= 0;
  }

  public boolean isDynamic() {
    return compareTo(BACKUP_ADMIN) >= 0;
  }

  public String sqlName() {
    return isDynamic() ? name() : name().replace('_', ' ');
  }
}
