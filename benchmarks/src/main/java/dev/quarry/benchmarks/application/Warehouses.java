package dev.quarry.benchmarks.application;

import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;

/** The tables of a wholesale supplier, in the shape and the sizes of TPC-C's. */
final class Warehouses {
  static final int DISTRICTS = 10;
  static final int CUSTOMERS = 3000;
  static final int ITEMS = 100_000;

  /** The last orders of each district are still to be delivered. */
  private static final int DELIVERED = 2100;

  private static final List<String> SYLLABLES =
      List.of("BAR", "OUGHT", "ABLE", "PRI", "PRES", "ESE", "ANTI", "CALLY", "ATION", "EING");

  static final String ADD_ORDER = "INSERT INTO orders VALUES (?, ?, ?, ?, NOW(), ?, ?)";
  static final String ADD_NEW_ORDER = "INSERT INTO new_order VALUES (?, ?, ?)";
  static final String ADD_LINE = "INSERT INTO order_line VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
  static final String ADD_HISTORY =
      "INSERT INTO history (w, d, customer_w, customer_d, customer, paid, amount, data) VALUES (?, ?, ?, ?, ?, NOW(), ?, ?)";

  private static final String SCHEMA =
"""
CREATE TABLE warehouse (w INT PRIMARY KEY, name VARCHAR(10), address VARCHAR(71), tax DECIMAL(4,4), ytd DECIMAL(12,2));
CREATE TABLE district (w INT, d INT, name VARCHAR(10), address VARCHAR(71), tax DECIMAL(4,4), ytd DECIMAL(12,2), next_order INT,
  PRIMARY KEY (w, d));
CREATE TABLE customer (w INT, d INT, id INT, first VARCHAR(16), last VARCHAR(16), address VARCHAR(87), credit CHAR(2),
  discount DECIMAL(4,4), balance DECIMAL(12,2), ytd DECIMAL(12,2), payments INT, deliveries INT, data VARCHAR(500),
  PRIMARY KEY (w, d, id), KEY (w, d, last, first));
CREATE TABLE history (id BIGINT PRIMARY KEY AUTO_INCREMENT, w INT, d INT, customer_w INT, customer_d INT, customer INT,
  paid DATETIME, amount DECIMAL(6,2), data VARCHAR(24));
CREATE TABLE orders (w INT, d INT, id INT, customer INT, entered DATETIME, carrier INT, line_count INT,
  PRIMARY KEY (w, d, id), KEY (w, d, customer, id));
CREATE TABLE new_order (w INT, d INT, id INT, PRIMARY KEY (w, d, id));
CREATE TABLE order_line (w INT, d INT, order_id INT, number INT, item INT, supplier INT, delivered DATETIME, quantity INT,
  amount DECIMAL(6,2), info CHAR(24), PRIMARY KEY (w, d, order_id, number));
CREATE TABLE item (id INT PRIMARY KEY, name VARCHAR(24), price DECIMAL(5,2), data VARCHAR(50));
CREATE TABLE stock (w INT, item INT, quantity INT, infos CHAR(240), ytd INT, orders INT, remote_orders INT, data VARCHAR(50),
  PRIMARY KEY (w, item))""";

  /** TPC-C's first four conditions of consistency, and that the history holds every payment. */
  static final List<String> INCONSISTENCIES =
      List.of(
          "SELECT 1 FROM warehouse o WHERE ytd <> (SELECT SUM(ytd) FROM district WHERE w = o.w)",
          "SELECT 1 FROM district o WHERE next_order - 1 <> (SELECT MAX(id) FROM orders WHERE w = o.w AND d = o.d)",
          "SELECT 1 FROM district o WHERE next_order - 1 <> (SELECT MAX(id) FROM new_order WHERE w = o.w AND d = o.d)",
          "SELECT 1 FROM new_order GROUP BY w, d HAVING COUNT(*) <> MAX(id) - MIN(id) + 1",
"""
SELECT 1 FROM (SELECT w, d, SUM(line_count) AS n FROM orders GROUP BY w, d) o
JOIN (SELECT w, d, COUNT(*) AS n FROM order_line GROUP BY w, d) l USING (w, d) WHERE o.n <> l.n""",
          "SELECT 1 FROM district JOIN (SELECT w, d, SUM(amount) AS paid FROM history GROUP BY w, d) h USING (w, d) WHERE ytd <> paid");

