package dev.quarry.protocol.transport;

import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;

/** A certificate and its key, ready to secure connections. */
public final class Tls {
  private final SslContext context;

  /** Reads a chain of certificates and its key, which is not encrypted. Both are in PEM. */
  public Tls(Path certificate, Path key) throws IOException {
    this(Files.readAllBytes(certificate), Files.readAllBytes(key));
  }

  public Tls(byte[] certificate, byte[] key) throws IOException {
    try {
      context =
          SslContextBuilder.forServer(
                  new ByteArrayInputStream(certificate), new ByteArrayInputStream(key))
              .sslProvider(SslProvider.JDK)
              .protocols("TLSv1.3", "TLSv1.2")
              .build();
    } catch (IllegalArgumentException unreadable) {
      throw new IOException(unreadable.getMessage(), unreadable);
    }
  }

  public ChannelHandler newLayer() {
    return context.newHandler(PooledByteBufAllocator.DEFAULT);
  }

  /** For the JDK's own servers. */
  public SSLContext jdkContext() {
    return ((JdkSslContext) context).context();
  }
}
