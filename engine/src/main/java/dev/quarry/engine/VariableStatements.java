package dev.quarry.engine;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.engine.variables.GlobalVariables;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Control;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one SET or RESET PERSIST. All values are computed and checked before any takes
 * effect.
 */
final class VariableStatements {
  private static final Need TO_SET_GLOBALS =
      Need.onServer(Privilege.SUPER, Privilege.SYSTEM_VARIABLES_ADMIN);

  private static final Need TO_RAISE_QUOTAS =
      Need.onServer(
          Privilege.SUPER, Privilege.SYSTEM_VARIABLES_ADMIN, Privilege.SESSION_VARIABLES_ADMIN);

  private final SessionState session;
  private final GlobalVariables globals;
  private final List<Runnable> effects = new ArrayList<>();
  private Variables own;

  VariableStatements(SessionState session) {
    this.session = session;
    globals = session.engine.globals();
    own = session.variables();
  }

  void set(List<Control.Setting> settings, Function<Expr, Constant> evaluate) {
    for (Control.Setting setting : settings) {
      if (setting instanceof Control.UserSetting user) {
        Constant value = evaluate.apply(user.value());
        effects.add(() -> session.setUserVariable(user.name(), value));
      } else if (setting instanceof Control.NamesSetting names) {
        own = own.withNames(Variables.names(names.characterSet(), names.collation()));
      } else if (setting instanceof Control.CharacterSetSetting client) {
        own =
            own.withNames(Variables.names(client.characterSet(), null))
                .with(
                    SystemVariable.COLLATION_CONNECTION,
                    own.get(SystemVariable.COLLATION_DATABASE));
      } else if (setting instanceof Control.SystemSetting system) {
        SystemVariable variable = SystemVariable.named(system.name());
        Variables defaults = system.scope().isGlobal() ? Variables.DEFAULTS : globals.current();
        Object value =
            system.value() == null
                ? variable.reset(defaults)
                : variable.accept(evaluate.apply(system.value()));
        if (system.scope().isGlobal()) {
          setGlobal(variable, value, system.scope());
        } else {
          setOwn(variable, value, system.scope());
        }
      }
    }
    if (own.isOn(SystemVariable.AUTOCOMMIT) && !session.transactions.isAutocommit()) {
      if (session.transactions.isOpen()) {
        session.requireBlocking();
      }
      session.transactions.commitAndWait();
    }
    session.setVariables(own);
    effects.forEach(Runnable::run);
  }

  private void setGlobal(SystemVariable variable, @Nullable Object value, VariableScope scope) {
    session.requireBlocking();
    if (variable.isOfSession()) {
      throw new SqlException(ErrorCode.SESSION_VARIABLE, variable.sqlName());
    }
    session.identity.require(TO_SET_GLOBALS);
    session.engine.checkSupported(variable, value);
    if (scope != VariableScope.GLOBAL) {
      effects.add(() -> globals.persist(variable, value));
    }
    if (scope != VariableScope.PERSIST_ONLY) {
      effects.add(() -> globals.change(variables -> variables.with(variable, value)));
      if (variable == SystemVariable.EVENT_SCHEDULER) {
        effects.add(session.engine.events::wake);
      }
    }
    if (scope == VariableScope.PERSIST) {
      effects.add(() -> globals.announce(variable));
    }
  }

  private void setOwn(SystemVariable variable, @Nullable Object value, VariableScope scope) {
    session.engine.checkSupported(variable, value);
    if (variable.isGlobal()) {
      throw new SqlException(ErrorCode.GLOBAL_VARIABLE, variable.sqlName());
    } else if (variable == SystemVariable.MAX_ALLOWED_PACKET) {
      throw new SqlException(ErrorCode.SESSION_VALUE_READ_ONLY, variable.sqlName());
    } else if (variable.isLastInsertId()) {
      effects.add(() -> session.lastInsertId = (Long) requireNonNull(value));
    } else if (scope == VariableScope.UNSTATED
        && variable == SystemVariable.TRANSACTION_ISOLATION) {
      // Written as @@name, these two mean what SET TRANSACTION does.
      session.transactions.configureNext((String) value, null);
    } else if (scope == VariableScope.UNSTATED
        && variable == SystemVariable.TRANSACTION_READ_ONLY) {
      session.transactions.configureNext(null, Objects.equals(value, 1L));
    } else {
      own = own.with(variable, value);
      if (variable.isQuota() && own.quota(variable) > globals.current().quota(variable)) {
        session.identity.require(TO_RAISE_QUOTAS);
      }
    }
  }

  void setTransaction(Control.SetTransaction set) {
    String level =
        set.isolation() == null
            ? null
            : (String) SystemVariable.TRANSACTION_ISOLATION.accept(Constant.of(set.isolation()));
    Boolean readOnly = set.readOnly();
    if (set.scope() == VariableScope.UNSTATED) {
      session.engine.checkSupported(SystemVariable.TRANSACTION_ISOLATION, level);
      session.transactions.configureNext(level, readOnly);
      return;
    }
    Map<SystemVariable, Object> values = new HashMap<>();
    if (level != null) {
      values.put(SystemVariable.TRANSACTION_ISOLATION, level);
    }
    if (readOnly != null) {
      values.put(SystemVariable.TRANSACTION_READ_ONLY, readOnly ? 1L : 0L);
    }
    if (set.scope().isGlobal()) {
      values.forEach((variable, value) -> setGlobal(variable, value, set.scope()));
    } else {
      values.forEach((variable, value) -> setOwn(variable, value, set.scope()));
    }
    session.setVariables(own);
    effects.forEach(Runnable::run);
  }

  void resetPersisted(Control.ResetPersist reset) {
    session.requireBlocking();
    session.identity.require(TO_SET_GLOBALS);
    Set<String> saved = globals.persisted().keySet();
    String name = reset.name();
    if (name == null || saved.contains(name)) {
      (name == null ? saved : Set.of(name))
          .forEach(each -> globals.persist(SystemVariable.named(each), null));
    } else if (reset.ifExists()) {
      session.context.report(Warning.Level.WARNING, ErrorCode.NOT_PERSISTED, name);
    } else {
      throw new SqlException(ErrorCode.NOT_PERSISTED, name);
    }
  }
}
