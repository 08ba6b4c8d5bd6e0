package dev.quarry.benchmarks.application;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** TPC-C's five transactions in its mix, with no time to think. The figures are not TPC results. */
@Command(
    name = "tpcc",
    description = "Orders, payments and deliveries in TPC-C's shape, beside MariaDB.")
public final class OrderBenchmark extends ApplicationBenchmark {
  @Option(names = "--warehouses", description = "Each has about 500,000 rows.")
  int warehouses = 4;

  @Override
  String name() {
    return "TPC-C's shape";
  }

  @Override
  void load(Client client) throws SQLException {
    Warehouses.load(client, warehouses);
  }

  @Override
  List<String> inconsistencies() {
    return Warehouses.INCONSISTENCIES;
  }

  @Override
  void transact(Client client) throws SQLException {
    int w = client.between(1, warehouses);
    int d = client.between(1, Warehouses.DISTRICTS);
    int choice = client.between(1, 100);
    if (choice <= 45) {
      newOrder(client, w, d);
    } else if (choice <= 88) {
      payment(client, w, d);
    } else if (choice <= 92) {
      orderStatus(client, w, d);
    } else if (choice <= 96) {
      delivery(client, w);
    } else {
      stockLevel(client, w, d);
    }
  }

  /** Some values are far more likely than others. */
  private static int skewed(Client client, int mask, int count) {
    return (client.between(0, mask) | client.between(0, count - 1)) % count + 1;
  }

  private void newOrder(Client client, int w, int d) throws SQLException {
    int customer = skewed(client, 1023, Warehouses.CUSTOMERS);
    // In order, so that two orders do not deadlock over their stock.
    int[] items =
        IntStream.range(0, client.between(5, 15))
            .map(line -> skewed(client, 8191, Warehouses.ITEMS))
            .sorted()
            .toArray();
    client.row(
        "SELECT discount, last, credit, tax FROM customer c JOIN warehouse USING (w) WHERE c.w = ? AND d = ? AND id = ?",
        w,
        d,
        customer);
    Object id =
        client
            .row("SELECT next_order, tax FROM district WHERE w = ? AND d = ? FOR UPDATE", w, d)[0];
    client.update("UPDATE district SET next_order = next_order + 1 WHERE w = ? AND d = ?", w, d);
    client.update(Warehouses.ADD_ORDER, w, d, id, customer, null, items.length);
    client.update(Warehouses.ADD_NEW_ORDER, w, d, id);
    for (int line = 0; line < items.length; line++) {
      int supplier = client.between(1, 100) == 1 ? client.between(1, warehouses) : w;
      int quantity = client.between(1, 10);
      BigDecimal price =
          (BigDecimal)
              client.row("SELECT price, name, data FROM item WHERE id = ?", items[line])[0];
      Object[] stock =
          client.row(
              "SELECT quantity, SUBSTRING(infos, ?, 24), data FROM stock WHERE w = ? AND item = ? FOR UPDATE",
              24 * d - 23,
              supplier,
              items[line]);
      int left = (Integer) stock[0] - quantity;
      client.update(
          "UPDATE stock SET quantity = ?, ytd = ytd + ?, orders = orders + 1, remote_orders = remote_orders + ? WHERE w = ? AND item = ?",
          left < 10 ? left + 91 : left,
          quantity,
          supplier == w ? 0 : 1,
          supplier,
          items[line]);
      client.update(
          Warehouses.ADD_LINE,
          w,
          d,
          id,
          line + 1,
          items[line],
          supplier,
          null,
          quantity,
          price.multiply(BigDecimal.valueOf(quantity)),
          stock[1]);
    }
    if (client.between(1, 100) == 1) {
      client.rollback();
    }
  }

  /** By name, it is the middle one of those who have it. */
  private static Object customer(Client client, int w, int d) throws SQLException {
    if (client.between(1, 100) > 60) {
      return skewed(client, 1023, Warehouses.CUSTOMERS);
    }
    List<Object[]> named =
        client.query(
            "SELECT id FROM customer WHERE w = ? AND d = ? AND last = ? ORDER BY first",
            w,
            d,
            Warehouses.lastName(skewed(client, 255, 1000) - 1));
    return named.get((named.size() - 1) / 2)[0];
  }

