package dev.quarry.engine.accounts;

import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Credential;
import dev.quarry.catalog.access.Grants;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints accounts as the statements that would make them. */
final class AccountText {
  private AccountText() {}

  static String creation(Account account) {
    Credential credential = account.credential();
    return "CREATE USER "
        + account.name().toSql()
        + " IDENTIFIED WITH '"
        + credential.plugin()
        + "'"
        + (credential.stored().isEmpty() ? "" : " AS '" + credential.stored() + "'")
        + (account.defaultRoles().isEmpty()
            ? ""
            : " DEFAULT ROLE " + names(account.defaultRoles().stream()))
        + " REQUIRE "
        + (account.authentication().requiresTls() ? "SSL" : "NONE")
        + " PASSWORD EXPIRE DEFAULT ACCOUNT "
        + (account.authentication().locked() ? "LOCK" : "UNLOCK")
        + " PASSWORD HISTORY DEFAULT PASSWORD REUSE INTERVAL DEFAULT PASSWORD REQUIRE CURRENT DEFAULT";
  }

  static String names(Stream<AccountName> names) {
    return names.map(AccountName::toSql).collect(Collectors.joining(","));
  }

  /**
   * @param grants the account's own, or those that it has with some roles
   */
  static List<String> grants(Account account, Grants grants) {
    String to = " TO " + account.name().toSql();
    List<String> lines = new ArrayList<>();
    List<Target> targets =
        Stream.concat(
                Stream.of(Target.SERVER),
                grants.byTarget().keySet().stream().map(target -> target.withColumn("")))
            .distinct()
            .toList();
    for (Target target : targets) {
      Set<Privilege> held = grants.on(target);
      String rest =
          " ON "
              + (target.routine() == null ? "" : target.routine() + " ")
              + name(target.database())
              + "."
              + name(target.table())
              + to
              + (held.contains(Privilege.GRANT_OPTION) ? " WITH GRANT OPTION" : "");
      lines.add("GRANT " + staticPrivileges(target, grants) + rest);
      String dynamic =
          held.stream()
              .filter(Privilege::isDynamic)
              .map(Privilege::sqlName)
              .collect(Collectors.joining(","));
      if (!dynamic.isEmpty()) {
        lines.add("GRANT " + dynamic + rest);
      }
    }
    for (boolean administers : List.of(false, true)) {
      String roles =
          names(
              account.roles().entrySet().stream()
                  .filter(role -> role.getValue() == administers)
                  .map(Map.Entry::getKey));
      if (!roles.isEmpty()) {
        lines.add("GRANT " + roles + to + (administers ? " WITH ADMIN OPTION" : ""));
      }
    }
    return lines;
  }

  private static String staticPrivileges(Target target, Grants grants) {
    Set<Privilege> all = Privilege.allAt(target.level());
    if (target.level() != Target.Level.SERVER
        && target.routine() == null
        && grants.on(target).containsAll(all)) {
      return "ALL PRIVILEGES";
    }
    StringJoiner list = new StringJoiner(", ").setEmptyValue("USAGE");
    for (Privilege privilege : all) {
      if (grants.on(target).contains(privilege) && !privilege.isDynamic()) {
        list.add(privilege.sqlName());
      }
      String columns =
          grants.within(target).entrySet().stream()
              .filter(
                  entry ->
                      entry.getKey().level() == Target.Level.COLUMN
                          && entry.getValue().contains(privilege))
              .map(entry -> name(entry.getKey().column()))
              .collect(Collectors.joining(", "));
      if (!columns.isEmpty()) {
        list.add(privilege.sqlName() + " (" + columns + ")");
      }
    }
    return list.toString();
  }

  private static String name(String name) {
    return name.isEmpty() ? "*" : "`" + name.replace("`", "``") + "`";
  }
}
