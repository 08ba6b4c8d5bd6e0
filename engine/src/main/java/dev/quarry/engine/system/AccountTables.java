package dev.quarry.engine.system;

import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Grants;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.engine.accounts.Identity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The accounts and their privileges, as tables. They can only be read. */
final class AccountTables {
  static final Map<String, Consumer<Reading>> FILLERS =
      Map.ofEntries(
          Map.entry("USER_PRIVILEGES", reading -> privileges(reading, Target.Level.SERVER)),
          Map.entry("SCHEMA_PRIVILEGES", reading -> privileges(reading, Target.Level.DATABASE)),
          Map.entry("TABLE_PRIVILEGES", reading -> privileges(reading, Target.Level.TABLE)),
          Map.entry("COLUMN_PRIVILEGES", reading -> privileges(reading, Target.Level.COLUMN)),
          Map.entry("ENABLED_ROLES", AccountTables::enabledRoles),
          Map.entry("user", forEach(AccountTables::user)),
          Map.entry("db", forEach(AccountTables::databases)),
          Map.entry("tables_priv", forEach(AccountTables::tables)),
          Map.entry("columns_priv", forEach(AccountTables::columns)),
          Map.entry("procs_priv", forEach(AccountTables::routines)),
          Map.entry("global_grants", forEach(AccountTables::dynamicPrivileges)),
          Map.entry("role_edges", forEach(AccountTables::roles)),
          Map.entry("default_roles", forEach(AccountTables::defaultRoles)));

  /** In the order of the columns of {@code mysql.db}. */
  private static final List<Privilege> ON_DATABASE =
      Stream.of(
              "SELECT INSERT UPDATE DELETE CREATE DROP GRANT_OPTION REFERENCES INDEX ALTER CREATE_TEMPORARY_TABLES LOCK_TABLES CREATE_VIEW SHOW_VIEW CREATE_ROUTINE ALTER_ROUTINE EXECUTE EVENT TRIGGER"
                  .split(" "))
          .map(Privilege::valueOf)
          .toList();

  private AccountTables() {}

  private static Consumer<Reading> forEach(BiConsumer<Account, TextRows> filler) {
    return reading ->
        reading
            .view
            .identity()
            .accounts()
            .all()
            .forEach(account -> filler.accept(account, reading.rows));
  }

  /** Only who may read the database {@code mysql} sees those of others. */
  private static void privileges(Reading reading, Target.Level level) {
    Identity identity = reading.view.identity();
    boolean seesAll = identity.rights().has(Privilege.SELECT, Target.of("mysql"));
    for (Account account : identity.accounts().all()) {
      if (!seesAll && !account.name().equals(identity.account())) {
        continue;
      }
      for (Target target :
          level == Target.Level.SERVER ? List.of(Target.SERVER) : targets(account, level)) {
        List<String> names =
            account.grants().on(target).stream()
                .filter(held -> held != Privilege.GRANT_OPTION)
                .map(Privilege::sqlName)
                .toList();
        boolean grantable =
            account.grants().on(target.withColumn("")).contains(Privilege.GRANT_OPTION);
        for (String name : names.isEmpty() ? List.of("USAGE") : names) {
          reading.rows.add(
              Stream.of(
                      account.name().toString(),
                      Reading.CATALOG,
                      target.database(),
                      target.table(),
                      target.column(),
                      name,
                      grantable ? "YES" : "NO")
                  .filter(part -> !part.isEmpty())
                  .toArray());
        }
      }
    }
  }

  private static List<Target> targets(Account account, Target.Level level) {
    return account.grants().byTarget().keySet().stream()
        .filter(target -> target.level() == level)
        .toList();
  }

  private static void enabledRoles(Reading reading) {
    Identity identity = reading.view.identity();
    Account own = identity.accounts().get(identity.account());
    for (AccountName role : identity.rights().activeRoles()) {
      reading.rows.add(
          role.user(),
          role.host(),
          own != null && own.defaultRoles().contains(role) ? "YES" : "NO",
          "NO");
    }
  }

