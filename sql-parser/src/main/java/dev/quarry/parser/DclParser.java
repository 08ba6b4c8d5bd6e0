package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.ast.Dcl;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.token.Lexer;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Parses the statements about accounts, roles and privileges. */
final class DclParser {
  private final Parser parser;
  private final Tokens tokens;

  DclParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  boolean atStatement() {
    return switch (tokens.word()) {
      case "GRANT", "REVOKE" -> true;
      case "CREATE", "DROP" -> tokens.peek(1).is("USER") || tokens.peek(1).is("ROLE");
      case "ALTER", "RENAME" -> tokens.peek(1).is("USER");
      case "SET" -> tokens.peek(1).is("DEFAULT") || setsAccount("PASSWORD") || setsAccount("ROLE");
      case "SHOW" ->
          tokens.peek(1).is("GRANTS") || (tokens.peek(1).is("CREATE") && tokens.peek(2).is("USER"));
      default -> false;
    };
  }

  /** A program may have a variable of that name. */
  private boolean setsAccount(String word) {
    return tokens.peek(1).is(word)
        && (parser.program == null || parser.program.variable(word) == null);
  }

  Dcl statement() {
    String verb = tokens.nextWord();
    if (verb.equals("GRANT") || verb.equals("REVOKE")) {
      return change(verb.equals("REVOKE"));
    }
    return switch (verb + " " + tokens.nextWord()) {
      case "CREATE USER" ->
          new Dcl.Create(false, tokens.acceptIfNotExists(), tokens.list(this::user), options());
      case "CREATE ROLE" ->
          new Dcl.Create(
              true,
              tokens.acceptIfNotExists(),
              tokens.list(() -> new Dcl.User(account(), null, null, null, null)),
              Dcl.Options.NONE);
      case "ALTER USER" ->
          new Dcl.Alter(tokens.accept("IF", "EXISTS"), tokens.list(this::user), options());
      case "DROP USER" -> new Dcl.Drop(false, tokens.accept("IF", "EXISTS"), accounts());
      case "DROP ROLE" -> new Dcl.Drop(true, tokens.accept("IF", "EXISTS"), accounts());
      case "RENAME USER" -> rename();
      case "SET PASSWORD" -> setPassword();
      case "SET ROLE" -> new Dcl.SetRole(roles());
      case "SET DEFAULT" -> {
        tokens.expect("ROLE");
        Dcl.Roles roles = roles();
        tokens.expect("TO");
        yield new Dcl.SetDefaultRoles(roles, accounts());
      }
      case "SHOW GRANTS" ->
          new Dcl.ShowGrants(
              tokens.accept("FOR") ? account() : Ddl.Account.CURRENT,
              tokens.accept("USING") ? accounts() : List.of());
      default -> {
        tokens.expect("USER");
        yield new Dcl.ShowCreate(account());
      }
    };
  }

  Ddl.Account account() {
    if (tokens.accept("CURRENT_USER") || (tokens.peek(1).isSymbol('(') && tokens.accept("USER"))) {
      tokens.require(!tokens.accept('(') || tokens.accept(')'));
      return Ddl.Account.CURRENT;
    }
    String user = tokens.kind() == TokenKind.STRING ? tokens.string() : tokens.name();
    // A host is written as the name of a user variable is.
    return new Ddl.Account(
        user, tokens.at('@') ? parser.operands.userVariable().name() : Ddl.Account.CURRENT.host());
  }

  private List<Ddl.Account> accounts() {
    return tokens.list(this::account);
  }

  private Dcl.User user() {
    Ddl.Account name = account();
    if (!tokens.accept("IDENTIFIED")) {
      return new Dcl.User(name, null, null, null, null);
    }
    String plugin = tokens.accept("WITH") ? tokens.lowerCaseName() : null;
    if (plugin != null && tokens.accept("AS")) {
      tokens.require(tokens.kind() == TokenKind.STRING || tokens.kind() == TokenKind.HEX);
      return new Dcl.User(name, plugin, null, new String(tokens.value(), UTF_8), null);
    } else if (tokens.accept("BY")) {
      return password(name, plugin);
    }
    tokens.require(plugin != null);
    return new Dcl.User(name, plugin, "", null, null);
  }

  private Dcl.User password(Ddl.Account name, @Nullable String plugin) {
    tokens.refuse("random passwords", "RANDOM", "TO");
    Dcl.User user =
        new Dcl.User(
            name, plugin, tokens.string(), null, tokens.accept("REPLACE") ? tokens.string() : null);
    tokens.refuse("a second password or factor", "RETAIN", "AND");
    return user;
  }

  private Dcl setPassword() {
    Ddl.Account name = tokens.accept("FOR") ? account() : Ddl.Account.CURRENT;
    tokens.require(tokens.at("TO") || tokens.accept('='));
    return new Dcl.SetPassword(password(name, null));
  }

  private Dcl.Options options() {
    Dcl.Roles defaultRoles = tokens.accept("DEFAULT", "ROLE") ? roles() : null;
    Boolean requiresTls = null;
    if (tokens.accept("REQUIRE")) {
      tokens.refuse("REQUIRE " + tokens.word(), "X509", "CIPHER", "ISSUER", "SUBJECT");
      requiresTls = tokens.at("SSL");
      tokens.require(tokens.acceptAny("SSL", "NONE"));
    }
    Boolean locked = null;
    while (!tokens.atStatementEnd()) {
      if (tokens.accept("ACCOUNT")) {
        locked = tokens.at("LOCK");
        tokens.require(tokens.acceptAny("LOCK", "UNLOCK"));
      } else {
        acceptPolicyThatChangesNothing();
      }
    }
    return new Dcl.Options(defaultRoles, requiresTls, locked);
  }