  private Warehouses() {}

  static String lastName(int number) {
    return SYLLABLES.get(number / 100)
        + SYLLABLES.get(number / 10 % 10)
        + SYLLABLES.get(number % 10);
  }

  static void load(Client client, int count) throws SQLException {
    for (String table : Splitter.on(';').split(SCHEMA)) {
      client.update(table);
    }
    String addItem = "INSERT INTO item VALUES (?, ?, ?, ?)";
    for (int item = 1; item <= ITEMS; item++) {
      client.addToBatch(
          addItem, item, client.letters(14, 24), client.money(100, 10_000), client.letters(26, 50));
    }
    client.runBatch(addItem);
    for (int w = 1; w <= count; w++) {
      client.update(
          "INSERT INTO warehouse VALUES (?, ?, ?, 0.1, 300000)",
          w,
          client.letters(6, 10),
          client.letters(41, 71));
      loadStock(client, w);
      for (int d = 1; d <= DISTRICTS; d++) {
        client.update(
            "INSERT INTO district VALUES (?, ?, ?, ?, 0.05, 30000, ?)",
            w,
            d,
            client.letters(6, 10),
            client.letters(41, 71),
            CUSTOMERS + 1);
        loadDistrict(client, w, d);
      }
    }
  }

  private static void loadStock(Client client, int w) throws SQLException {
    String add = "INSERT INTO stock VALUES (?, ?, ?, ?, 0, 0, 0, ?)";
    for (int item = 1; item <= ITEMS; item++) {
      client.addToBatch(
          add, w, item, client.between(10, 100), client.letters(240, 240), client.letters(26, 50));
      if (item % 5000 == 0) {
        client.runBatch(add);
        client.commit();
      }
    }
  }

  private static void loadDistrict(Client client, int w, int d) throws SQLException {
    String addCustomer = "INSERT INTO customer VALUES (?, ?, ?, ?, ?, ?, ?, 0.2, -10, 10, 1, 0, ?)";
    for (int id = 1; id <= CUSTOMERS; id++) {
      client.addToBatch(
          addCustomer,
          w,
          d,
          id,
          client.letters(8, 16),
          lastName(id % 1000),
          client.letters(57, 87),
          id % 10 == 0 ? "BC" : "GC",
          client.letters(300, 500));
      client.addToBatch(ADD_HISTORY, w, d, w, d, id, 10, client.letters(12, 24));
      boolean delivered = id <= DELIVERED;
      int lines = client.between(5, 15);
      // 1009 and the count of customers share no factor, so each gets one order.
      client.addToBatch(
          ADD_ORDER,
          w,
          d,
          id,
          id * 1009 % CUSTOMERS + 1,
          delivered ? client.between(1, 10) : null,
          lines);
      if (!delivered) {
        client.addToBatch(ADD_NEW_ORDER, w, d, id);
      }
      for (int line = 1; line <= lines; line++) {
        client.addToBatch(
            ADD_LINE,
            w,
            d,
            id,
            line,
            client.between(1, ITEMS),
            w,
            delivered ? "2024-01-01" : null,
            5,
            delivered ? BigDecimal.ZERO : client.money(1, 999_999),
            client.letters(24, 24));
      }
    }
    for (String batch : List.of(addCustomer, ADD_HISTORY, ADD_ORDER, ADD_NEW_ORDER, ADD_LINE)) {
      client.runBatch(batch);
    }
    client.commit();
  }
}
