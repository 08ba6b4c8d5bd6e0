package dev.quarry.engine.accounts;

import dev.quarry.catalog.AccountStore;
import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Accounts;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Rights;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.schema.View;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.Set;

/**
 * Who a session is. All privileges are checked here, against the accounts as they now are, so a
 * change holds from the next statement on.
 */
public final class Identity {
  private final AccountStore store;
  private final AccountName account;
  private final String clientHost;
  private final boolean unrestricted;
  private Set<AccountName> activeRoles;
  private Accounts seen = Accounts.NONE;
  private Rights rights = Rights.ALL;

  private Identity(
      AccountStore store,
      AccountName account,
      String clientHost,
      Set<AccountName> roles,
      boolean unrestricted) {
    this.store = store;
    this.account = account;
    this.clientHost = clientHost;
    this.unrestricted = unrestricted;
    activeRoles = roles;
  }

  /** The program that has opened the data directory, and so may do anything. */
  public static Identity ofOwner(AccountStore store) {
    return new Identity(store, AccountName.ROOT, "localhost", Set.of(), true);
  }

  /** A client that has not logged in, and may do nothing. */
  public static Identity ofStranger(AccountStore store, String clientHost) {
    return new Identity(store, new AccountName("", ""), clientHost, Set.of(), false);
  }

  public static Identity of(
      AccountStore store, AccountName account, String clientHost, Set<AccountName> roles) {
    return new Identity(store, account, clientHost, roles, false);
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
    if (current != seen && !unrestricted) {
      rights = current.rightsOf(account, activeRoles);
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
