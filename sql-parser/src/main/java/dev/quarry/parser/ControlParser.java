package dev.quarry.parser;

import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.VariableScope;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses SET, USE, KILL and the statements that begin and end transactions. */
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
      case "USE" -> new Control.Use(tokens.name());
      case "BEGIN" -> {
        tokens.accept("WORK");
        yield new Control.Begin(null, false);
      }
      case "START" -> startTransaction();
      case "COMMIT" -> endTransaction(new Control.Commit());
      case "ROLLBACK" -> {
        tokens.accept("WORK");
        yield tokens.accept("TO", "SAVEPOINT") || tokens.accept("TO")
            ? new Control.RollbackToSavepoint(tokens.name())
            : endTransaction(new Control.Rollback());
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

  private Control endTransaction(Control statement) {
    tokens.accept("WORK");
    if (tokens.accept("AND")) {
      tokens.refuse("AND CHAIN", "CHAIN");
      tokens.expect("NO", "CHAIN");
    }
    tokens.refuse("RELEASE", "RELEASE");
    tokens.accept("NO", "RELEASE");
    return statement;
  }

  private boolean readOnly() {
    tokens.expect("READ");
    boolean only = tokens.at("ONLY");
    tokens.expect(only ? "ONLY" : "WRITE");
    return only;
  }

  private Control set() {
    tokens.refuse("SET " + tokens.word(), "PASSWORD", "ROLE", "DEFAULT", "RESOURCE");
    scope = parser.operands.scope();
    if (!tokens.accept("TRANSACTION")) {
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
      return new Control.UserSetting(name, parser.expressions.expression());
    }
    if (tokens.at("@@")) {
      Expr.SystemVariable variable = parser.operands.systemVariable();
      return new Control.SystemSetting(variable.scope(), variable.name(), systemValue());
    }
    if (tokens.accept("NAMES") || TypeParser.acceptCharacterSet(tokens)) {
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
        scope == VariableScope.GLOBAL ? scope : VariableScope.SESSION, name, systemValue());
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
}