  private static void user(Account account, TextRows rows) {
    Set<Privilege> held = account.grants().on(Target.SERVER);
    List<@Nullable Object> row =
        new ArrayList<>(List.of(account.name().host(), account.name().user()));
    EnumSet.range(Privilege.SELECT, Privilege.CREATE_TABLESPACE)
        .forEach(privilege -> row.add(flag(held.contains(privilege))));
    Account.Authentication authentication = account.authentication();
    row.addAll(
        Arrays.asList(
            authentication.requiresTls() ? "ANY" : "",
            "",
            "",
            "",
            0,
            0,
            0,
            0,
            account.credential().plugin(),
            account.credential().stored(),
            flag(false),
            null,
            null,
            flag(authentication.locked()),
            flag(held.contains(Privilege.CREATE_ROLE)),
            flag(held.contains(Privilege.DROP_ROLE))));
    rows.add(row.toArray());
  }

  private static String flag(boolean value) {
    return value ? "Y" : "N";
  }

  private static void databases(Account account, TextRows rows) {
    for (Target target : targets(account, Target.Level.DATABASE)) {
      rows.add(
          Stream.concat(
                  Stream.of(account.name().host(), target.database(), account.name().user()),
                  ON_DATABASE.stream()
                      .map(privilege -> flag(account.grants().on(target).contains(privilege))))
              .toArray());
    }
  }

  private static void tables(Account account, TextRows rows) {
    Grants grants = account.grants();
    for (Target table :
        grants.byTarget().keySet().stream()
            .map(target -> target.withColumn(""))
            .distinct()
            .toList()) {
      if (table.level() == Target.Level.TABLE) {
        Set<Privilege> onColumns = EnumSet.noneOf(Privilege.class);
        grants
            .within(table)
            .forEach((part, held) -> onColumns.addAll(part.equals(table) ? Set.of() : held));
        rows.add(
            account.name().host(),
            table.database(),
            account.name().user(),
            table.table(),
            "",
            0,
            members(grants.on(table), Target.Level.TABLE),
            members(onColumns, Target.Level.COLUMN));
      }
    }
  }

  private static void columns(Account account, TextRows rows) {
    for (Target column : targets(account, Target.Level.COLUMN)) {
      rows.add(
          account.name().host(),
          column.database(),
          account.name().user(),
          column.table(),
          column.column(),
          0,
          members(account.grants().on(column), Target.Level.COLUMN));
    }
  }

  private static void routines(Account account, TextRows rows) {
    for (Target routine : targets(account, Target.Level.ROUTINE)) {
      rows.add(
          account.name().host(),
          routine.database(),
          account.name().user(),
          routine.table(),
          routine.routine(),
          "",
          members(
              account.grants().on(routine),
              List.of(Privilege.EXECUTE, Privilege.ALTER_ROUTINE, Privilege.GRANT_OPTION)),
          0);
    }
  }

  /** The value of a SET whose members are the privileges of that level, in their order. */
  private static long members(Set<Privilege> held, Target.Level level) {
    return members(
        held,
        Stream.of(Privilege.values()).filter(privilege -> privilege.appliesAt(level)).toList());
  }

  private static long members(Set<Privilege> held, List<Privilege> all) {
    return held.stream().mapToLong(privilege -> 1L << all.indexOf(privilege)).sum();
  }

  private static void dynamicPrivileges(Account account, TextRows rows) {
    Set<Privilege> held = account.grants().on(Target.SERVER);
    held.stream()
        .filter(Privilege::isDynamic)
        .forEach(
            privilege ->
                rows.add(
                    account.name().user(),
                    account.name().host(),
                    privilege.sqlName(),
                    flag(held.contains(Privilege.GRANT_OPTION))));
  }

  private static void roles(Account account, TextRows rows) {
    account
        .roles()
        .forEach(
            (role, administers) ->
                rows.add(
                    role.host(),
                    role.user(),
                    account.name().host(),
                    account.name().user(),
                    flag(administers)));
  }

  private static void defaultRoles(Account account, TextRows rows) {
    account
        .defaultRoles()
        .forEach(
            role ->
                rows.add(account.name().host(), account.name().user(), role.host(), role.user()));
  }
}
