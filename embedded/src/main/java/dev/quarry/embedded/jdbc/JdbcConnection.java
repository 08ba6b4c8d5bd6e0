package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.LocalConnection;
import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.embedded.client.SqlText;
import dev.quarry.engine.Session;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A connection. Its settings are the session's variables, so SQL and JDBC calls agree on them. */
final class JdbcConnection implements Connection, Unwrapping {
  static final Map<Integer, String> ISOLATION_LEVELS =
      Map.of(
          TRANSACTION_READ_UNCOMMITTED, "READ-UNCOMMITTED",
          TRANSACTION_READ_COMMITTED, "READ-COMMITTED",
          TRANSACTION_REPEATABLE_READ, "REPEATABLE-READ",
          TRANSACTION_SERIALIZABLE, "SERIALIZABLE");

  final LocalConnection local;
  final JdbcUrl url;
  private final Drivers.Shared database;
  private final AtomicInteger lastSavepoint = new AtomicInteger();
  private final Properties clientInfo = new Properties();
  private volatile int networkTimeout;

  JdbcConnection(LocalConnection local, JdbcUrl url, Drivers.Shared database) {
    this.local = local;
    this.url = url;
    this.database = database;
  }

  Variables variables() throws SQLException {
    return local.call(Session::variables);
  }

  void shutDownDatabase() {
    database.close();
  }

  private int resultSetType(int type, int concurrency) throws SQLException {
    local.checkOpen();
    if (concurrency != ResultSet.CONCUR_READ_ONLY) {
      throw SqlErrors.unsupported("updatable result sets");
    }
    return type == ResultSet.TYPE_FORWARD_ONLY ? type : ResultSet.TYPE_SCROLL_INSENSITIVE;
  }

  @Override
  public Statement createStatement() throws SQLException {
    return createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return new JdbcStatement(this, resultSetType(type, concurrency));
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return createStatement(type, concurrency);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepareStatement(sql, Statement.NO_GENERATED_KEYS);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
    return new JdbcPreparedStatement(
        this,
        local.prepare(sql),
        ResultSet.TYPE_FORWARD_ONLY,
        keys == Statement.RETURN_GENERATED_KEYS);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keys) throws SQLException {
    return prepareStatement(sql, Statement.RETURN_GENERATED_KEYS);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keys) throws SQLException {
    return prepareStatement(sql, Statement.RETURN_GENERATED_KEYS);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return new JdbcPreparedStatement(
        this, local.prepare(sql), resultSetType(type, concurrency), false);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareStatement(sql, type, concurrency);
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return prepareCall(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return new JdbcCallableStatement(
        this, new RoutineCall(local, sql), resultSetType(type, concurrency));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareCall(sql, type, concurrency);
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    return local.text(sql, true).toString();
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    if (on != getAutoCommit()) {
      local.execute(on ? "SET autocommit = 1" : "SET autocommit = 0");
    }
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return local.call(Session::isAutocommit);
  }

  @Override
  public void commit() throws SQLException {
    end("commit");
  }

  @Override
  public void rollback() throws SQLException {
    end("rollback");
  }

  private void end(String statement) throws SQLException {
    if (getAutoCommit()) {
      throw new SQLException("Can't call " + statement + " when autocommit=true");
    }
    local.execute(statement);
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return setSavepoint("quarry_savepoint_" + lastSavepoint.incrementAndGet());
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    if (name == null || name.isEmpty()) {
      throw SqlErrors.misuse("A savepoint's name cannot be empty");
    }
    local.execute("SAVEPOINT " + SqlText.quoteName(name));
    return new NamedSavepoint(name);
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    local.execute("ROLLBACK TO SAVEPOINT " + SqlText.quoteName(savepoint.getSavepointName()));
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    local.execute("RELEASE SAVEPOINT " + SqlText.quoteName(savepoint.getSavepointName()));
  }

  private record NamedSavepoint(String name) implements Savepoint {
    @Override
    public int getSavepointId() throws SQLException {
      throw SqlErrors.misuse("Savepoints have names, and no ids");
    }

    @Override
    public String getSavepointName() {
      return name;
    }
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    if (readOnly != isReadOnly()) {
      local.execute("SET SESSION TRANSACTION READ " + (readOnly ? "ONLY" : "WRITE"));
    }
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return variables().isOn(SystemVariable.TRANSACTION_READ_ONLY);
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    String name = ISOLATION_LEVELS.get(level);
    if (name == null) {
      throw SqlErrors.unsupported("isolation level " + level);
    }
    local.execute("SET SESSION TRANSACTION ISOLATION LEVEL " + name.replace('-', ' '));
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    String name = variables().text(SystemVariable.TRANSACTION_ISOLATION);
    return ISOLATION_LEVELS.entrySet().stream()
        .filter(level -> level.getValue().equals(name))
        .findAny()
        .orElseThrow()
        .getKey();
  }

  @Override
  public void setCatalog(String name) throws SQLException {
    if (name == null) {
      throw SqlErrors.misuse("The catalog cannot be null");
    }
    local.use(name);
  }

  @Override
  public String getCatalog() throws SQLException {
    return local.call(session -> Objects.requireNonNullElse(session.database(), ""));
  }

  /** MySQL's databases are catalogs. JDBC asks a driver without schemas to ignore this. */
  @Override
  public void setSchema(String schema) throws SQLException {
    local.checkOpen();
  }

  @Override
  public @Nullable String getSchema() throws SQLException {
    local.checkOpen();
    return null;
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    local.checkOpen();
    return new JdbcMetaData(this);
  }

  /** Warnings belong to statements. */
  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    local.checkOpen();
    return null;
  }

  @Override
  public void clearWarnings() throws SQLException {
    local.checkOpen();
  }

  /** Results outlive a commit either way. */
  @Override
  public void setHoldability(int holdability) throws SQLException {
    local.checkOpen();
  }

  @Override
  public int getHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
    local.checkOpen();
    networkTimeout = milliseconds;
  }

  @Override
  public int getNetworkTimeout() {
    return networkTimeout;
  }

  @Override
  public void setClientInfo(String name, @Nullable String value) {
    clientInfo.compute(name, (key, old) -> value);
  }

  @Override
  public void setClientInfo(Properties properties) {
    clientInfo.clear();
    clientInfo.putAll(properties);
  }

  @Override
  public @Nullable String getClientInfo(String name) {
    return clientInfo.getProperty(name);
  }

  @Override
  public Properties getClientInfo() {
    return (Properties) clientInfo.clone();
  }

  @Override
  public Blob createBlob() {
    return new MemoryBlob(new byte[0]);
  }

  @Override
  public Clob createClob() {
    return createNClob();
  }

  @Override
  public NClob createNClob() {
    return new MemoryClob("");
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    throw SqlErrors.unsupported("SQLXML");
  }

  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    throw SqlErrors.unsupported("arrays");
  }

  @Override
  public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    throw SqlErrors.unsupported("user-defined types");
  }

  @Override
  public Map<String, Class<?>> getTypeMap() {
    return new HashMap<>();
  }

  @Override
  public void setTypeMap(Map<String, Class<?>> types) throws SQLException {
    if (!types.isEmpty()) {
      throw SqlErrors.unsupported("user-defined types");
    }
  }

  @Override
  public boolean isValid(int seconds) {
    return !isClosed();
  }

  @Override
  public boolean isClosed() {
    return local.isClosed();
  }

  @Override
  public void abort(Executor executor) {
    local.kill();
    executor.execute(this::close);
  }

  @Override
  public void close() {
    local.close();
    database.closeIfUnused();
  }
}