  /** Passwords never expire and may be used again, and accounts have no quotas. */
  private void acceptPolicyThatChangesNothing() {
    String word = tokens.word();
    if (tokens.accept("PASSWORD")) {
      word += " " + tokens.word();
      tokens.require(
          tokens.acceptAny("EXPIRE", "HISTORY")
              || tokens.accept("REUSE", "INTERVAL")
              || tokens.accept("REQUIRE", "CURRENT"));
      if (tokens.acceptAny("DEFAULT", "NEVER", "OPTIONAL")) {
        return;
      }
    } else if (tokens.accept("WITH")) {
      return;
    } else if (word.startsWith("MAX_")
        || tokens.atAny("FAILED_LOGIN_ATTEMPTS", "PASSWORD_LOCK_TIME")) {
      tokens.advance();
      if (tokens.kind() == TokenKind.INTEGER && tokens.integer() == 0) {
        return;
      }
    } else {
      tokens.require(tokens.atAny("COMMENT", "ATTRIBUTE", "DISCARD"));
    }
    throw SqlException.notSupported("an account's " + word);
  }

  private Dcl rename() {
    List<Ddl.Account> names = new ArrayList<>();
    List<Ddl.Account> newNames =
        tokens.list(
            () -> {
              names.add(account());
              tokens.expect("TO");
              return account();
            });
    return new Dcl.Rename(List.copyOf(names), newNames);
  }

  private Dcl.Roles roles() {
    if (tokens.accept("DEFAULT")) {
      return new Dcl.Roles(Dcl.Choice.DEFAULT, List.of());
    } else if (tokens.accept("ALL")) {
      return new Dcl.Roles(Dcl.Choice.ALL_EXCEPT, tokens.accept("EXCEPT") ? accounts() : List.of());
    }
    return new Dcl.Roles(Dcl.Choice.LISTED, tokens.accept("NONE") ? List.of() : accounts());
  }

  private Dcl change(boolean revokes) {
    boolean ifExists = revokes && tokens.accept("IF", "EXISTS");
    tokens.refuse("proxy users", "PROXY");
    if (!atPrivileges()) {
      List<Ddl.Account> roles = accounts();
      Dcl.Change change = grantees(revokes, ifExists);
      boolean admin = !revokes && tokens.accept("WITH", "ADMIN");
      tokens.require(!admin || tokens.accept("OPTION"));
      return new Dcl.ChangeRoles(change, roles, admin);
    }
    List<Dcl.Item> items = new ArrayList<>(tokens.list(this::item));
    if (revokes && tokens.at("FROM")) {
      tokens.require(
          items.stream().map(Dcl.Item::name).toList().equals(List.of("ALL", "GRANT OPTION")));
      return new Dcl.RevokeAll(grantees(true, ifExists));
    }
    tokens.expect("ON");
    ProgramKind routine =
        tokens.atAny("FUNCTION", "PROCEDURE") && !tokens.peek(1).isSymbol('.')
            ? ProgramKind.valueOf(tokens.nextWord())
            : null;
    tokens.accept("TABLE");
    String first = tokens.accept('*') ? null : tokens.objectName();
    boolean qualified = tokens.accept('.');
    String table = !qualified ? first : tokens.accept('*') ? null : tokens.anyObjectName();
    tokens.require(first != null || table == null);
    Dcl.Change change = grantees(revokes, ifExists);
    if (!revokes && tokens.accept("WITH", "GRANT")) {
      tokens.expect("OPTION");
      items.add(new Dcl.Item("GRANT OPTION", List.of()));
    }
    tokens.refuse("GRANT ... AS", "AS");
    return new Dcl.ChangePrivileges(
        change,
        List.copyOf(items),
        qualified ? Objects.requireNonNullElse(first, "*") : null,
        table,
        routine);
  }

  /** Only what follows the list tells privileges from roles. */
  private boolean atPrivileges() {
    Lexer ahead = tokens.peek(0);
    while (!ahead.is("ON")
        && !ahead.is("TO")
        && !ahead.is("FROM")
        && ahead.kind() != TokenKind.END) {
      ahead.advance();
    }
    return ahead.is("ON") || tokens.at("ALL");
  }

  private Dcl.Item item() {
    StringJoiner name = new StringJoiner(" ");
    do {
      tokens.require(tokens.kind() == TokenKind.WORD);
      name.add(tokens.nextWord());
    } while (tokens.kind() == TokenKind.WORD && !tokens.atAny("ON", "FROM"));
    String written = name.toString();
    tokens.require(
        !tokens.at('(') || List.of("SELECT", "INSERT", "UPDATE", "REFERENCES").contains(written));
    return new Dcl.Item(written.equals("ALL PRIVILEGES") ? "ALL" : written, tokens.optionalNames());
  }

  private Dcl.Change grantees(boolean revokes, boolean ifExists) {
    tokens.expect(revokes ? "FROM" : "TO");
    List<Ddl.Account> users = accounts();
    boolean ignores = revokes && tokens.accept("IGNORE", "UNKNOWN");
    tokens.require(!ignores || tokens.accept("USER"));
    return new Dcl.Change(revokes, ifExists, ignores, users);
  }
}
