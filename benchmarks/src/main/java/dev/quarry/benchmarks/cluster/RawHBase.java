package dev.quarry.benchmarks.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Gets and synced puts of rows like sysbench's, with nothing of Quarry between. It is a program of
 * its own, so that no other benchmark has Hadoop on its class path.
 *
 * <p>Takes the quorum, rows, threads, seconds to warm up and seconds to measure. Prints a line for
 * each operation: its name, the rate, and the 99th percentile in milliseconds.
 */
public final class RawHBase {
  private static final TableName TABLE = TableName.valueOf("raw");
  private static final byte[] FAMILY = {'d'};
  private static final int VALUE_BYTES = 190;

  private final Connection connection;
  private final int rows;
  private final int threads;

  private interface Operation {
    void run(Table table, int row) throws IOException;
  }

  private RawHBase(Connection connection, int rows, int threads) {
    this.connection = connection;
    this.rows = rows;
    this.threads = threads;
  }

  public static void main(String[] arguments)
      throws IOException, InterruptedException, ExecutionException {
    Configuration settings = HBaseConfiguration.create();
    settings.set(HConstants.ZOOKEEPER_QUORUM, arguments[0]);
    try (Connection connection = ConnectionFactory.createConnection(settings)) {
      RawHBase raw =
          new RawHBase(connection, Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]));
      int warmUp = Integer.parseInt(arguments[3]);
      int seconds = Integer.parseInt(arguments[4]);
      raw.load();
      raw.measure("get", RawHBase::get, warmUp, seconds);
      raw.measure("put", (table, row) -> table.put(newValue(row)), warmUp, seconds);
    }
  }

  private void load() throws IOException {
    try (Admin admin = connection.getAdmin()) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(TABLE)
              .setDurability(Durability.FSYNC_WAL)
              .setColumnFamily(ColumnFamilyDescriptorBuilder.of(FAMILY))
              .build());
    }
    try (BufferedMutator loader = connection.getBufferedMutator(TABLE)) {
      for (int row = 0; row < rows; row++) {
        loader.mutate(newValue(row));
      }
    }
  }

  private static Put newValue(int row) {
    byte[] value = new byte[VALUE_BYTES];
    ThreadLocalRandom.current().nextBytes(value);
    return new Put(Bytes.toBytes(row)).addColumn(FAMILY, HConstants.EMPTY_BYTE_ARRAY, value);
  }

  private static void get(Table table, int row) throws IOException {
    if (table.get(new Get(Bytes.toBytes(row))).isEmpty()) {
      throw new IOException("row " + row + " is missing");
    }
  }

  private void measure(String name, Operation operation, int warmUp, int seconds)
      throws InterruptedException, ExecutionException {
    latencies(operation, warmUp);
    List<Long> nanoseconds = latencies(operation, seconds);
    Collections.sort(nanoseconds);
    double rate = (double) nanoseconds.size() / seconds;
    System.out.println(
        name + " " + rate + " " + nanoseconds.get(nanoseconds.size() / 100 * 99) / 1e6);
  }

  private List<Long> latencies(Operation operation, int seconds)
      throws InterruptedException, ExecutionException {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    Callable<List<Long>> client =
        () -> {
          List<Long> own = new ArrayList<>();
          try (Table table = connection.getTable(TABLE)) {
            for (long start = System.nanoTime(); start - end < 0; start = System.nanoTime()) {
              operation.run(table, ThreadLocalRandom.current().nextInt(rows));
              own.add(System.nanoTime() - start);
            }
          }
          return own;
        };
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      List<Long> all = new ArrayList<>();
      for (Future<List<Long>> share : pool.invokeAll(Collections.nCopies(threads, client))) {
        all.addAll(share.get());
      }
      return all;
    } finally {
      pool.shutdown();
    }
  }
}
