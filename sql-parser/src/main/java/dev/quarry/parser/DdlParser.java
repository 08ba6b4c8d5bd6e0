package dev.quarry.parser;

import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses the statements that define schema objects, or work on a table as a whole. */
final class DdlParser {
  private static final Set<String> REFUSED_OBJECTS =
      Set.of(
          """
          LOGFILE PREPARE RESOURCE SERVER
          TABLESPACE INSTANCE UNDO
          """
              .split("\\s+"));

  private final Parser parser;
  private final Tokens tokens;
  private final List<Alteration> clauses = new ArrayList<>();
  private final TableParser definitions;

  DdlParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
    definitions = new TableParser(parser, clauses);
  }

  Ddl statement() {
    String verb = tokens.nextWord();
    if (verb.equals("TRUNCATE")) {
      tokens.accept("TABLE");
      return new Ddl.TruncateTable(tokens.tableName());
    }
    if (verb.equals("ANALYZE") || verb.equals("CHECK") || verb.equals("OPTIMIZE")) {
      return maintain(Ddl.Operation.valueOf(verb));
    }
    if (REFUSED_OBJECTS.contains(tokens.word())) {
      throw SqlException.notSupported(verb + " " + tokens.word());
    }
    if (ProgramParser.atKind(tokens) && !verb.equals("RENAME")) {
      return new ProgramParser(parser, null).statement(verb);
    }
    return switch (verb) {
      case "CREATE" -> create();
      case "ALTER" -> alter();
      case "RENAME" -> rename();
      default -> drop();
    };
  }

  private Ddl maintain(Ddl.Operation operation) {
    tokens.acceptAny("NO_WRITE_TO_BINLOG", "LOCAL");
    tokens.require(tokens.acceptAny("TABLE", "TABLES"));
    List<TableName> names = tokens.list(tokens::tableName);
    tokens.refuse("ANALYZE TABLE ... HISTOGRAM", "UPDATE", "DROP");
    while (operation == Ddl.Operation.CHECK
        && tokens.atAny("QUICK", "FAST", "MEDIUM", "EXTENDED", "CHANGED", "FOR", "UPGRADE")) {
      tokens.advance(); // every check is a full one
    }
    return new Ddl.Maintain(operation, names, null);
  }

  private Ddl create() {
    if (tokens.acceptAny("DATABASE", "SCHEMA")) {
      boolean ifNotExists = tokens.acceptIfNotExists();
      String name = tokens.objectName();
      Ddl.TableOptions options = definitions.options(false);
      return new Ddl.CreateDatabase(name, ifNotExists, options.characterSet(), options.collation());
    }
    boolean temporary = tokens.accept("TEMPORARY", "TABLE");
    if (temporary || tokens.accept("TABLE")) {
      boolean ifNotExists = tokens.acceptIfNotExists();
      return definitions.createTable(tokens.tableName(), temporary, ifNotExists);
    }
    return tokens.atAny("UNIQUE", "FULLTEXT", "SPATIAL", "INDEX")
        ? createIndex()
        : new ViewParser(parser)
            .view(
                tokens.accept("OR", "REPLACE")
                    ? Ddl.ViewMode.CREATE_OR_REPLACE
                    : Ddl.ViewMode.CREATE);
  }

  private Ddl alter() {
    if (tokens.accept("TABLE")) {
      return new AlterParser(parser).alterTable();
    }
    if (!tokens.acceptAny("DATABASE", "SCHEMA")) {
      return new ViewParser(parser).view(Ddl.ViewMode.ALTER);
    }
    String name =
        tokens.atName() && !tokens.atAny("CHARSET", "ENCRYPTION") ? tokens.objectName() : null;
    tokens.require(!tokens.atStatementEnd());
    Ddl.TableOptions options = definitions.options(false);
    return new Ddl.AlterDatabase(name, options.characterSet(), options.collation());
  }

  private Ddl rename() {
    tokens.require(tokens.acceptAny("TABLE", "TABLES"));
    List<TableName> names = new ArrayList<>();
    List<TableName> newNames =
        tokens.list(
            () -> {
              names.add(tokens.tableName());
              tokens.expect("TO");
              return tokens.tableName();
            });
    return new Ddl.RenameTable(List.copyOf(names), newNames);
  }

  private Ddl createIndex() {
    Ddl.IndexKind kind =
        tokens.accept("UNIQUE")
            ? Ddl.IndexKind.UNIQUE
            : tokens.accept("FULLTEXT")
                ? Ddl.IndexKind.FULL_TEXT
                : tokens.accept("SPATIAL") ? Ddl.IndexKind.SPATIAL : Ddl.IndexKind.PLAIN;
    tokens.expect("INDEX");
    String name = tokens.name();
    String type =
        kind == Ddl.IndexKind.FULL_TEXT || kind == Ddl.IndexKind.SPATIAL
            ? ""
            : definitions.keys.indexType();
    tokens.expect("ON");
    TableName table = tokens.tableName();
    definitions.keys.index(kind, name, type);
    return indexChange(table);
  }

  private Ddl indexChange(TableName table) {
    if (definitions.acceptAlgorithmOrLock()) {
      definitions.acceptAlgorithmOrLock();
    }
    return new Ddl.AlterTable(table, List.copyOf(clauses), true);
  }

  private Ddl drop() {
    if (tokens.acceptAny("DATABASE", "SCHEMA")) {
      boolean ifExists = tokens.accept("IF", "EXISTS");
      return new Ddl.DropDatabase(tokens.objectName(), ifExists);
    }
    if (tokens.accept("INDEX")) {
      String name = tokens.name();
      tokens.expect("ON");
      clauses.add(new Alteration.Drop(Alteration.Kind.INDEX, name));
      return indexChange(tokens.tableName());
    }
    boolean view = tokens.at("VIEW");
    boolean temporary = tokens.accept("TEMPORARY");
    tokens.require(view ? tokens.accept("VIEW") : tokens.acceptAny("TABLE", "TABLES"));
    boolean ifExists = tokens.accept("IF", "EXISTS");
    List<TableName> names = tokens.list(tokens::tableName);
    tokens.acceptAny("RESTRICT", "CASCADE"); // neither does anything in MySQL
    return view ? new Ddl.DropView(names, ifExists) : new Ddl.DropTable(names, temporary, ifExists);
  }
}
