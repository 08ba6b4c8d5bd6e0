package dev.quarry.rocks;

import dev.quarry.kv.Bytes;
import java.nio.ByteBuffer;
import org.rocksdb.DirectSlice;

/**
 * A reusable copy of some bytes outside the heap. A call that takes a slice is cheaper than one
 * that takes a buffer, whose address the JVM must look up each time.
 */
final class NativeBytes implements AutoCloseable {
  private ByteBuffer buffer = ByteBuffer.allocateDirect(256);
  private DirectSlice slice = new DirectSlice(buffer, 0);
  private int length;

  /** The result is valid until the next call. */
  DirectSlice set(Bytes source) {
    if (source.length() > buffer.capacity()) {
      slice.close();
      buffer = ByteBuffer.allocateDirect(source.data().length);
      slice = new DirectSlice(buffer, length);
    }
    if (source.length() != length) {
      length = source.length();
      slice.setLength(length);
    }
    buffer.put(0, source.data(), 0, length);
    return slice;
  }

  @Override
  public void close() {
    slice.close();
  }
}
