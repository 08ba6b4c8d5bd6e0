package dev.quarry.cluster;

import dev.quarry.kv.Keys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;

/** Splits and moves the regions of the SQL nodes' table, as HBase would under a growing load. */
final class RegionShuffler implements AutoCloseable {
  private static final TableName TABLE = TableName.valueOf(SqlNodes.TABLE);

  /** The bank's are the newest: its accounts, their index and its ledger. */
  private static final int SPACES = 3;

  private final Connection connection;
  private final Admin admin;

  RegionShuffler(SqlNodes nodes) throws IOException {
    Configuration settings = HBaseConfiguration.create();
    settings.set(HConstants.ZOOKEEPER_QUORUM, "127.0.0.1:" + nodes.portOf("zookeeper"));
    connection = ConnectionFactory.createConnection(settings);
    admin = connection.getAdmin();
  }

  Admin admin() {
    return admin;
  }

  int regionCount() throws IOException {
    return admin.getRegions(TABLE).size();
  }

  /** Splits at some row of the bank. HBase refuses while the region is fresh from another split. */
  void split(RandomGenerator random) throws IOException {
    TreeMap<Integer, List<byte[]>> rowsBySpace = new TreeMap<>();
    try (Table table = connection.getTable(TABLE);
        ResultScanner rows =
            table.getScanner(
                new Scan()
                    .withStopRow(Keys.prefix(Integer.MAX_VALUE))
                    .setFilter(new FirstKeyOnlyFilter()))) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        rowsBySpace
            .computeIfAbsent(Keys.space(row.getRow()), unused -> new ArrayList<>())
            .add(row.getRow());
      }
    }
    List<List<byte[]>> newest =
        rowsBySpace.descendingMap().values().stream().limit(SPACES).toList();
    admin.split(TABLE, anyOf(anyOf(newest, random), random));
  }

  void move(RandomGenerator random) throws IOException {
    RegionInfo region = anyOf(admin.getRegions(TABLE), random);
    admin.move(region.getEncodedNameAsBytes());
  }

  /** Drops old versions, and lets the parts of a split be split again. */
  void compact() throws IOException {
    admin.majorCompact(TABLE);
  }

  private static <T> T anyOf(List<T> all, RandomGenerator random) {
    return all.get(random.nextInt(all.size()));
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
