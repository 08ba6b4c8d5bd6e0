package dev.quarry.protocol;

import dev.quarry.protocol.auth.Sha2Password;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import io.netty.util.collection.IntObjectHashMap;

/** The command phase: decodes each command and passes it to the handler. */
final class Commands implements Phase {
  private static final int QUIT = 0x01;
  private static final int INIT_DB = 0x02;
  private static final int QUERY = 0x03;
  private static final int FIELD_LIST = 0x04;
  private static final int STATISTICS = 0x09;
  private static final int PING = 0x0E;
  private static final int CHANGE_USER = 0x11;
  private static final int STMT_PREPARE = 0x16;
  private static final int STMT_EXECUTE = 0x17;
  private static final int STMT_SEND_LONG_DATA = 0x18;
  private static final int STMT_CLOSE = 0x19;
  private static final int STMT_RESET = 0x1A;
  private static final int SET_OPTION = 0x1B;
  private static final int STMT_FETCH = 0x1C;
  private static final int RESET_CONNECTION = 0x1F;

  private static final int MAX_PARAMETERS = 0xFFFF;

  private final WireServer server;
  private final Connection connection;
  private final SessionHandler handler;
  private final Login login;
  private final boolean sendsAttributes;
  private final boolean compressed;
  private final IntObjectHashMap<OpenStatement> statements = new IntObjectHashMap<>();
  private int lastStatementId;
  private boolean allowsSeveral;

  Commands(Connection connection, Login login, int capabilities) {
    this.connection = connection;
    this.login = login;
    server = connection.server;
    handler = connection.handler;
    sendsAttributes = (capabilities & Capabilities.QUERY_ATTRIBUTES) != 0;
    allowsSeveral = (capabilities & Capabilities.MULTI_STATEMENTS) != 0;
    compressed = (capabilities & Capabilities.COMPRESS) != 0;
  }

  @Override
  public boolean answer(Payload packet, Reply reply) {
    // Inside compressed frames, clients number their packets in different ways.
    if (!compressed
        && packet.nextSequence() != 1 + packet.remaining() / PacketReader.MAX_FRAME_BYTES) {
      connection.end();
      throw new SqlException(ErrorCode.PACKETS_OUT_OF_ORDER);
    }
    int command = packet.readByte();
    switch (command) {
      case QUERY -> {
        if (sendsAttributes) {
          ParameterDecoder.skipAttributes(packet);
        }
        return handler.query(packet.readRest(), allowsSeveral, reply);
      }
      case STMT_EXECUTE -> {
        reply.useBinaryRows();
        return statement(packet, "mysqld_stmt_execute").execute(packet, handler.collation(), reply);
      }
      case STMT_SEND_LONG_DATA -> {
        OpenStatement statement = statements.get((int) packet.readInteger(4));
        if (statement != null) {
          statement.addLongData(packet, handler.limit(Limit.PACKET_BYTES));
        }
      }
      case STMT_RESET -> {
        statement(packet, "mysqld_stmt_reset").reset();
        reply.ok();
      }
      case STMT_CLOSE -> {
        OpenStatement statement = statements.remove((int) packet.readInteger(4));
        if (statement != null) {
          close(statement);
        }
      }
      case SET_OPTION -> {
        allowsSeveral = packet.readInteger(2) == 0;
        reply.endRows();
      }
      case PING -> reply.ok();
      case QUIT -> connection.end();
      default -> {
        if (!reply.mayBlock()) {
          return false;
        }
        answerOnWorker(command, packet, reply);
      }
    }
    return true;
  }

  private void answerOnWorker(int command, Payload packet, Reply reply) {
    switch (command) {
      case STMT_PREPARE -> prepare(packet.readRest(), reply);
      case STMT_FETCH -> statement(packet, "mysqld_stmt_fetch").fetch(packet.readInteger(4), reply);
      case STATISTICS -> reply.packet().writeText(handler.statistics()).end();
      case CHANGE_USER -> changeUser(packet, reply);
      case FIELD_LIST -> reply.fieldList(handler.columnsOf(packet.readTerminated()));
      case INIT_DB -> {
        handler.useDatabase(packet.readRest().toString());
        reply.ok();
      }
      case RESET_CONNECTION -> {
        closeStatements();
        handler.reset();
        reply.ok();
      }
      default -> throw new SqlException(ErrorCode.UNKNOWN_COMMAND);
    }
  }

  private void prepare(Slice sql, Reply reply) {
    PreparedCommand command = handler.prepare(sql);
    if (command.parameters().count() > MAX_PARAMETERS) {
      command.close();
      throw new SqlException(ErrorCode.TOO_MANY_PLACEHOLDERS);
    }
    long limit = handler.limit(Limit.PREPARED_STATEMENTS);
    if (server.preparedStatements.getAndUpdate(count -> count < limit ? count + 1 : count)
        >= limit) {
      command.close();
      throw new SqlException(ErrorCode.TOO_MANY_PREPARED_STATEMENTS, limit);
    }
    lastStatementId++;
    statements.put(
        lastStatementId,
        new OpenStatement(lastStatementId, command, sendsAttributes, server.inputMemory));
    reply.prepared(lastStatementId, command);
  }

  private OpenStatement statement(Payload packet, String purpose) {
    long id = packet.readInteger(4);
    OpenStatement statement = statements.get((int) id);
    if (statement == null) {
      throw new SqlException(ErrorCode.UNKNOWN_STATEMENT, id, purpose);
    }
    return statement;
  }

  /**
   * The scramble that comes with the command was made for an old nonce, so a new one is asked for.
   */
  private void changeUser(Payload packet, Reply reply) {
    String user = packet.readTerminated();
    packet.skip(packet.readByte());
    String database = packet.readTerminated();
    Collation collation =
        packet.remaining() < 2 ? login.collation() : Collation.byId((int) packet.readInteger(2));
    closeStatements();
    Login next =
        new Login(
            user,
            database.isEmpty() ? null : database,
            collation,
            login.countsFoundRows(),
            login.interactive(),
            login.tls());
    Authentication authentication =
        new Authentication(connection, next, Sha2Password.newNonce(), () -> connection.enter(this));
    connection.enter(authentication);
    authentication.askForScramble(reply);
  }

  private void close(OpenStatement statement) {
    server.preparedStatements.decrementAndGet();
    statement.close();
  }

  void closeStatements() {
    statements.values().forEach(this::close);
    statements.clear();
  }
}