  private void payment(Client client, int w, int d) throws SQLException {
    BigDecimal amount = client.money(100, 500_000);
    int home = client.between(1, 100) <= 15 ? client.between(1, warehouses) : w;
    client.update("UPDATE warehouse SET ytd = ytd + ? WHERE w = ?", amount, w);
    Object warehouse = client.row("SELECT name, address FROM warehouse WHERE w = ?", w)[0];
    client.update("UPDATE district SET ytd = ytd + ? WHERE w = ? AND d = ?", amount, w, d);
    Object district =
        client.row("SELECT name, address FROM district WHERE w = ? AND d = ?", w, d)[0];
    Object id = customer(client, home, d);
    Object credit =
        client
            .row(
                "SELECT credit, first, last, address, discount, balance FROM customer WHERE w = ? AND d = ? AND id = ? FOR UPDATE",
                home,
                d,
                id)[0];
    client.update(
        "UPDATE customer SET balance = balance - ?, ytd = ytd + ?, payments = payments + 1 WHERE w = ? AND d = ? AND id = ?",
        amount,
        amount,
        home,
        d,
        id);
    if (credit.equals("BC")) {
      client.update(
          "UPDATE customer SET data = LEFT(CONCAT(?, data), 500) WHERE w = ? AND d = ? AND id = ?",
          w + " " + d + " " + amount + "|",
          home,
          d,
          id);
    }
    client.update(Warehouses.ADD_HISTORY, w, d, home, d, id, amount, warehouse + "    " + district);
  }

  private static void orderStatus(Client client, int w, int d) throws SQLException {
    Object id = customer(client, w, d);
    client.row(
        "SELECT balance, first, last FROM customer WHERE w = ? AND d = ? AND id = ?", w, d, id);
    Object order =
        client
            .row(
                "SELECT id, entered, carrier FROM orders WHERE w = ? AND d = ? AND customer = ? ORDER BY id DESC LIMIT 1",
                w,
                d,
                id)[0];
    client.query(
        "SELECT item, supplier, quantity, amount, delivered FROM order_line WHERE w = ? AND d = ? AND order_id = ?",
        w,
        d,
        order);
  }

  private static void delivery(Client client, int w) throws SQLException {
    for (int d = 1; d <= Warehouses.DISTRICTS; d++) {
      for (Object[] oldest :
          client.query(
              "SELECT id FROM new_order WHERE w = ? AND d = ? ORDER BY id LIMIT 1 FOR UPDATE",
              w,
              d)) {
        Object id = oldest[0];
        client.update("DELETE FROM new_order WHERE w = ? AND d = ? AND id = ?", w, d, id);
        client.update(
            "UPDATE orders SET carrier = ? WHERE w = ? AND d = ? AND id = ?",
            client.between(1, 10),
            w,
            d,
            id);
        Object customer =
            client.row("SELECT customer FROM orders WHERE w = ? AND d = ? AND id = ?", w, d, id)[0];
        client.update(
            "UPDATE order_line SET delivered = NOW() WHERE w = ? AND d = ? AND order_id = ?",
            w,
            d,
            id);
        Object total =
            client
                .row(
                    "SELECT SUM(amount) FROM order_line WHERE w = ? AND d = ? AND order_id = ?",
                    w,
                    d,
                    id)[0];
        client.update(
            "UPDATE customer SET balance = balance + ?, deliveries = deliveries + 1 WHERE w = ? AND d = ? AND id = ?",
            total,
            w,
            d,
            customer);
      }
    }
  }

  private static void stockLevel(Client client, int w, int d) throws SQLException {
    int next =
        (Integer) client.row("SELECT next_order FROM district WHERE w = ? AND d = ?", w, d)[0];
    client.row(
"""
SELECT COUNT(DISTINCT s.item) FROM order_line l JOIN stock s ON s.w = l.w AND s.item = l.item
WHERE l.w = ? AND l.d = ? AND l.order_id >= ? AND l.order_id < ? AND s.quantity < ?""",
        w,
        d,
        next - 20,
        next,
        client.between(10, 20));
  }
}
