package dev.quarry.engine.accounts;

import dev.quarry.catalog.AccountStore;
import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Accounts;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Rights;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.program.Event;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.catalog.schema.View;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Who a session is. All privileges are checked here, against the accounts as they now are, so a
 * change holds from the next statement on.
 */
public final class Identity {
  private final AccountStore store;
  private final AccountName account;
  private final String clientHost;
  private final Basis basis;
  private Set<AccountName> activeRoles;
  private Accounts seen = Accounts.NONE;
  private Rights rights = Rights.ALL;

  /** Where its rights come from. */
  private enum Basis {
    OWNER,
    LOGIN,
    DEFINER
  }

  private Identity(
      AccountStore store,
      AccountName account,
      String clientHost,
      Set<AccountName> roles,
      Basis basis) {
    this.store = store;
    this.account = account;
    this.clientHost = clientHost;
    this.basis = basis;
    activeRoles = roles;
  }

  /** The program that has opened the data directory, and so may do anything. */
  public static Identity ofOwner(AccountStore store) {
    return new Identity(store, AccountName.ROOT, "localhost", Set.of(), Basis.OWNER);
  }

  /** A client that has not logged in, and may do nothing. */
  public static Identity ofStranger(AccountStore store, String clientHost) {
    return new Identity(store, new AccountName("", ""), clientHost, Set.of(), Basis.LOGIN);
  }

  public static Identity of(
      AccountStore store, AccountName account, String clientHost, Set<AccountName> roles) {
    return new Identity(store, account, clientHost, roles, Basis.LOGIN);
  }

  /** Whom a stored program runs as. Its rights are an error while there is no such account. */
  public static Identity ofDefiner(AccountStore store, AccountName definer) {
    return new Identity(store, definer, definer.host(), Set.of(), Basis.DEFINER);
  }

  public AccountName account() {
    return account;
  }

  public String clientHost() {
    return clientHost;
  }

  public Accounts accounts() {
    return store.current();
  }

  AccountStore store() {
    return store;
  }

  public Rights rights() {
    Accounts current = store.current();
    if (current != seen && basis != Basis.OWNER) {
      rights =
          basis == Basis.DEFINER
              ? current.rightsOfDefiner(account)
              : current.rightsOf(account, activeRoles);
      seen = current;
    }
    return rights;
  }

  void activate(Set<AccountName> roles) {
    activeRoles = roles;
    seen = Accounts.NONE;
  }

  /** The account that a statement names. */
  public AccountName resolve(Ddl.Account written) {
    return written.user() == null ? account : new AccountName(written.user(), written.host());
  }

  public boolean may(Need need) {
    return (need.definer() == null ? rights() : accounts().rightsOfDefiner(need.definer()))
        .meets(need);
  }

  public void require(Need need) {
    if (!may(need)) {
      throw refusal(need);
    }
  }

  /** Only another system user may change, kill or act as an account that is one. */
  public void requireRankOf(AccountName other) {
    Account found = accounts().definer(other);
    if (found != null
        && accounts()
            .rightsOf(found.name(), found.roles().keySet())
            .has(Privilege.SYSTEM_USER, Target.SERVER)) {
      require(Need.onServer(Privilege.SYSTEM_USER));
    }
  }

  /** Gives it those of the privileges that it lacks, on something that it has made. */
  public void grantToSelf(Set<Privilege> privileges, Target made) {
    if (!privileges.stream().allMatch(privilege -> rights().has(privilege, made))) {
      store.change(
          accounts -> {
            Account own = accounts.definer(account);
            return own == null
                ? accounts
                : accounts.with(own.with(own.grants().plus(made, privileges)));
          });
    }
  }

  /** Takes the privileges on routines that are being dropped from every account. */
  public void revokeFromAll(List<Target> routines) {
    for (Account holder : accounts().all()) {
      for (Target routine : routines) {
        if (!holder.grants().on(routine).isEmpty()) {
          store.change(
              accounts -> {
                Account current = accounts.get(holder.name());
                return current == null
                    ? accounts
                    : accounts.with(
                        current.with(
                            current.grants().minus(routine, current.grants().on(routine))));
              });
        }
      }
    }
  }

  /** Whether it may know of a program. */
  public boolean sees(Program program) {
    if (program instanceof Trigger trigger) {
      return rights().has(Privilege.TRIGGER, Target.of(trigger.database(), trigger.table()));
    }
    if (program instanceof Event) {
      return rights().has(Privilege.EVENT, Target.of(program.database()));
    }
    return seesCodeOf(program)
        || Stream.of(Privilege.EXECUTE, Privilege.ALTER_ROUTINE, Privilege.CREATE_ROUTINE)
            .anyMatch(privilege -> rights().has(privilege, program.fullName().target()));
  }

  /** Whether it may read the code of a program that it sees. */
  public boolean seesCodeOf(Program program) {
    return !(program instanceof Routine)
        || program.source().definer().equals(account)
        || may(Need.onServer(Privilege.SHOW_ROUTINE, Privilege.SELECT));
  }

  public void requireSight(String database) {
    if (!rights().sees(Target.of(database))) {
      throw refusal(Need.of(Privilege.SELECT, Target.of(database)));
    }
  }

  SqlException refusal(Need need) {
    Target target = need.target();
    View view = need.within();
    if (view != null) {
      return new SqlException(ErrorCode.VIEW_INVALID, view.database(), view.name());
    }
    return switch (target.level()) {
      case SERVER -> new SqlException(ErrorCode.PRIVILEGE_NEEDED, need.command());
      case DATABASE ->
          new SqlException(
              ErrorCode.DATABASE_ACCESS_DENIED, account.user(), account.host(), target.database());
      case TABLE ->
          new SqlException(
              ErrorCode.TABLE_ACCESS_DENIED,
              need.command(),
              account.user(),
              clientHost,
              target.table());
      case ROUTINE ->
          new SqlException(
              ErrorCode.ROUTINE_ACCESS_DENIED,
              need.command().toLowerCase(Locale.ROOT),
              account.user(),
              account.host(),
              target.database() + "." + target.table());
      case COLUMN ->
          new SqlException(
              ErrorCode.COLUMN_ACCESS_DENIED,
              need.command(),
              account.user(),
              clientHost,
              target.column(),
              target.table());
    };
  }
}
