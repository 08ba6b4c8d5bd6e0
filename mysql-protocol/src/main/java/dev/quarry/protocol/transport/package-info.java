/** What lies beneath packets: sockets and compression. */
@NullMarked
package dev.quarry.protocol.transport;

import org.jspecify.annotations.NullMarked;
