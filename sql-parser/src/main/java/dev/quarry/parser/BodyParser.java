package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.ast.Step;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.Lists;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parses the parameters and the body of one stored program, and resolves the names that it
 * declares.
 */
final class BodyParser {
  private static final int NO_LABEL = -1;

  final ProgramScope scope;
  private final Parser parser;
  private final Tokens tokens;
  private final Set<Body.Effect> effects = EnumSet.noneOf(Body.Effect.class);
  private Map<String, Label> labels = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> settings = new LinkedHashSet<>();
  private int labelCount;
  private int cursorCount;
  private boolean hasReturn;

  private record Label(int number, boolean ofLoop) {}

  BodyParser(Parser parser, ProgramKind kind, @Nullable TriggerTime time) {
    this.parser = parser;
    tokens = parser.tokens;
    scope = new ProgramScope(kind, time);
  }

  void parameters() {
    tokens.arguments(
        () -> {
          boolean hasMode =
              scope.kind == ProgramKind.PROCEDURE && tokens.atAny("IN", "OUT", "INOUT");
          Body.Role role = hasMode ? Body.Role.valueOf(tokens.nextWord()) : Body.Role.IN;
          String name = Tokens.checkedName(tokens.name());
          return scope.declare(name, role, type(name));
        });
  }

  DataType type(String owner) {
    DataType type = new TypeParser(tokens).columnType(owner);
    if (!tokens.accept("COLLATE")) {
      return type;
    }
    if (type.characterSet() == null) {
      throw SqlException.notSupported(
          "COLLATE with no CHARACTER SET in SP parameters, RETURNS, DECLARE");
    }
    return type.withCollation(tokens.lowerCaseName());
  }

  Body body() {
    List<Step> root = new ArrayList<>();
    parser.program = scope;
    String text = tokens.textOf(() -> root.add(step()));
    parser.program = null;
    Body body =
        new Body(
            root.get(0),
            List.copyOf(scope.variables),
            scope.readFields,
            scope.assignedFields,
            cursorCount,
            effects,
            settings,
            text);
    if (scope.kind.runsInStatement()) {
      body.checkAllowedIn(scope.kind);
    }
    return body;
  }

  boolean hasReturn() {
    return hasReturn;
  }

  int newCursor() {
    return cursorCount++;
  }

  /** A handler cannot jump to the labels around it. */
  Step handlerBody() {
    Map<String, Label> outer = labels;
    labels = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Step body = step();
    labels = outer;
    return body;
  }

  private Step step() {
    int outside = parser.nesting.enter();
    Step step = tokens.atName() && tokens.peek(1).isSymbol(':') ? labelled() : unlabelled();
    parser.nesting.leave(outside);
    return step;
  }

  private Step labelled() {
    String name = tokens.name();
    tokens.expect(':');
    tokens.require(tokens.atAny("BEGIN", "LOOP", "WHILE", "REPEAT"));
    Label label = new Label(labelCount++, !tokens.at("BEGIN"));
    if (labels.put(name, label) != null) {
      throw new SqlException(ErrorCode.LABEL_REDEFINED, name);
    }
    Step step = label.ofLoop ? loop(label.number) : block(label.number);
    labels.remove(name);
    String closing = tokens.atName() ? tokens.name() : name;
    if (!closing.equalsIgnoreCase(name)) {
      throw new SqlException(ErrorCode.END_LABEL_MISMATCH, closing);
    }
    return step;
  }

  private Step unlabelled() {
    return switch (tokens.word()) {
      case "BEGIN" -> block(labelCount++);
      case "LOOP", "WHILE", "REPEAT" -> loop(labelCount++);
      case "IF" -> ifStatement();
      case "CASE" -> caseStatement();
      case "LEAVE", "ITERATE" -> jump();
      case "RETURN" -> returnStatement();
      case "OPEN", "FETCH", "CLOSE" -> cursorStatement();
      default -> sql();
    };
  }

  /** Statements up to one of these words, each with its semicolon. */
  private List<Step> stepsUntil(String... ends) {
    List<Step> steps = new ArrayList<>();
    while (!tokens.atAny(ends)) {
      steps.add(step());
      tokens.expect(';');
    }
    return List.copyOf(steps);
  }

  private Step branch(String... ends) {
    tokens.require(!tokens.atAny(ends));
    return sequence(stepsUntil(ends));
  }

  private static Step sequence(List<Step> steps) {
    return steps.size() == 1
        ? steps.get(0)
        : new Step.Block(NO_LABEL, List.of(), List.of(), List.of(), steps);
  }

