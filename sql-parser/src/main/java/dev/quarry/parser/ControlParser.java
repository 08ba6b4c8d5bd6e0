package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Parses SET, USE, KILL, and the statements that lock tables and that begin and end transactions.
 */
final class ControlParser {
  private final Parser parser;
  private final Tokens tokens;

  /** GLOBAL or SESSION holds for the later entries of a SET, until another is written. */
  private VariableScope scope = VariableScope.UNSTATED;

  ControlParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  Control statement() {
    return switch (tokens.nextWord()) {
      case "SET" -> set();
      case "USE" -> new Control.Use(tokens.objectName());
      case "BEGIN" -> {
        tokens.accept("WORK");
        yield new Control.Begin(null, false);
      }
      case "START" -> startTransaction();
      case "COMMIT" -> new Control.Commit(chain());
      case "ROLLBACK" -> {
        tokens.accept("WORK");
        yield tokens.accept("TO", "SAVEPOINT") || tokens.accept("TO")
            ? new Control.RollbackToSavepoint(tokens.name())
            : new Control.Rollback(chain());
      }
      case "LOCK" -> {
        expectTables("LOCK");
        yield new Control.LockTables(tokens.list(this::tableLock));
      }
      case "UNLOCK" -> {
        expectTables("UNLOCK");
        yield new Control.UnlockTables();
      }
      case "FLUSH" -> flush();
      case "BACKUP" -> backup();
      case "RESET" -> {
        tokens.refuse("RESET " + tokens.word(), "BINARY", "REPLICA");
        tokens.expect("PERSIST");
        boolean ifExists = tokens.accept("IF", "EXISTS");
        yield new Control.ResetPersist(
            !ifExists && tokens.atStatementEnd() ? null : tokens.lowerCaseName(), ifExists);
      }
      case "SAVEPOINT" -> new Control.Savepoint(tokens.name());
      case "RELEASE" -> {
        tokens.expect("SAVEPOINT");
        yield new Control.ReleaseSavepoint(tokens.name());
      }
      default -> {
        boolean queryOnly = !tokens.accept("CONNECTION") && tokens.accept("QUERY");
        yield new Control.Kill(parser.expressions.expression(), queryOnly);
      }
    };
  }

  private Control startTransaction() {
    tokens.refuse("replication", "REPLICA", "GROUP_REPLICATION");
    tokens.expect("TRANSACTION");
    Boolean readOnly = null;
    boolean snapshot = false;
    if (!tokens.atStatementEnd()) {
      do {
        if (tokens.accept("WITH")) {
          tokens.expect("CONSISTENT", "SNAPSHOT");
          snapshot = true;
        } else {
          readOnly = readOnly();
        }
      } while (tokens.accept(','));
    }
    return new Control.Begin(readOnly, snapshot);
  }

  private boolean chain() {
    tokens.accept("WORK");
    boolean chain = tokens.accept("AND", "CHAIN");
    if (!chain && tokens.accept("AND")) {
      tokens.expect("NO", "CHAIN");
    }
    tokens.refuse("RELEASE", "RELEASE");
    tokens.accept("NO", "RELEASE");
    return chain;
  }

  private void expectTables(String verb) {
    tokens.refuse(verb + " INSTANCE", "INSTANCE");
    tokens.require(tokens.acceptAny("TABLES", "TABLE"));
  }

  private Control.TableLock tableLock() {
    TableName name = tokens.tableName();
    String alias =
        tokens.accept("AS") || !tokens.atAny("READ", "WRITE") ? tokens.objectName() : null;
    boolean write = tokens.accept("WRITE");
    if (!write) {
      tokens.expect("READ");
      tokens.accept("LOCAL");
    }
    return new Control.TableLock(name, alias, write);
  }

  private Control flush() {
    tokens.acceptAny("NO_WRITE_TO_BINLOG", "LOCAL");
    tokens.require(!tokens.atStatementEnd());
    if (tokens.accept("PRIVILEGES")) {
      return new Control.FlushPrivileges();
    }
    if (!tokens.acceptAny("TABLES", "TABLE")) {
      throw SqlException.notSupported("FLUSH " + tokens.word());
    }
    List<TableName> names =
        tokens.atStatementEnd() || tokens.at("WITH") ? List.of() : tokens.list(tokens::tableName);
    tokens.refuse("FLUSH TABLES FOR EXPORT", "FOR");
    boolean withReadLock = tokens.accept("WITH");
    if (withReadLock) {
      tokens.expect("READ", "LOCK");
    }
    return new Control.FlushTables(names, withReadLock);
  }

