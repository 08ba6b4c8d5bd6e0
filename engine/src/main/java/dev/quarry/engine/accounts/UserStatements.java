package dev.quarry.engine.accounts;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Accounts;
import dev.quarry.catalog.access.Credential;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Dcl;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Creates, changes and drops users and roles. Each statement changes all its accounts or none. */
final class UserStatements {
  private static final int MAX_USER_LENGTH = 32;
  private static final int MAX_HOST_LENGTH = 255;
  private static final Need CREATE_USER = Need.onServer(Privilege.CREATE_USER);

  private final Identity identity;
  private final EvaluationContext context;
  private Accounts accounts;

  UserStatements(Identity identity, EvaluationContext context, Accounts accounts) {
    this.identity = identity;
    this.context = context;
    this.accounts = accounts;
  }

  Accounts create(Dcl.Create statement) {
    identity.require(
        statement.roles()
            ? Need.onServer(Privilege.CREATE_USER, Privilege.CREATE_ROLE)
            : CREATE_USER);
    for (Dcl.User user : statement.users()) {
      AccountName name = newName(user.name());
      if (accounts.get(name) != null) {
        failUnless(
            statement.ifNotExists(),
            ErrorCode.ACCOUNT_EXISTS,
            statement.roles() ? "CREATE ROLE" : "CREATE USER",
            name);
        continue;
      }
      Account account = Account.of(name, Credential.EMPTY, statement.roles());
      Dcl.Roles defaults = statement.options().defaultRoles();
      accounts = accounts.with(account);
      if (defaults != null && !defaults.listed().isEmpty()) {
        Dcl.Change change = new Dcl.Change(false, false, false, List.of(user.name()));
        accounts =
            new GrantStatements(identity, context, accounts)
                .change(new Dcl.ChangeRoles(change, defaults.listed(), false));
      }
      apply(requireNonNull(accounts.get(name)), user, statement.options());
    }
    return accounts;
  }

  private AccountName newName(Ddl.Account written) {
    AccountName name = identity.resolve(written);
    if (name.user().isEmpty()) {
      throw SqlException.notSupported("anonymous users");
    } else if (name.user().length() > MAX_USER_LENGTH) {
      throw new SqlException(ErrorCode.STRING_TOO_LONG, name.user(), "user name", MAX_USER_LENGTH);
    } else if (name.host().length() > MAX_HOST_LENGTH) {
      throw new SqlException(ErrorCode.STRING_TOO_LONG, name.host(), "host name", MAX_HOST_LENGTH);
    }
    return name;
  }

  private void failUnless(boolean excused, ErrorCode note, String operation, AccountName name) {
    if (!excused) {
      throw new SqlException(ErrorCode.ACCOUNT_OPERATION_FAILED, operation, name);
    }
    context.report(Warning.Level.NOTE, note, name);
  }

  /** Anyone may change his or her own password. */
  Accounts alter(Dcl.Alter statement) {
    for (Dcl.User user : statement.users()) {
      AccountName name = identity.resolve(user.name());
      if (!name.equals(identity.account())
          || user.plugin() != null
          || !statement.options().equals(Dcl.Options.NONE)) {
        requireAuthorityOver(name);
      }
      Account account = accounts.get(name);
      if (account == null) {
        failUnless(statement.ifExists(), ErrorCode.ACCOUNT_MISSING, "ALTER USER", name);
      } else {
        apply(account, user, statement.options());
      }
    }
    return accounts;
  }

  Accounts setPassword(Dcl.User user) {
    if (identity.may(CREATE_USER) && accounts.get(identity.resolve(user.name())) == null) {
      throw new SqlException(ErrorCode.NO_MATCHING_USER);
    }
    return alter(new Dcl.Alter(false, List.of(user), Dcl.Options.NONE));
  }

  private void requireAuthorityOver(AccountName name) {
    identity.require(CREATE_USER);
    identity.requireRankOf(name);
  }

