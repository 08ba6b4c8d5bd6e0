package dev.quarry.parser;

import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.PartitionClause;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the clauses of one ALTER TABLE. */
final class AlterParser {
  private final Parser parser;
  private final Tokens tokens;
  private final List<Alteration> clauses = new ArrayList<>();
  private final TableParser definitions;

  AlterParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
    definitions = new TableParser(parser, clauses);
  }

  Ddl alterTable() {
    TableName name = tokens.tableName();
    PartitionParser partitions = new PartitionParser(parser);
    Ddl maintenance = partitions.maintenance(name);
    if (maintenance != null) {
      return maintenance;
    }
    while (!tokens.atStatementEnd() && !tokens.atAny("PARTITION", "REMOVE")) {
      if (partitions.atChange()) {
        tokens.require(clauses.stream().allMatch(Alteration.Algorithm.class::isInstance));
        clauses.add(new Alteration.Partitions(partitions.change()));
        return new Ddl.AlterTable(name, List.copyOf(clauses));
      }
      clause();
      if (!tokens.accept(',')) {
        break;
      }
      tokens.require(!tokens.atStatementEnd() && !tokens.atAny("PARTITION", "REMOVE"));
    }
    if (tokens.accept("PARTITION", "BY")) {
      clauses.add(new Alteration.Partitions(partitions.by()));
    } else if (tokens.accept("REMOVE", "PARTITIONING")) {
      clauses.add(new Alteration.Partitions(new PartitionClause.Remove()));
    }
    return new Ddl.AlterTable(name, List.copyOf(clauses));
  }

  private void clause() {
    tokens.refuse("ALTER TABLE ... " + tokens.word(), "EXCHANGE", "DISCARD", "IMPORT", "REPAIR");
    if (tokens.accept("ADD")) {
      add();
    } else if (tokens.accept("DROP")) {
      clauses.add(drop());
    } else if (tokens.atAny("CHANGE", "MODIFY")) {
      boolean renames = tokens.nextWord().equals("CHANGE");
      tokens.accept("COLUMN");
      String name = tokens.name();
      Ddl.ColumnDefinition column = definitions.column(renames ? tokens.name() : name);
      clauses.add(new Alteration.ChangeColumn(name, column, position()));
    } else if (tokens.accept("ALTER")) {
      clauses.add(alter());
    } else if (tokens.accept("RENAME")) {
      clauses.add(rename());
    } else if (tokens.accept("ORDER", "BY")) {
      clauses.add(
          new Alteration.OrderBy(
              tokens.list(
                  () ->
                      new Query.Order(parser.operands.columnName(), parser.queries.descending()))));
    } else if (tokens.accept("CONVERT", "TO")) {
      tokens.require(tokens.atAny("CHARACTER", "CHARSET", "CHAR"));
      clauses.add(new Alteration.SetOptions(definitions.options(false), true));
    } else if (tokens.accept("FORCE")) {
      clauses.add(new Alteration.Force());
    } else if (!acceptPhysicalClause()) {
      int start = tokens.position();
      clauses.add(new Alteration.SetOptions(definitions.options(true), false));
      tokens.require(tokens.position() > start);
    }
  }

  /** These say how to store or change the table, and none changes what it holds. */
  private boolean acceptPhysicalClause() {
    return definitions.acceptAlgorithmOrLock()
        || tokens.accept("DISABLE", "KEYS")
        || tokens.accept("ENABLE", "KEYS")
        || tokens.accept("WITH", "VALIDATION")
        || tokens.accept("WITHOUT", "VALIDATION");
  }

  private void add() {

    boolean column = tokens.accept("COLUMN");
    if (tokens.at('(')) {
      definitions.elements();
    } else if (column || !definitions.keys.element()) {
      Ddl.ColumnDefinition definition = definitions.newColumn();
      clauses.add(new Alteration.AddColumn(definition, position()));
    }
  }

  private Alteration.@Nullable Position position() {
    if (tokens.accept("FIRST")) {
      return new Alteration.Position(null);
    }
    return tokens.accept("AFTER") ? new Alteration.Position(tokens.name()) : null;
  }

  private Alteration drop() {

    if (tokens.accept("PRIMARY", "KEY")) {
      return new Alteration.Drop(Alteration.Kind.INDEX, "PRIMARY");
    }
    if (tokens.acceptAny("KEY", "INDEX")) {
      return new Alteration.Drop(Alteration.Kind.INDEX, tokens.name());
    }
    if (tokens.accept("FOREIGN", "KEY")) {
      return new Alteration.Drop(Alteration.Kind.FOREIGN_KEY, tokens.name());
    }
    if (tokens.atAny("CHECK", "CONSTRAINT")) {
      return new Alteration.Drop(Alteration.Kind.valueOf(tokens.nextWord()), tokens.name());
    }
    tokens.accept("COLUMN");
    String name = tokens.name();
    tokens.acceptAny("RESTRICT", "CASCADE");
    return new Alteration.DropColumn(name);
  }

  private Alteration alter() {
    if (tokens.accept("INDEX")) {
      return new Alteration.ShowIndex(tokens.name(), visible());
    }
    if (tokens.atAny("CHECK", "CONSTRAINT")) {
      Alteration enforce =
          new Alteration.Enforce(
              Alteration.Kind.valueOf(tokens.nextWord()), tokens.name(), !tokens.accept("NOT"));
      tokens.expect("ENFORCED");
      return enforce;
    }
    tokens.accept("COLUMN");
    String name = tokens.name();
    if (tokens.accept("DROP", "DEFAULT")) {
      return new Alteration.SetDefault(name, null);
    }
    tokens.expect("SET");
    return tokens.accept("DEFAULT") ? setDefault(name) : new Alteration.ShowColumn(name, visible());
  }

  private Alteration setDefault(String column) {
    tokens.require(!CallParser.needsNoParentheses(tokens.word()) && !tokens.at("NOW"));
    return new Alteration.SetDefault(column, definitions.defaultValue());
  }

  private boolean visible() {
    tokens.require(tokens.atAny("VISIBLE", "INVISIBLE"));
    return tokens.nextWord().equals("VISIBLE");
  }

  private Alteration rename() {
    boolean column = tokens.at("COLUMN");
    if (!tokens.acceptAny("COLUMN", "INDEX", "KEY")) {
      tokens.acceptAny("TO", "AS", "=");
      return new Alteration.Rename(tokens.tableName());
    }
    String name = tokens.name();
    tokens.expect("TO");
    return column
        ? new Alteration.RenameColumn(name, tokens.name())
        : new Alteration.RenameIndex(name, tokens.name());
  }
}
