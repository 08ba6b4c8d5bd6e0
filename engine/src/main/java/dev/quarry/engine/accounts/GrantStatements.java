package dev.quarry.engine.accounts;

import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Accounts;
import dev.quarry.catalog.access.Grants;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Dcl;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** GRANT and REVOKE. Each changes all its accounts or none. */
final class GrantStatements {
  private final Identity identity;
  private final EvaluationContext context;
  private Accounts accounts;

  GrantStatements(Identity identity, EvaluationContext context, Accounts accounts) {
    this.identity = identity;
    this.context = context;
    this.accounts = accounts;
  }

  static Account existing(AccountName name, Accounts accounts) {
    Account account = accounts.get(name);
    if (account == null) {
      throw new SqlException(ErrorCode.UNKNOWN_ACCOUNT, name.toSql());
    }
    return account;
  }

  /**
   * @param columnsOf the names of a table's or view's columns, or null if there is no such thing
   */
  Accounts change(
      Dcl.ChangePrivileges statement,
      Target target,
      Function<Target, @Nullable List<String>> columnsOf) {
    if (target.database().equalsIgnoreCase("information_schema")) {
      throw identity.refusal(Need.of(Privilege.GRANT_OPTION, Target.of(target.database())));
    }
    Grants listed = listed(statement.items(), target);
    requireToGrant(target, Set.of(Privilege.GRANT_OPTION));
    listed.byTarget().forEach(this::requireToGrant);
    Dcl.Change change = statement.change();
    if (!change.revokes()) {
      checkExists(target, listed, columnsOf);
    }
    return changeEach(
        change,
        name ->
            change.revokes()
                ? noSuchGrant(name, Target.SERVER)
                : new SqlException(ErrorCode.GRANT_CREATES_NO_USER),
        account ->
            change.revokes()
                ? revoke(listed, target, account, statement)
                : account.with(account.grants().plus(listed)));
  }

  private static Grants listed(List<Dcl.Item> items, Target target) {
    Grants listed = Grants.NONE;
    for (Dcl.Item item : items) {
      Set<Privilege> privileges =
          switch (item.name()) {
            case "ALL" -> Privilege.allAt(target.level());
            case "USAGE" -> Set.of();
            default -> Set.of(privilege(item, target.level()));
          };
      listed = item.columns().isEmpty() ? listed.plus(target, privileges) : listed;
      for (String column : item.columns()) {
        listed = listed.plus(target.withColumn(column), privileges);
      }
    }
    return listed;
  }

  private static Privilege privilege(Dcl.Item item, Target.Level level) {
    Privilege privilege = Privilege.named(item.name());
    if (privilege == null) {
      throw new SqlException(ErrorCode.SYNTAX_ERROR);
    } else if (!item.columns().isEmpty() && level != Target.Level.TABLE) {
      throw new SqlException(ErrorCode.ILLEGAL_GRANT);
    } else if (privilege.appliesAt(level)) {
      return privilege;
    } else if (privilege.isDynamic()) {
      throw new SqlException(ErrorCode.ILLEGAL_PRIVILEGE_LEVEL, privilege.sqlName());
    }
    throw level == Target.Level.DATABASE
        ? new SqlException(ErrorCode.WRONG_USAGE, "DB GRANT", "GLOBAL PRIVILEGES")
        : new SqlException(ErrorCode.ILLEGAL_GRANT);
  }

  /** Nobody gives or takes more than he or she has. */
  private void requireToGrant(Target target, Set<Privilege> privileges) {
    for (Privilege privilege : privileges) {
      if (!identity.rights().hasToGrant(privilege, target)) {
        throw target.level() == Target.Level.SERVER
            ? new SqlException(
                ErrorCode.ACCESS_DENIED,
                identity.account().user(),
                identity.account().host(),
                "YES")
            : identity.refusal(Need.of(privilege, target));
      }
    }
  }