  private boolean readOnly() {
    tokens.expect("READ");
    boolean only = tokens.at("ONLY");
    tokens.expect(only ? "ONLY" : "WRITE");
    return only;
  }

  private Control set() {
    tokens.refuse("resource groups", "RESOURCE");
    scope = parser.operands.scope();
    if (tokens.peek(1).isSymbol('=') || !tokens.accept("TRANSACTION")) {
      return new Control.SetVariables(tokens.list(this::setting));
    }
    String isolation = null;
    Boolean readOnly = null;
    do {
      if (tokens.accept("ISOLATION", "LEVEL")) {
        isolation = isolationLevel();
      } else {
        readOnly = readOnly();
      }
    } while (tokens.accept(','));
    return new Control.SetTransaction(scope, isolation, readOnly);
  }

  private String isolationLevel() {
    if (tokens.at("SERIALIZABLE")) {
      return tokens.nextWord();
    }
    if (tokens.accept("REPEATABLE", "READ")) {
      return "REPEATABLE-READ";
    }
    tokens.expect("READ");
    tokens.require(tokens.atAny("COMMITTED", "UNCOMMITTED"));
    return "READ-" + tokens.nextWord();
  }

  private Control.Setting setting() {
    if (tokens.at('@')) {
      String name = parser.operands.userVariable().name();
      expectEquals();
      return new Control.UserSetting(
          name, new Expr.Operation("as variable", parser.expressions.expression()));
    }
    Expr.Local local = assignedLocal();
    if (local != null) {
      expectEquals();
      return new Control.LocalSetting(local.slot(), parser.expressions.expression());
    }
    if (tokens.at("@@")) {
      Expr.SystemVariable variable = parser.operands.systemVariable();
      return new Control.SystemSetting(variable.scope(), variable.name(), systemValue());
    }
    if (TypeParser.acceptCharacterSet(tokens)) {
      return new Control.CharacterSetSetting(
          tokens.accept("DEFAULT") ? null : tokens.lowerCaseName());
    }
    if (tokens.accept("NAMES")) {
      String characterSet = tokens.accept("DEFAULT") ? null : tokens.lowerCaseName();
      String collation = tokens.accept("COLLATE") ? tokens.lowerCaseName() : null;
      return new Control.NamesSetting(characterSet, collation);
    }
    VariableScope written = parser.operands.scope();
    if (written != VariableScope.UNSTATED) {
      scope = written;
    }
    String name = tokens.name().toLowerCase(Locale.ROOT);
    return new Control.SystemSetting(
        scope.isGlobal() ? scope : VariableScope.SESSION, name, systemValue());
  }

  private Expr.@Nullable Local assignedLocal() {
    ProgramScope program = parser.program;
    if (program == null || !tokens.atName()) {
      return null;
    }
    if (tokens.peek(1).isSymbol('.')) {
      return program.assigned(parser.operands.columnName());
    }
    boolean assigns = tokens.peek(1).isSymbol('=') || tokens.peek(1).is(":=");
    return assigns && program.variable(new String(tokens.peekValue(), UTF_8)) != null
        ? parser.operands.local()
        : null;
  }

  private void expectEquals() {
    tokens.require(tokens.acceptAny("=", ":="));
  }

  private @Nullable Expr systemValue() {
    expectEquals();
    if (tokens.accept("DEFAULT")) {
      return null;
    }
    if (tokens.atAny("ON", "ALL", "BINARY", "ROW", "SYSTEM")) {
      return OperandParser.stringOf(tokens.nextWord());
    }
    Expr value = parser.expressions.expression();
    return value instanceof Expr.Name word && word.table() == null
        ? OperandParser.stringOf(word.column())
        : value;
  }

  private Control backup() {
    tokens.expect("TO");
    String directory = tokens.string();
    long keep = tokens.accept("KEEP") ? tokens.integer() : Long.MAX_VALUE;
    if (keep == 0) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "KEEP");
    }
    return new Control.Backup(directory, (int) Math.min(keep, Integer.MAX_VALUE));
  }
}
