package dev.quarry.protocol;

import dev.quarry.protocol.transport.Tls;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * How a server listens.
 *
 * @param version what the greeting calls the server; clients choose their dialect by it
 * @param tls null to offer none
 * @param inputMemory the bytes that the large packets and long data of all clients may take
 */
public record WireSettings(
    InetSocketAddress address, String version, @Nullable Tls tls, long inputMemory) {}
