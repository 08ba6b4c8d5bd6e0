package dev.quarry.benchmarks.application;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The requests of a help desk, in the statements that an ORM would send for them. */
@Command(
    name = "orm",
    description = "Wide rows, UUID keys, small joins, paging, JSON and batches, beside MariaDB.")
public final class TicketBenchmark extends ApplicationBenchmark {
  private static final int TICKETS_PER_ACCOUNT = 10;
  private static final int PAGE = 20;
  private static final List<String> STATES = List.of("new", "open", "waiting", "closed");

  private static final String TICKET =
"""
t.id, t.account_id, t.queue, t.state, t.priority, t.subject, t.body, t.channel, t.locale, t.estimate, t.flagged,
t.properties, t.comment_count, t.version, t.created_at, t.updated_at, t.due_on""";

  private static final String ADD_TICKET =
      "INSERT INTO ticket VALUES (?, ?, ?, ?, ?, ?, ?, 'web', 'en_GB', ?, FALSE, ?, 0, 0, ?, ?, NULL)";
  private static final String ADD_COMMENT =
      "INSERT INTO comment (ticket_id, account_id, body, created_at) VALUES (?, ?, ?, ?)";

  @Option(names = "--accounts", description = "Each has ten tickets at first.")
  int accounts = 20_000;

  @Override
  String name() {
    return "an ORM's shape";
  }

  private static String uuid(String kind, int number) {
    return UUID.nameUUIDFromBytes((kind + number).getBytes(UTF_8)).toString();
  }

  private static LocalDateTime moment(Client client) {
    return LocalDateTime.of(2024, 1, 1, 0, 0).plusSeconds(client.between(0, 30_000_000));
  }

  private int queues() {
    return accounts / 50 + 1;
  }

  private Object[] ticket(Client client, String id, String account) {
    LocalDateTime created = moment(client);
    String properties =
        "{\"browser\": \"%s\", \"tags\": [\"%s\", \"%s\"], \"plan\": {\"seats\": %d}}"
            .formatted(
                client.letters(6, 12),
                client.letters(4, 8),
                client.letters(4, 8),
                client.between(1, 500));
    return new Object[] {
      id,
      account,
      client.between(1, queues()),
      STATES.get(client.between(0, 3)),
      client.between(1, 5),
      client.letters(20, 80),
      client.letters(200, 800),
      client.money(0, 9999),
      properties,
      created,
      created
    };
  }

  @Override
  void load(Client client) throws SQLException {
    client.update(
"""
CREATE TABLE account (id CHAR(36) PRIMARY KEY, email VARCHAR(100) NOT NULL UNIQUE, name VARCHAR(100), secret CHAR(60),
  settings JSON, created_at DATETIME(6))""");
    client.update(
"""
CREATE TABLE ticket (id CHAR(36) PRIMARY KEY, account_id CHAR(36) NOT NULL, queue INT, state VARCHAR(20), priority TINYINT,
  subject VARCHAR(200), body TEXT, channel VARCHAR(20), locale VARCHAR(10), estimate DECIMAL(8,2), flagged BOOL, properties JSON,
  comment_count INT, version INT, created_at DATETIME(6), updated_at DATETIME(6), due_on DATE,
  KEY (queue, created_at), FOREIGN KEY (account_id) REFERENCES account (id))""");
    client.update(
"""
CREATE TABLE comment (id BIGINT PRIMARY KEY AUTO_INCREMENT, ticket_id CHAR(36) NOT NULL, account_id CHAR(36) NOT NULL, body TEXT,
  created_at DATETIME(6), FOREIGN KEY (ticket_id) REFERENCES ticket (id))""");
    String addAccount =
        "INSERT INTO account VALUES (?, ?, ?, ?, '{\"theme\": \"dark\", \"digest\": true}', ?)";
    for (int account = 0; account < accounts; account++) {
      client.addToBatch(
          addAccount,
          uuid("account", account),
          account + "@example.com",
          client.letters(8, 30),
          client.letters(60, 60),
          moment(client));
      for (int i = 0; i < TICKETS_PER_ACCOUNT; i++) {
        client.addToBatch(
            ADD_TICKET,
            ticket(
                client,
                uuid("ticket", account * TICKETS_PER_ACCOUNT + i),
                uuid("account", account)));
      }
      if (account % 200 == 0 || account == accounts - 1) {
        client.runBatch(addAccount);
        client.runBatch(ADD_TICKET);
        client.commit();
      }
    }
  }

  @Override
  List<String> inconsistencies() {
    return List.of(
"""
SELECT 1 FROM ticket LEFT JOIN (SELECT ticket_id, COUNT(*) AS n FROM comment GROUP BY ticket_id) c ON c.ticket_id = id
WHERE comment_count <> COALESCE(n, 0)""");
  }

  /** Each request first finds its user. */
  @Override
  void transact(Client client) throws SQLException {
    String account =
        (String)
            client
                .row(
                    "SELECT id, email, name, secret, settings, created_at FROM account WHERE email = ?",
                    client.between(0, accounts - 1) + "@example.com")[0];
    String ticket = uuid("ticket", client.between(0, accounts * TICKETS_PER_ACCOUNT - 1));
    int choice = client.between(1, 100);
    if (choice <= 35) {
      client.row(
          "SELECT "
              + TICKET
              + ", a.name, a.email FROM ticket t JOIN account a ON a.id = t.account_id WHERE t.id = ?",
          ticket);
      client.query(
          "SELECT c.id, c.body, c.created_at, a.name FROM comment c LEFT JOIN account a ON a.id = c.account_id WHERE c.ticket_id = ? ORDER BY c.id",
          ticket);
    } else if (choice <= 55) {
      int queue = client.between(1, queues());
      client.row("SELECT COUNT(*) FROM ticket WHERE queue = ?", queue);
      client.query(
          "SELECT "
              + TICKET
              + " FROM ticket t WHERE t.queue = ? ORDER BY t.created_at DESC LIMIT ? OFFSET ?",
          queue,
          PAGE,
          PAGE * client.between(0, 2));
    } else if (choice <= 70) {
      client.query(
          "SELECT id, subject, JSON_EXTRACT(properties, '$.tags') FROM ticket WHERE account_id = ? AND state <> ? AND JSON_EXTRACT(properties, '$.plan.seats') > ?",
          account,
          "closed",
          100);
    } else if (choice <= 82) {
      Object version =
          client.row("SELECT t.version, " + TICKET + " FROM ticket t WHERE t.id = ?", ticket)[0];
      client.update(
          "UPDATE ticket SET state = ?, properties = JSON_SET(properties, '$.editor', ?), updated_at = ?, version = version + 1 WHERE id = ? AND version = ?",
          STATES.get(client.between(0, 3)),
          account,
          moment(client),
          ticket,
          version);
    } else if (choice <= 92) {
      int count = client.between(1, 10);
      client.update(
          "UPDATE ticket SET comment_count = comment_count + ? WHERE id = ?", count, ticket);
      for (int i = 0; i < count; i++) {
        client.addToBatch(ADD_COMMENT, ticket, account, client.letters(50, 300), moment(client));
      }
      client.runBatch(ADD_COMMENT);
    } else {
      client.update(
          ADD_TICKET,
          ticket(
              client,
              new UUID(client.random.nextLong(), client.random.nextLong()).toString(),
              account));
    }
  }
}
