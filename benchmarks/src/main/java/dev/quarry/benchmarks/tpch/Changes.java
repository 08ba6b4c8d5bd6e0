package dev.quarry.benchmarks.tpch;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** The writes between two runs: to rows all over the large tables, and the same every time. */
final class Changes {
  private static final int KEYS = 200;

  private Changes() {}

  static List<String> before(int run, double scale) {
    Random random = new Random(run);
    // Only a quarter of the order keys are in use.
    String changedOrders = keys(random, 4 * KEYS, 6_000_000 * scale);
    String deletedOrders = keys(random, 2 * KEYS, 6_000_000 * scale);
    return List.of(
        "UPDATE lineitem SET l_quantity = l_quantity + 1, l_discount = 0.06, l_shipmode = 'MAIL' WHERE l_orderkey IN "
            + changedOrders,
        "UPDATE orders SET o_orderpriority = '1-URGENT' WHERE o_orderkey IN " + changedOrders,
        "DELETE FROM lineitem WHERE l_orderkey IN " + deletedOrders,
        "DELETE FROM orders WHERE o_orderkey IN " + deletedOrders,
        "UPDATE customer SET c_acctbal = c_acctbal + 100 WHERE c_custkey IN "
            + keys(random, KEYS, 150_000 * scale),
        "UPDATE partsupp SET ps_availqty = ps_availqty + 7 WHERE ps_partkey IN "
            + keys(random, KEYS, 200_000 * scale));
  }

  private static String keys(Random random, int count, double largest) {
    return random
        .longs(count, 1, (long) largest + 2)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
