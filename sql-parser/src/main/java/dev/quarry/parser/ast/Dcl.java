package dev.quarry.parser.ast;

import dev.quarry.types.ProgramKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement about accounts, roles or privileges. */
public sealed interface Dcl extends Statement {
  /** CREATE USER or CREATE ROLE. */
  record Create(boolean roles, boolean ifNotExists, List<User> users, Options options)
      implements Dcl {}

  /** ALTER USER. */
  record Alter(boolean ifExists, List<User> users, Options options) implements Dcl {}

  /** DROP USER or DROP ROLE. */
  record Drop(boolean roles, boolean ifExists, List<Ddl.Account> names) implements Dcl {}

  /** RENAME USER: each of {@code names}, in turn, gets the new name at the same position. */
  record Rename(List<Ddl.Account> names, List<Ddl.Account> newNames) implements Dcl {}

  /** SET PASSWORD. */
  record SetPassword(User user) implements Dcl {}

  /** SET ROLE. */
  record SetRole(Roles roles) implements Dcl {}

  /** SET DEFAULT ROLE. */
  record SetDefaultRoles(Roles roles, List<Ddl.Account> users) implements Dcl {}

  /**
   * GRANT or REVOKE of privileges.
   *
   * @param database {@code *} for all, or null for the current one
   * @param table null for all
   * @param routine null unless the name is that of a procedure or a function
   */
  record ChangePrivileges(
      Change change,
      List<Item> items,
      @Nullable String database,
      @Nullable String table,
      @Nullable ProgramKind routine)
      implements Dcl {}

  /** GRANT or REVOKE of roles. */
  record ChangeRoles(Change change, List<Ddl.Account> roles, boolean withAdminOption)
      implements Dcl {}

  /** REVOKE ALL PRIVILEGES, GRANT OPTION. */
  record RevokeAll(Change change) implements Dcl {}

  /** SHOW GRANTS. */
  record ShowGrants(Ddl.Account user, List<Ddl.Account> using) implements Dcl {}

  /** SHOW CREATE USER. */
  record ShowCreate(Ddl.Account user) implements Dcl {}

  /** What GRANT and REVOKE have in common. */
  record Change(
      boolean revokes, boolean ifExists, boolean ignoresUnknownUsers, List<Ddl.Account> users) {}

  /**
   * A privilege, on some columns if any are listed.
   *
   * @param name in upper case; also ALL or USAGE
   */
  record Item(String name, List<String> columns) {}

  /**
   * An account and its IDENTIFIED clause, whose parts are null if they were not written.
   *
   * @param oldPassword what REPLACE gives
   */
  record User(
      Ddl.Account name,
      @Nullable String plugin,
      @Nullable String password,
      @Nullable String hash,
      @Nullable String oldPassword) {
    @Override
    public String toString() {
      return name.toString();
    }
  }

  /** What follows the users. Each part is null if it was not written. */
  record Options(
      @Nullable Roles defaultRoles, @Nullable Boolean requiresTls, @Nullable Boolean locked) {
    public static final Options NONE = new Options(null, null, null);
  }

  /** The listed roles, or all but those, or the default ones. */
  record Roles(Choice choice, List<Ddl.Account> listed) {}

  /** How {@link Roles} are chosen. */
  enum Choice {
    LISTED,
    ALL_EXCEPT,
    DEFAULT
  }
}
