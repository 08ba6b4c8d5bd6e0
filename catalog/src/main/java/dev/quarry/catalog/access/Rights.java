package dev.quarry.catalog.access;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What an account may do with some of its roles active. Threads may share it. */
public final class Rights {
  public static final Rights ALL = new Rights(Grants.ALL, Set.of(), Set.of());

  private static final String INFORMATION_SCHEMA = "information_schema";

  /** The tables of {@code performance_schema} that all may read. */
  private static final Pattern OPEN_TABLES =
      Pattern.compile("(global|session)_(variables|status)|user_variables_by_thread");

  /** A client may name any number of databases. */
  private static final int MAX_REMEMBERED_DATABASES = 1000;

  private final Grants grants;
  private final Set<Privilege> onServer;
  private final List<String> databasePatterns;
  private final Set<AccountName> activeRoles;
  private final Set<AccountName> administeredRoles;
  private final Map<String, Set<Privilege>> byDatabase = new ConcurrentHashMap<>();

  Rights(Grants grants, Set<AccountName> activeRoles, Set<AccountName> administeredRoles) {
    this.grants = grants;
    this.activeRoles = activeRoles;
    this.administeredRoles = administeredRoles;
    onServer = grants.on(Target.SERVER);
    databasePatterns =
        grants.byTarget().keySet().stream()
            .filter(target -> target.level() == Target.Level.DATABASE)
            .map(Target::database)
            .sorted(Wildcards.MOST_SPECIFIC_FIRST)
            .toList();
  }

  public Grants grants() {
    return grants;
  }

  public Set<AccountName> activeRoles() {
    return activeRoles;
  }

  public boolean administers(AccountName role) {
    return administeredRoles.contains(role);
  }

  public boolean meets(Need need) {
    Target target = need.target();
    for (Privilege privilege : need.anyOf()) {
      if (has(privilege, target)
          || (target.level() == Target.Level.TABLE && hasOnSomeColumn(privilege, target))) {
        return true;
      }
    }
    return false;
  }

  /** Whether it has a privilege on all of the target. */
  public boolean has(Privilege privilege, Target target) {
    if (onServer.contains(privilege)) {
      return true;
    } else if (target.level() == Target.Level.SERVER) {
      return false;
    }
    return onDatabase(target.database()).contains(privilege)
        || (!target.table().isEmpty()
            && (grants.on(target.withColumn("")).contains(privilege)
                || grants.on(target).contains(privilege)
                || (privilege == Privilege.SELECT && isOpenToAll(target))));
  }

  private static boolean isOpenToAll(Target table) {
    return table.database().equalsIgnoreCase(INFORMATION_SCHEMA)
        || (table.database().equalsIgnoreCase("performance_schema")
            && OPEN_TABLES.matcher(table.table().toLowerCase(Locale.ROOT)).matches());
  }

  private boolean hasOnSomeColumn(Privilege privilege, Target table) {
    return grants.within(table).values().stream().anyMatch(held -> held.contains(privilege));
  }

  private Set<Privilege> onDatabase(String database) {
    Set<Privilege> known = byDatabase.get(database);
    if (known == null) {
      known = onFirstPattern(pattern -> Wildcards.matches(pattern, database));
      if (byDatabase.size() < MAX_REMEMBERED_DATABASES) {
        byDatabase.put(database, known);
      }
    }
    return known;
  }

  private Set<Privilege> onFirstPattern(Predicate<String> test) {
    return databasePatterns.stream()
        .filter(test)
        .findFirst()
        .map(pattern -> grants.on(Target.of(pattern)))
        .orElse(Set.of());
  }

  /** As {@link #has}, for the target of a grant, whose database may be a pattern. */
  public boolean hasToGrant(Privilege privilege, Target target) {
    return target.level() != Target.Level.DATABASE
        ? has(privilege, target)
        : onServer.contains(privilege)
            || onFirstPattern(pattern -> Wildcards.covers(pattern, target.database()))
                .contains(privilege);
  }

  /** Whether it has any privilege on the target or on a part of it. */
  public boolean sees(Target target) {
    if (target.level() == Target.Level.DATABASE) {
      return target.database().equalsIgnoreCase(INFORMATION_SCHEMA)
          || Privilege.allAt(Target.Level.DATABASE).stream()
              .anyMatch(privilege -> has(privilege, target))
          || grants.byTarget().keySet().stream()
              .anyMatch(
                  held -> !held.table().isEmpty() && held.database().equals(target.database()));
    }
    return meets(
        new Need(
            target.level() == Target.Level.TABLE
                ? Need.ANY_ON_TABLE
                : Privilege.allAt(target.level()),
            "",
            target,
            null,
            null));
  }
}
