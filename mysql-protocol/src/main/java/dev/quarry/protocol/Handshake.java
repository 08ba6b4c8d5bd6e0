package dev.quarry.protocol;

import static java.util.Objects.requireNonNull;

import dev.quarry.protocol.auth.NativePassword;
import dev.quarry.protocol.auth.Sha2Password;
import dev.quarry.protocol.transport.Compression;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.Arrays;

/** The greeting and the client's answer, which may first ask for TLS. */
final class Handshake implements Phase {
  private static final int PROTOCOL_VERSION = 10;
  private static final int FIRST_NONCE_PART = 8;

  /** A request for TLS is only this start of the answer. */
  private static final int FIXED_BYTES = 32;

  private final Connection connection;
  private final WireSettings settings;
  private final byte[] nonce = Sha2Password.newNonce();
  private final int offered;
  private int capabilities;

  Handshake(Connection connection) {
    this.connection = connection;
    settings = connection.server.settings();
    offered = Capabilities.OFFERED | (settings.tls() == null ? 0 : Capabilities.SSL);
  }

  void greet(Reply reply) {
    reply
        .packet()
        .writeByte(PROTOCOL_VERSION)
        .writeText(settings.version())
        .writeByte(0)
        .writeInteger(connection.handler.id(), 4)
        .writeBytes(Arrays.copyOf(nonce, FIRST_NONCE_PART))
        .writeByte(0)
        .writeInteger(offered, 2)
        .writeByte(Collation.UTF8MB4_0900_AI_CI.id())
        .writeInteger(reply.status(), 2)
        .writeInteger(offered >>> 16, 2)
        .writeByte(nonce.length + 1)
        .writeZeros(10)
        .writeBytes(Arrays.copyOfRange(nonce, FIRST_NONCE_PART, nonce.length))
        .writeByte(0)
        .writeText(Sha2Password.PLUGIN)
        .writeByte(0)
        .end();
  }

  @Override
  public boolean answer(Payload packet, Reply reply) {
    capabilities = packet.remaining() < FIXED_BYTES ? 0 : (int) packet.readInteger(4) & offered;
    boolean isShort = packet.remaining() == FIXED_BYTES - 4;
    boolean asksForTls = has(Capabilities.SSL) && connection.tlsSession() == null;
    if (!has(Capabilities.PROTOCOL_41) || (isShort && !asksForTls)) {
      throw new SqlException(ErrorCode.HANDSHAKE_ERROR);
    }
    if (asksForTls) {
      connection.addLayer(requireNonNull(settings.tls()).newLayer());
    } else if (reply.mayBlock()) {
      readResponse(packet, reply);
    }
    return asksForTls || reply.mayBlock();
  }

  private void readResponse(Payload packet, Reply reply) {
    packet.skip(4); // the longest packet that the client will send
    Collation collation = Collation.byId(packet.readByte());
    packet.skip(23);
    String user = packet.readTerminated();
    long length =
        has(Capabilities.PLUGIN_AUTH_LENENC_DATA) ? packet.readLength() : packet.readByte();
    byte[] scramble = packet.readBytes(length).toBytes();
    String database = has(Capabilities.CONNECT_WITH_DB) ? packet.readTerminated() : "";
    String plugin = has(Capabilities.PLUGIN_AUTH) ? packet.readTerminated() : NativePassword.PLUGIN;
    Login login =
        new Login(
            user,
            database.isEmpty() ? null : database,
            collation,
            has(Capabilities.FOUND_ROWS),
            has(Capabilities.INTERACTIVE),
            connection.tlsSession());
    reply.setCapabilities(capabilities);
    Authentication authentication =
        new Authentication(connection, login, nonce, () -> admit(login));
    connection.enter(authentication);
    authentication.start(plugin, scramble, reply);
  }

  private void admit(Login login) {
    if (has(Capabilities.COMPRESS)) {
      connection.addLayer(new Compression());
    }
    connection.enter(new Commands(connection, login, capabilities));
  }

  private boolean has(int capability) {
    return (capabilities & capability) != 0;
  }
}