  /** Only the right to create it can be given on a table that is not there. */
  private static void checkExists(
      Target target, Grants listed, Function<Target, @Nullable List<String>> columnsOf) {
    if (target.routine() != null && columnsOf.apply(target) == null) {
      throw new SqlException(ErrorCode.DOES_NOT_EXIST, target.routine(), target.table());
    } else if (target.level() != Target.Level.TABLE) {
      return;
    }
    List<String> columns = columnsOf.apply(target);
    if (columns == null && !listed.on(target).contains(Privilege.CREATE)) {
      throw new SqlException(ErrorCode.NO_SUCH_TABLE, target.database(), target.table());
    }
    for (Target part : listed.byTarget().keySet()) {
      if (!part.equals(target)
          && (columns == null || columns.stream().noneMatch(part.column()::equalsIgnoreCase))) {
        throw new SqlException(ErrorCode.BAD_FIELD, part.column(), target.table());
      }
    }
  }

  private Account revoke(
      Grants listed, Target target, Account account, Dcl.ChangePrivileges statement) {
    Grants left = account.grants();
    for (Map.Entry<Target, Set<Privilege>> entry : listed.byTarget().entrySet()) {
      left = left.minus(entry.getKey(), entry.getValue());
    }
    if (left.equals(account.grants())
        && target.level() != Target.Level.SERVER
        && (target.level() == Target.Level.TABLE || left.on(target).isEmpty())) {
      failUnless(statement.change().ifExists(), noSuchGrant(account.name(), target));
    }
    return account.with(left);
  }

  private static SqlException noSuchGrant(AccountName name, Target target) {
    if (target.routine() != null) {
      return new SqlException(
          ErrorCode.NO_SUCH_ROUTINE_GRANT, name.user(), name.host(), target.table());
    }
    return target.level() == Target.Level.TABLE
        ? new SqlException(ErrorCode.NO_SUCH_TABLE_GRANT, name.user(), name.host(), target.table())
        : new SqlException(ErrorCode.NO_SUCH_GRANT, name.user(), name.host());
  }

  Accounts revokeAll(Dcl.Change change) {
    identity.require(Need.onServer(Privilege.CREATE_USER));
    return changeEach(
        change,
        name -> new SqlException(ErrorCode.REVOKE_FAILED),
        account -> account.with(Grants.NONE));
  }

  Accounts change(Dcl.ChangeRoles statement) {
    Dcl.Change change = statement.change();
    for (Ddl.Account written : statement.roles()) {
      AccountName role = identity.resolve(written);
      if (!identity.rights().administers(role)) {
        identity.require(Need.onServer(Privilege.ROLE_ADMIN, Privilege.SUPER));
      }
      identity.requireRankOf(role);
      if (accounts.get(role) == null) {
        failUnless(change.ifExists(), new SqlException(ErrorCode.UNKNOWN_ACCOUNT, role.toSql()));
        continue;
      }
      changeEach(
          change,
          name -> new SqlException(ErrorCode.UNKNOWN_ACCOUNT, name.toSql()),
          account ->
              change.revokes()
                  ? account.withoutRole(role)
                  : grant(role, account, statement.withAdminOption()));
    }
    return accounts;
  }

  private Account grant(AccountName role, Account account, boolean administers) {
    if (accounts.withTheirRoles(List.of(role)).contains(account)) {
      throw new SqlException(ErrorCode.ROLE_LOOP, account.name().toSql(), role.toSql());
    }
    return account.withRole(role, administers);
  }

  private Accounts changeEach(
      Dcl.Change change,
      Function<AccountName, SqlException> ifUnknown,
      UnaryOperator<Account> edit) {
    for (Ddl.Account user : change.users()) {
      AccountName name = identity.resolve(user);
      Account account = accounts.get(name);
      if (account == null) {
        failUnless(change.ignoresUnknownUsers(), ifUnknown.apply(name));
        continue;
      } else if (change.revokes()) {
        identity.requireRankOf(name);
      }
      accounts = accounts.with(edit.apply(account));
    }
    return accounts;
  }

  private void failUnless(boolean excused, SqlException failure) {
    if (!excused) {
      throw failure;
    }
    context.add(Warning.of(Warning.Level.WARNING, failure));
  }
}
