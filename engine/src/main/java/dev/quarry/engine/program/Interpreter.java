package dev.quarry.engine.program;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.program.Routine;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Diagnostics;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Show;
import dev.quarry.parser.ast.Step;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks the steps of one program. Each gives {@link #NEXT}, or the jump that it has started. */
public final class Interpreter {
  private static final int NEXT = -1;
  private static final int RETURN = -2;

  /** A statement has failed, and its handler has let the program go on after it. */
  private static final int SKIPPED = -3;

  private final ProgramCode code;
  private final Frame frame;
  private final ProgramSession session;
  private final EvaluationContext context;
  private final @Nullable ProgramCursor[] cursors;
  private @Nullable Handlers handlers;

  /** A function whose RETURN has failed, and been handled, gives NULL. */
  private boolean triedToReturn;

  /** That of the last expression. */
  private Constant value = Constant.NULL;

  public Interpreter(
      ProgramCode code, Frame frame, ProgramSession session, EvaluationContext context) {
    this.code = code;
    this.frame = frame;
    this.session = session;
    this.context = context;
    cursors = new ProgramCursor[code.body().cursorCount()];
  }

  /** Runs the whole program, and returns its value if it is a function. */
  public Constant run() {
    triedToReturn = false;
    if (run(code.body().root()) != RETURN && code.program().kind() == ProgramKind.FUNCTION) {
      if (triedToReturn) {
        return Constant.NULL;
      }
      throw new SqlException(ErrorCode.ENDED_WITHOUT_RETURN, code.program().name());
    }
    return value;
  }

  private static int jump(int label, boolean repeats) {
    return 2 * label + (repeats ? 1 : 0);
  }

  private int run(Step step) {
    int outcome;
    if (step instanceof Step.Block block) {
      outcome = block(block);
    } else if (step instanceof Step.If choice) {
      outcome = choose(choice);
    } else if (step instanceof Step.Switch choice) {
      outcome = attempt(choice, choice.choice());
      outcome =
          outcome == NEXT
              ? branch(choice, number(), choice.branches(), choice.otherwise())
              : outcome;
    } else if (step instanceof Step.Loop loop) {
      outcome = loop(loop);
    } else if (step instanceof Step.Jump jump) {
      outcome = jump(jump.label(), jump.repeats());
    } else {
      outcome = attempt(step, null);
      outcome = outcome == NEXT && step instanceof Step.Return ? RETURN : outcome;
    }
    return outcome == SKIPPED ? NEXT : outcome;
  }

  private int runAll(List<Step> steps) {
    int outcome = NEXT;
    for (int i = 0; i < steps.size() && outcome == NEXT; i++) {
      outcome = run(steps.get(i));
    }
    return outcome;
  }

  private int block(Step.Block block) {
    Handlers outer = handlers;
    try {
      int outcome = runAll(block.declarations());
      if (outcome == NEXT) {
        handlers = block.handlers().isEmpty() ? outer : new Handlers(block, outer);
        outcome = runAll(block.steps());
      }
      return block.label() >= 0 && outcome == jump(block.label(), false) ? NEXT : outcome;
    } finally {
      handlers = outer;
      for (int i = 0; i < block.cursors().size(); i++) {
        close(block.cursors().get(i));
      }
    }
  }

  private int choose(Step.If choice) {
    int position = 0;
    for (; position < choice.conditions().size(); position++) {
      int outcome = attempt(choice, choice.conditions().get(position));
      if (outcome != NEXT) {
        return outcome;
      } else if (number() != 0) {
        break;
      }
    }
    return branch(choice, position, choice.branches(), choice.otherwise());
  }

  private int branch(Step choice, int position, List<Step> branches, @Nullable Step otherwise) {
    Step chosen = position < branches.size() ? branches.get(position) : otherwise;
    return chosen != null ? run(chosen) : attempt(choice, null);
  }

  private int loop(Step.Loop loop) {
    while (true) {
      context.checkCancelled();
      int outcome = loop.whileTrue() == null ? NEXT : attempt(loop, loop.whileTrue());
      if (outcome != NEXT || (loop.whileTrue() != null && number() == 0)) {
        return outcome;
      }
      outcome = run(loop.body());
      if (outcome == NEXT && loop.until() != null) {
        outcome = attempt(loop, loop.until());
        if (outcome == NEXT && number() != 0) {
          return NEXT;
        }
      }
      if (outcome != NEXT && outcome != jump(loop.label(), true)) {
        return outcome == jump(loop.label(), false) ? NEXT : outcome;
      }
    }
  }

  private int number() {
    return ((Long) requireNonNull(value.value())).intValue();
  }

  /**
   * Runs one statement, or one test of a step, and then the handler of any condition that it
   * raises.
   */
  private int attempt(Step step, @Nullable Expr test) {
    context.checkCancelled();
    session.begin();
    try {
      if (test != null) {
        value = session.evaluate(test, false);
      } else {
        perform(step);
      }
    } catch (RuntimeException | Error failure) {
      if (step instanceof Step.Assign assign && !frame.isColumn(assign.slot())) {
        frame.setNull(assign.slot());
      }
      return handle(session.fail(failure));
    }
    return context.warningCount() == 0 || onlyListsConditions(step) || step instanceof Step.Return
        ? NEXT
        : handleWarnings();
  }

  private static boolean onlyListsConditions(Step step) {
    return step instanceof Step.Sql sql
        && (sql.statement() instanceof Diagnostics.Get || sql.statement() instanceof Show.Warnings);
  }

  private void perform(Step step) {
    if (step instanceof Step.Sql sql) {
      session.run(sql.statement());
    } else if (step instanceof Step.Assign assign) {
      if (assign.value() == null) {
        frame.setNull(assign.slot());
      } else {
        frame.assign(
            assign.slot(), session.evaluate(frame.storedIn(assign.slot(), assign.value()), true));
      }
    } else if (step instanceof Step.Return result) {
      triedToReturn = true;
      Routine function = (Routine) code.program();
      value =
          session.evaluate(
              new Expr.Stored(result.value(), function.name(), requireNonNull(function.returns())),
              true);
    } else if (step instanceof Step.Open open) {
      if (cursors[open.cursor()] != null) {
        throw new SqlException(ErrorCode.CURSOR_ALREADY_OPEN);
      }
      cursors[open.cursor()] = session.open(open.query());
    } else if (step instanceof Step.Fetch fetch) {
      opened(fetch.cursor()).fetchInto(fetch.slots(), frame);
    } else if (step instanceof Step.Close close) {
      opened(close.cursor());
      close(close.cursor());
    } else {
      throw new SqlException(ErrorCode.CASE_NOT_FOUND);
    }
  }

  private ProgramCursor opened(int cursor) {
    ProgramCursor open = cursors[cursor];
    if (open == null) {
      throw new SqlException(ErrorCode.CURSOR_NOT_OPEN);
    }
    return open;
  }

  private void close(int cursor) {
    ProgramCursor open = cursors[cursor];
    cursors[cursor] = null;
    if (open != null) {
      open.close();
    }
  }

  /** No handler outlasts KILL, or a deadlock that has yet to undo the calling statement. */
  private int handle(RuntimeException failure) {
    if (handlers != null && failure instanceof SqlException error && !context.isCancelled()) {
      Warning condition = Warning.of(Warning.Level.ERROR, error);
      Handlers.Found found = handlers.find(condition);
      if (found != null) {
        int outcome = call(found, condition);
        return outcome == NEXT ? SKIPPED : outcome;
      }
    }
    throw failure;
  }

  /** Of several warnings, the last that has a handler counts. */
  private int handleWarnings() {
    List<Warning> raised = context.warnings();
    for (int i = raised.size() - 1; i >= 0 && handlers != null; i--) {
      Handlers.Found found =
          raised.get(i).level() == Warning.Level.ERROR ? null : handlers.find(raised.get(i));
      if (found != null) {
        return call(found, raised.get(i));
      }
    }
    return NEXT;
  }

  private int call(Handlers.Found found, Warning condition) {
    Handlers interrupted = handlers;
    Frame.Handling outer = frame.handling;
    Constant tested = value;
    Frame.Handling handling = new Frame.Handling(condition, context.warnings(), session.rowCount());
    handlers = found.scope().outer();
    frame.handling = handling;
    try {
      int outcome = run(found.handler().body());
      if (outcome != NEXT) {
        return outcome;
      }
      context.dismiss(handling.listed());
      value = tested;
      return found.handler().exits() ? jump(found.scope().block().label(), false) : NEXT;
    } finally {
      handlers = interrupted;
      frame.handling = outer;
    }
  }
}
