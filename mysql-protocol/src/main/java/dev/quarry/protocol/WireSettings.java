package dev.quarry.protocol;

import java.net.InetSocketAddress;

/**
 * How a server listens, and its limits.
 *
 * @param version what the greeting calls the server; clients choose their dialect by it
 * @param maxPacketBytes the longest command, and the most long data for one execution
 */
public record WireSettings(
    InetSocketAddress address, String version, int maxConnections, int maxPacketBytes) {}
