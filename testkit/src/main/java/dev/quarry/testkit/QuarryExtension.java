package dev.quarry.testkit;

import dev.quarry.jdbc.QuarryDataSource;
import java.lang.reflect.Constructor;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each JUnit test a database of its own: a copy of a template that is migrated once.
 *
 * <pre>
 * &#64;RegisterExtension
 * static final QuarryExtension quarry =
 *     new QuarryExtension(source -&gt; Flyway.configure().dataSource(source).load().migrate());
 *
 * &#64;Test
 * void findsNoOrders(Connection connection) { ... }
 * </pre>
 *
 * <p>It supplies parameters of the types {@link Connection}, {@link DataSource} and {@link
 * TestDatabase}, also to tests that run in parallel. Outside a test, as in a {@code BeforeAll}
 * method, they lead to the template.
 */
public final class QuarryExtension
    implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, ParameterResolver {
  /** Brings an empty database to the state that every test starts from. */
  public interface Migration {
    /**
     * Creates tables and rows.
     *
     * @param template the database to fill
     * @throws Exception to fail the tests
     */
    void apply(DataSource template) throws Exception;
  }

  private final ExtensionContext.Namespace namespace = ExtensionContext.Namespace.create(this);
  private final Migration migration;
  private final QuarryDataSource current = new QuarryDataSource();
  private @Nullable TestDatabase template;

  /** One that JUnit has not told of a class is an instance's field, and lasts for one test. */
  private volatile boolean outlivesTests;

  /** Starts each test without tables, unless the template is given some. */
  public QuarryExtension() {
    this(empty -> {});
  }

  /**
   * Starts each test from a migrated schema. Keep the extension in a static field.
   *
   * @param migration run once, at first use
   */
  public QuarryExtension(Migration migration) {
    this.migration = migration;
  }

  /**
   * Gives a source for a framework that keeps one for all tests. Each new connection goes to the
   * running test's database, or between tests to the template. So it must have no pool around it,
   * and its tests must run one at a time.
   *
   * @return the same source each time
   */
  public DataSource dataSource() {
    template();
    return current;
  }

  private synchronized TestDatabase template() {
    if (template == null) {
      try {
        template = migrated();
      } catch (Exception e) {
        throw new IllegalStateException("The template database could not be migrated", e);
      }
      current.setUrl(template.url());
    }
    return template;
  }

  private TestDatabase migrated() throws Exception {
    TestDatabase database = TestDatabase.create();
    try {
      migration.apply(database.dataSource());
      return database;
    } catch (Exception e) {
      database.close();
      throw e;
    }
  }

  private synchronized void discardTemplate() throws SQLException {
    if (template != null) {
      template.close();
      template = null;
    }
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    outlivesTests = true;
    context.getRoot().getStore(namespace).put(this, (AutoCloseable) this::discardTemplate);
  }

  @Override
  public void beforeEach(ExtensionContext context) throws SQLException {
    TestDatabase own = template().copy();
    context.getStore(namespace).put(TestDatabase.class, own);
    current.setUrl(own.url());
  }

  @Override
  public void afterEach(ExtensionContext context) throws SQLException {
    TestDatabase own = context.getStore(namespace).remove(TestDatabase.class, TestDatabase.class);
    if (own != null) {
      current.setUrl(template().url());
      own.close();
    }
    if (!outlivesTests) {
      discardTemplate();
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == Connection.class || type == DataSource.class || type == TestDatabase.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    TestDatabase own = context.getStore(namespace).get(TestDatabase.class, TestDatabase.class);
    TestDatabase database = own != null ? own : template();
    Class<?> type = parameter.getParameter().getType();
    if (own == null
        && type != DataSource.class
        && parameter.getDeclaringExecutable() instanceof Constructor) {
      throw new ParameterResolutionException(
          "A constructor runs before the test has its database, so tests would write to the template."
              + " Take a DataSource here, or the "
              + type.getSimpleName()
              + " in a test or a BeforeEach method");
    }
    try {
      if (type == DataSource.class) {
        // A constructor's source is kept for tests that have not begun.
        return own != null ? own.dataSource() : current;
      }
      return type == Connection.class ? database.dataSource().getConnection() : database;
    } catch (SQLException e) {
      throw new ParameterResolutionException("The test's database is closed", e);
    }
  }
}