  private void apply(Account account, Dcl.User user, Dcl.Options options) {
    Account.Authentication old = account.authentication();
    if (user.oldPassword() != null && !old.credential().matches(user.oldPassword())) {
      throw new SqlException(ErrorCode.WRONG_CURRENT_PASSWORD);
    }
    String plugin = Objects.requireNonNullElse(user.plugin(), old.credential().plugin());
    Credential credential =
        user.hash() != null
            ? Credential.restore(plugin, user.hash())
            : user.password() != null ? Credential.of(plugin, user.password()) : old.credential();
    accounts =
        accounts.with(
            account
                .with(
                    new Account.Authentication(
                        credential,
                        Objects.requireNonNullElse(options.requiresTls(), old.requiresTls()),
                        Objects.requireNonNullElse(options.locked(), old.locked())))
                .withDefaultRoles(
                    options.defaultRoles() == null
                        ? account.defaultRoles()
                        : chosen(options.defaultRoles(), account)));
  }

  /** Those of an account's roles that a clause means. */
  Set<AccountName> chosen(Dcl.Roles roles, Account account) {
    Set<AccountName> listed =
        roles.listed().stream().map(identity::resolve).collect(Collectors.toSet());
    return switch (roles.choice()) {
      case DEFAULT -> account.defaultRoles();
      case ALL_EXCEPT ->
          account.roles().keySet().stream()
              .filter(role -> !listed.contains(role))
              .collect(Collectors.toSet());
      case LISTED -> {
        for (AccountName role : listed) {
          if (!account.roles().containsKey(role)) {
            throw new SqlException(
                ErrorCode.ROLE_NOT_GRANTED, role.toSql(), account.name().toSql());
          }
        }
        yield listed;
      }
    };
  }

  Accounts setDefaultRoles(Dcl.SetDefaultRoles statement) {
    for (Ddl.Account user : statement.users()) {
      AccountName name = identity.resolve(user);
      if (!name.equals(identity.account())) {
        requireAuthorityOver(name);
      }
      Account account = GrantStatements.existing(name, accounts);
      accounts = accounts.with(account.withDefaultRoles(chosen(statement.roles(), account)));
    }
    return accounts;
  }

  Accounts drop(Dcl.Drop statement) {
    for (Ddl.Account written : statement.names()) {
      AccountName name = identity.resolve(written);
      Account account = accounts.get(name);
      boolean isRole = statement.roles() && (account == null || account.authentication().locked());
      identity.require(
          isRole ? Need.onServer(Privilege.CREATE_USER, Privilege.DROP_ROLE) : CREATE_USER);
      if (account == null) {
        failUnless(
            statement.ifExists(),
            ErrorCode.ACCOUNT_MISSING,
            statement.roles() ? "DROP ROLE" : "DROP USER",
            name);
        continue;
      }
      identity.requireRankOf(name);
      accounts = accounts.without(name);
      holdersOf(name).forEach(holder -> accounts = accounts.with(holder.withoutRole(name)));
    }
    return accounts;
  }

  private List<Account> holdersOf(AccountName role) {
    return accounts.all().stream().filter(account -> account.roles().containsKey(role)).toList();
  }

  Accounts rename(Dcl.Rename statement) {
    for (int i = 0; i < statement.names().size(); i++) {
      AccountName name = identity.resolve(statement.names().get(i));
      AccountName newName = newName(statement.newNames().get(i));
      requireAuthorityOver(name);
      Account account = accounts.get(name);
      if (account == null || accounts.get(newName) != null) {
        throw new SqlException(ErrorCode.ACCOUNT_OPERATION_FAILED, "RENAME USER", name);
      } else if (!holdersOf(name).isEmpty()) {
        throw new SqlException(ErrorCode.ROLE_RENAMED);
      }
      accounts = accounts.without(name).with(account.withName(newName));
    }
    return accounts;
  }
}
