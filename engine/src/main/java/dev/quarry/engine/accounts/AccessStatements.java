package dev.quarry.engine.accounts;

import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Accounts;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.parser.ast.Dcl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends each statement about accounts to what carries it out. */
public final class AccessStatements {
  private static final Need TO_READ_ACCOUNTS =
      Need.of(Privilege.SELECT, Target.of("mysql", "user"));

  private final Identity identity;
  private final EvaluationContext context;
  private final @Nullable String database;
  private final Function<Target, @Nullable List<String>> columnsOf;

  /** The answer of a SHOW, which has one column. */
  public record Listing(String label, List<String> lines) {}

  /**
   * Serves one statement.
   *
   * @param columnsOf the names of a table's or view's columns, or null if there is no such thing
   */
  public AccessStatements(
      Identity identity,
      EvaluationContext context,
      @Nullable String database,
      Function<Target, @Nullable List<String>> columnsOf) {
    this.identity = identity;
    this.context = context;
    this.database = database;
    this.columnsOf = columnsOf;
  }

  /** Whether it changes accounts, and so ends the open transaction. */
  public static boolean writes(Dcl statement) {
    return !(statement instanceof Dcl.SetRole
        || statement instanceof Dcl.ShowGrants
        || statement instanceof Dcl.ShowCreate);
  }

  public static String currentRoles(Identity identity) {
    Set<AccountName> roles = identity.rights().activeRoles();
    return roles.isEmpty() ? "NONE" : AccountText.names(roles.stream());
  }

  /** Returns null unless it is a SHOW. */
  public @Nullable Listing run(Dcl statement) {
    if (statement instanceof Dcl.ShowGrants show) {
      return showGrants(show);
    } else if (statement instanceof Dcl.ShowCreate show) {
      AccountName name = identity.resolve(show.user());
      // The hash of even one's own password is not for everyone.
      identity.require(TO_READ_ACCOUNTS);
      identity.require(
          Need.of(Privilege.SELECT, TO_READ_ACCOUNTS.target().withColumn("authentication_string")));
      Account account = identity.accounts().get(name);
      if (account == null) {
        throw new SqlException(ErrorCode.ACCOUNT_OPERATION_FAILED, "SHOW CREATE USER", name);
      }
      return new Listing(
          "CREATE USER for " + name.user() + "@" + name.host(),
          List.of(AccountText.creation(account)));
    } else if (statement instanceof Dcl.SetRole set) {
      identity.activate(
          chosen(set.roles(), GrantStatements.existing(identity.account(), identity.accounts())));
    } else {
      identity.store().change(accounts -> change(statement, accounts));
    }
    return null;
  }

  private Set<AccountName> chosen(Dcl.Roles roles, Account account) {
    return new UserStatements(identity, context, identity.accounts()).chosen(roles, account);
  }

  private Accounts change(Dcl statement, Accounts accounts) {
    UserStatements users = new UserStatements(identity, context, accounts);
    GrantStatements grants = new GrantStatements(identity, context, accounts);
    if (statement instanceof Dcl.Create create) {
      return users.create(create);
    } else if (statement instanceof Dcl.Alter alter) {
      return users.alter(alter);
    } else if (statement instanceof Dcl.Drop drop) {
      return users.drop(drop);
    } else if (statement instanceof Dcl.Rename rename) {
      return users.rename(rename);
    } else if (statement instanceof Dcl.SetPassword set) {
      return users.setPassword(set.user());
    } else if (statement instanceof Dcl.SetDefaultRoles set) {
      return users.setDefaultRoles(set);
    } else if (statement instanceof Dcl.ChangeRoles change) {
      return grants.change(change);
    } else if (statement instanceof Dcl.RevokeAll revoke) {
      return grants.revokeAll(revoke.change());
    }
    Dcl.ChangePrivileges change = (Dcl.ChangePrivileges) statement;
    return grants.change(change, targetOf(change), columnsOf);
  }

  private Target targetOf(Dcl.ChangePrivileges statement) {
    ProgramKind routine = statement.routine();
    if (routine != null) {
      if (statement.table() == null) {
        throw new SqlException(ErrorCode.ILLEGAL_GRANT);
      }
      return new ProgramName(
              routine,
              new TableName(statement.database(), "").databaseOr(database),
              statement.table())
          .target();
    }
    if ("*".equals(statement.database()) && statement.table() == null) {
      return Target.SERVER;
    }
    String name = new TableName(statement.database(), "").databaseOr(database);
    if (name.isEmpty() || "".equals(statement.table())) {
      throw new SqlException(
          name.isEmpty() ? ErrorCode.WRONG_DATABASE_NAME : ErrorCode.WRONG_TABLE_NAME, "");
    }
    return Target.of(name, Objects.requireNonNullElse(statement.table(), ""));
  }

  private Listing showGrants(Dcl.ShowGrants show) {
    AccountName name = identity.resolve(show.user());
    boolean isOwn = name.equals(identity.account());
    if (!isOwn) {
      identity.require(TO_READ_ACCOUNTS);
    }
    Account account = identity.accounts().get(name);
    if (account == null) {
      throw new SqlException(ErrorCode.NO_SUCH_GRANT, name.user(), name.host());
    }
    Set<AccountName> roles =
        isOwn && show.using().isEmpty()
            ? identity.rights().activeRoles()
            : chosen(new Dcl.Roles(Dcl.Choice.LISTED, show.using()), account);
    return new Listing(
        "Grants for " + name.user() + "@" + name.host(),
        AccountText.grants(account, identity.accounts().rightsOf(name, roles).grants()));
  }
}
