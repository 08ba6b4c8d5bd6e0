package dev.quarry.engine.variables;

import com.google.common.primitives.Doubles;
import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.SettingStore;
import dev.quarry.kv.Store;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The server's values of the system variables, which new sessions start with. */
public final class GlobalVariables {
  private final Store store;
  private final SettingStore settings;
  private volatile Variables current = Variables.DEFAULTS;

  /**
   * Starts with what SET PERSIST has saved.
   *
   * @param changedElsewhere is called when SET PERSIST on another node has changed a value
   */
  public GlobalVariables(Catalog catalog, Runnable changedElsewhere) {
    store = catalog.store();
    settings = new SettingStore(catalog);
    synchronized (this) {
      settings.watch(
          (name, value) -> {
            describe(SystemVariable.named(name), value);
            changedElsewhere.run();
          });
      settings.all().forEach((name, value) -> describe(SystemVariable.named(name), value));
    }
    // While this variable had no effect, it could be saved as any text.
    if (Doubles.tryParse(current.text(SystemVariable.LONG_QUERY_TIME)) == null) {
      describe(SystemVariable.LONG_QUERY_TIME, SystemVariable.LONG_QUERY_TIME.defaultValue());
    }
  }

  public Variables current() {
    return current;
  }

  /** Sets a value unchecked, as the program that runs the engine may. */
  public void describe(SystemVariable variable, Object value) {
    change(variables -> variables.with(variable, value));
  }

  public synchronized void change(UnaryOperator<Variables> change) {
    current = change.apply(current);
    store.setSyncOnCommit(current.number(SystemVariable.INNODB_FLUSH_LOG_AT_TRX_COMMIT) == 1);
  }

  /** Null forgets the saved value. */
  public void persist(SystemVariable variable, @Nullable Object value) {
    settings.save(variable.sqlName(), value);
  }

  /** Has the other nodes of a cluster take over a saved value. */
  public void announce(SystemVariable variable) {
    settings.announce(variable.sqlName());
  }

  public Map<String, Object> persisted() {
    return settings.all();
  }
}
