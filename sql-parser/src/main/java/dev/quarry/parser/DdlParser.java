package dev.quarry.parser;

import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Set;

/** Parses CREATE, DROP, TRUNCATE and ANALYZE. */
final class DdlParser {
  private static final Set<String> REFUSED_OBJECTS =
      Set.of(
          """
          DEFINER EVENT FULLTEXT FUNCTION LOGFILE PREPARE PROCEDURE RESOURCE ROLE SERVER SPATIAL
          TABLESPACE TEMPORARY TRIGGER UNDO USER
          """
              .split("\\s+"));

  private final Parser parser;
  private final Tokens tokens;

  DdlParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  Ddl statement() {
    String verb = tokens.nextWord();
    if (verb.equals("TRUNCATE")) {
      tokens.accept("TABLE");
      return new Ddl.TruncateTable(tokens.tableName());
    }
    if (verb.equals("ANALYZE")) {
      tokens.acceptAny("NO_WRITE_TO_BINLOG", "LOCAL");
      tokens.require(tokens.acceptAny("TABLE", "TABLES"));
      List<TableName> names = tokens.list(tokens::tableName);
      tokens.refuse("ANALYZE TABLE ... HISTOGRAM", "UPDATE", "DROP");
      return new Ddl.AnalyzeTable(names);
    }
    if (REFUSED_OBJECTS.contains(tokens.word())) {
      throw SqlException.notSupported(verb + " " + tokens.word());
    }
    return verb.equals("CREATE") ? create() : drop();
  }

  private Ddl create() {
    if (tokens.acceptAny("DATABASE", "SCHEMA")) {
      boolean ifNotExists = ifNotExists();
      String name = tokens.name();
      Ddl.TableOptions options = new TableParser(parser).options(false);
      return new Ddl.CreateDatabase(name, ifNotExists, options.characterSet(), options.collation());
    }
    if (tokens.accept("TABLE")) {
      boolean ifNotExists = ifNotExists();
      return new TableParser(parser).createTable(tokens.tableName(), ifNotExists);
    }
    return tokens.atAny("UNIQUE", "INDEX") ? createIndex() : createView();
  }

  private Ddl createIndex() {
    Ddl.IndexKind kind = tokens.accept("UNIQUE") ? Ddl.IndexKind.UNIQUE : Ddl.IndexKind.PLAIN;
    tokens.expect("INDEX");
    String name = tokens.name();
    TableParser definitions = new TableParser(parser);
    definitions.skipIndexOptions();
    tokens.expect("ON");
    TableName table = tokens.tableName();
    Ddl.IndexDefinition index = definitions.index(kind, name);
    skipAlgorithmAndLock();
    return new Ddl.CreateIndex(table, index);
  }

  private Ddl createView() {
    boolean orReplace = tokens.accept("OR", "REPLACE");
    skipAlgorithmAndLock();
    tokens.refuse("DEFINER and SQL SECURITY", "DEFINER", "SQL");
    tokens.expect("VIEW");
    TableName name = tokens.tableName();
    List<String> columns = tokens.optionalNames();
    tokens.expect("AS");
    int start = tokens.position();
    Query query = parser.queries.query();
    tokens.refuse("WITH CHECK OPTION", "WITH");
    if (parser.operands.markerCount() > 0) {
      throw new SqlException(ErrorCode.VIEW_SELECT_VARIABLE);
    }
    return new Ddl.CreateView(name, orReplace, columns, query, tokens.textFrom(start));
  }

  private Ddl drop() {
    if (tokens.acceptAny("DATABASE", "SCHEMA")) {
      boolean ifExists = tokens.accept("IF", "EXISTS");
      return new Ddl.DropDatabase(tokens.name(), ifExists);
    }
    if (tokens.accept("INDEX")) {
      String name = tokens.name();
      tokens.expect("ON");
      TableName table = tokens.tableName();
      skipAlgorithmAndLock();
      return new Ddl.DropIndex(table, name);
    }
    boolean view = tokens.at("VIEW");
    tokens.require(tokens.acceptAny("VIEW", "TABLE", "TABLES"));
    boolean ifExists = tokens.accept("IF", "EXISTS");
    List<TableName> names = tokens.list(tokens::tableName);
    tokens.acceptAny("RESTRICT", "CASCADE"); // neither does anything in MySQL
    return view ? new Ddl.DropView(names, ifExists) : new Ddl.DropTable(names, ifExists);
  }

  private boolean ifNotExists() {
    if (!tokens.accept("IF")) {
      return false;
    }
    tokens.expect("NOT", "EXISTS");
    return true;
  }

  private void skipAlgorithmAndLock() {
    while (tokens.acceptAny("ALGORITHM", "LOCK")) {
      tokens.accept('=');
      tokens.anyName();
    }
  }
}
