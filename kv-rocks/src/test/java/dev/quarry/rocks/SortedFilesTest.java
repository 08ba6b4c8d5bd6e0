package dev.quarry.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.kv.buffer.WriteBuffer;
import dev.quarry.kv.contract.Client;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.RocksDBException;
import org.rocksdb.SstFileReader;

class SortedFilesTest {
  private static final StoreLimits SMALL =
      new StoreLimits(32 << 20, 64 << 10, 4 << 20, 32 << 10, 100);

  @TempDir Path directory;

  @Test
  void filesThatAreNotIngestedLeaveTheMemory() throws RocksDBException {
    try (RocksStore store = RocksStore.openInMemory(SMALL)) {
      checkRemoval(store);
    }
  }

  @Test
  void filesThatAreNotIngestedLeaveTheDisk(@TempDir Path data) throws RocksDBException {
    try (RocksStore store = RocksStore.open(data, SMALL)) {
      checkRemoval(store);
    }
  }

  private void checkRemoval(RocksStore store) throws RocksDBException {
    WriteBuffer writes = store.newWriteBuffer();
    byte[] key = Client.key(1);
    writes.put(key, key.length, key, key.length);
    String file;
    try (SortedFiles files = new SortedFiles(store.rocks, directory, store.reserve, () -> false)) {
      files.build(writes);
      file = files.paths().get(0);
      read(store, file);
    }
    writes.rollbackTo(0);
    assertThatThrownBy(() -> read(store, file)).isInstanceOf(RocksDBException.class);
    assertThat(directory).isEmptyDirectory();
  }

  private static void read(RocksStore store, String file) throws RocksDBException {
    try (SstFileReader reader = new SstFileReader(store.rocks.options)) {
      reader.open(file);
    }
  }
}
