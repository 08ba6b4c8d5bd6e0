package dev.quarry.hbase;

import com.google.common.io.Closer;
import com.google.common.primitives.Longs;
import dev.quarry.hbase.calls.Regions;
import dev.quarry.hbase.nodes.Keeper;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.kv.Keys;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.StoreProvider;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableExistsException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/** Opens {@code hbase://ZOOKEEPER_QUORUM/NAME}, and makes the table of that name if need be. */
public final class HBaseProvider implements StoreProvider {
  private static final Pattern URL = Pattern.compile("hbase://([^/]+)/(\\w[\\w.-]{0,99})");
  private static final String FORMAT_KEY = "quarry.format";
  private static final String FORMAT = "1";

  /** Hadoop asks for the security manager's subject, which later versions refuse. */
  private static final int NEWEST_JAVA = 22;

  /** For the service loader. */
  public HBaseProvider() {}

  @Override
  public String scheme() {
    return "hbase";
  }

  @Override
  public Store open(String url, Path scratch, long heapBytes) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw refusal(url + " is not of the form hbase://HOST:PORT,.../NAME");
    } else if (Runtime.version().feature() > NEWEST_JAVA) {
      throw refusal(
          "HBase's client needs Java 17 to "
              + NEWEST_JAVA
              + ", and this is Java "
              + Runtime.version().feature());
    }
    Configuration settings = settings(parts.group(1));
    TableName table = TableName.valueOf(parts.group(2));
    Closer opened = Closer.create();
    try {
      Keeper keeper = new Keeper(parts.group(1), parts.group(2));
      opened.register(keeper::close);
      // HBase's client would try for minutes.
      String hbase = settings.get(HConstants.ZOOKEEPER_ZNODE_PARENT);
      if (keeper.countChildren(hbase + "/rs").orElse(0) == 0) {
        throw refusal("the ZooKeeper at " + parts.group(1) + " knows no HBase region server");
      } else if (keeper.countChildren(hbase + "/master").isEmpty()) {
        throw refusal("the ZooKeeper at " + parts.group(1) + " knows no active HBase master");
      }
      Connection connection = opened.register(ConnectionFactory.createConnection(settings));
      establish(table, connection);
      long bufferBytes = Longs.constrainToRange(heapBytes / 64, 32 << 10, 16 << 20);
      return new HBaseStore(new Regions(connection, table), keeper, scratch, bufferBytes, opened);
    } catch (IOException | StoreException e) {
      StoreException failure =
          e instanceof StoreException known
              ? refusal(String.valueOf(known.getMessage()))
              : new StoreException(Reason.CANNOT_OPEN, "HBase failed: " + Regions.firstLine(e), e);
      try {
        opened.close();
      } catch (IOException second) {
        failure.addSuppressed(second);
      }
      throw failure;
    }
  }

  private static Configuration settings(String quorum) {
    Configuration settings = new Configuration();
    settings.setClassLoader(HBaseProvider.class.getClassLoader());
    List.of("hbase-default.xml", "quarry-hbase.xml", "hbase-site.xml")
        .forEach(settings::addResource);
    settings.set(HConstants.ZOOKEEPER_QUORUM, quorum);
    return settings;
  }

  private static void establish(TableName table, Connection connection) throws IOException {
    try (Admin admin = connection.getAdmin()) {
      if (!admin.tableExists(table)) {
        create(table, admin);
      }
      String format = admin.getDescriptor(table).getValue(FORMAT_KEY);
      if (!FORMAT.equals(format)) {
        throw refusal(
            format == null
                ? "HBase's table " + table + " is not Quarry's"
                : table
                    + " has format version "
                    + format
                    + ", but this Quarry reads only version "
                    + FORMAT);
      }
    }
  }

  private static void create(TableName table, Admin admin) throws IOException {
    TableDescriptor descriptor =
        TableDescriptorBuilder.newBuilder(table)
            .setValue(FORMAT_KEY, FORMAT)
            .setDurability(Durability.FSYNC_WAL)
            .setCoprocessor(Layout.OBSERVER)
            // Merges would take away the clock's own region.
            .setNormalizationEnabled(false)
            .setColumnFamily(
                ColumnFamilyDescriptorBuilder.newBuilder(Layout.DATA)
                    .setMaxVersions(Integer.MAX_VALUE)
                    .build())
            .setColumnFamily(ColumnFamilyDescriptorBuilder.of(Layout.LOCKS))
            .setColumnFamily(ColumnFamilyDescriptorBuilder.of(Layout.OUTCOMES))
            .build();
    try {
      admin.createTable(descriptor, new byte[][] {Keys.prefix(1), Keys.prefix(Layout.DROPS_SPACE)});
    } catch (TableExistsException e) {
      // Another node is starting too.
    } catch (DoNotRetryIOException e) {
      if (String.valueOf(e.getMessage()).contains(Layout.OBSERVER)) {
        throw refusal("HBase's servers lack quarry-region.jar on their class path");
      }
      throw e;
    }
  }

  private static StoreException refusal(String message) {
    return new StoreException(Reason.CANNOT_OPEN, message);
  }
}