  private Step block(int label) {
    tokens.expect("BEGIN");
    DeclarationParser declared = new DeclarationParser(parser, this, scope.enterBlock());
    while (tokens.accept("DECLARE")) {
      declared.declaration();
      tokens.expect(';');
    }
    List<Step> steps = stepsUntil("END");
    tokens.expect("END");
    scope.leaveBlock();
    return new Step.Block(label, declared.firstValues, declared.cursors, declared.handlers, steps);
  }

  private Step loop(int label) {
    String word = tokens.nextWord();
    Expr whileTrue = word.equals("WHILE") ? conditionBefore("DO") : null;
    Step body = branch("UNTIL", "END");
    Expr until = null;
    if (word.equals("REPEAT")) {
      tokens.expect("UNTIL");
      until = conditionBefore();
    }
    tokens.expect("END", word);
    return new Step.Loop(label, whileTrue, body, until);
  }

  private Expr conditionBefore(String... words) {
    Expr condition = parser.expressions.expression();
    tokens.expect(words);
    return new Expr.Operation("istrue", condition);
  }

  private Step ifStatement() {
    List<Expr> conditions = new ArrayList<>();
    List<Step> branches = new ArrayList<>();
    do {
      tokens.advance();
      conditions.add(conditionBefore("THEN"));
      branches.add(branch("ELSEIF", "ELSE", "END"));
    } while (tokens.at("ELSEIF"));
    Step otherwise = tokens.accept("ELSE") ? branch("END") : sequence(List.of());
    tokens.expect("END", "IF");
    return new Step.If(conditions, branches, otherwise);
  }

  private Step caseStatement() {
    tokens.expect("CASE");
    Expr operand = tokens.at("WHEN") ? null : parser.expressions.expression();
    List<Expr> tests = new ArrayList<>();
    List<Step> branches = new ArrayList<>();
    do {
      tokens.expect("WHEN");
      tests.add(operand == null ? conditionBefore() : parser.expressions.expression());
      tokens.expect("THEN");
      branches.add(branch("WHEN", "ELSE", "END"));
    } while (tokens.at("WHEN"));
    Step otherwise = tokens.accept("ELSE") ? branch("END") : null;
    tokens.expect("END", "CASE");
    if (operand == null) {
      return new Step.If(tests, branches, otherwise);
    }
    List<Expr> positions = IntStream.range(0, tests.size()).mapToObj(BodyParser::integer).toList();
    return new Step.Switch(
        new Expr.Case(operand, tests, positions, integer(tests.size())), branches, otherwise);
  }

  private static Expr integer(int value) {
    return new Expr.Literal(LiteralKind.INTEGER, Integer.toString(value).getBytes(UTF_8), null, -1);
  }

  private Step jump() {
    String verb = tokens.nextWord();
    String name = tokens.name();
    Label label = labels.get(name);
    boolean repeats = verb.equals("ITERATE");
    if (label == null || (repeats && !label.ofLoop)) {
      throw new SqlException(ErrorCode.NO_MATCHING_LABEL, verb, name);
    }
    return new Step.Jump(label.number, repeats);
  }

  private Step returnStatement() {
    tokens.advance();
    Expr value = parser.expressions.expression();
    if (scope.kind != ProgramKind.FUNCTION) {
      throw new SqlException(ErrorCode.MISPLACED_RETURN);
    }
    hasReturn = true;
    return new Step.Return(value);
  }

  private Step cursorStatement() {
    String verb = tokens.nextWord();
    if (verb.equals("FETCH") && !tokens.accept("NEXT", "FROM")) {
      tokens.accept("FROM");
    }
    ProgramScope.Cursor cursor = scope.cursor(tokens.name());
    if (!verb.equals("FETCH")) {
      return verb.equals("OPEN")
          ? new Step.Open(cursor.number(), cursor.query())
          : new Step.Close(cursor.number());
    }
    tokens.expect("INTO");
    return new Step.Fetch(cursor.number(), tokens.list(() -> parser.operands.local().slot()));
  }

  /** Each entry of a SET is a statement of its own, and sees the ones before it. */
  private Step sql() {
    Statement statement = parser.innerStatement();
    if (!(statement instanceof Control.SetVariables set)) {
      return checked(statement);
    }
    for (Control.Setting setting : set.settings()) {
      if (setting instanceof Control.SystemSetting system) {
        settings.add(system.name());
      }
    }
    return sequence(
        Lists.map(
            set.settings(),
            setting ->
                setting instanceof Control.LocalSetting local
                    ? new Step.Assign(local.slot(), local.value())
                    : checked(new Control.SetVariables(List.of(setting)))));
  }

  private Step checked(Statement statement) {
    ProgramRules.checkAllowed(statement);
    Body.Effect effect = ProgramRules.effectOf(statement);
    if (effect != null) {
      effects.add(effect);
    }
    return new Step.Sql(statement);
  }
}
