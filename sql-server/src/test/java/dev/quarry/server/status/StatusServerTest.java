package dev.quarry.server.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusServerTest {
  @TempDir Path directory;
  private LocalDatabase database;
  private Session owner;
  private StatusServer server;

  @BeforeEach
  void start() throws IOException {
    database = LocalDatabase.open(directory);
    owner = database.engine().openSession();
    run(
        "CREATE DATABASE d",
        "CREATE TABLE d.t (id INT PRIMARY KEY)",
        "INSERT INTO d.t VALUES (1), (2)",
        "CREATE USER admin IDENTIFIED BY 'pä:ss', guest IDENTIFIED BY 'guest'",
        "GRANT ALL ON *.* TO admin");
    server =
        new StatusServer(
            database.engine(),
            directory,
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            null,
            false);
  }

  @AfterEach
  void stop() {
    server.close();
    owner.close();
    database.close();
  }

  private void run(String... statements) {
    Stream.of(statements).forEach(sql -> owner.execute(sql).close());
  }

  private static String base64(String text) {
    return BaseEncoding.base64().encode(text.getBytes(UTF_8));
  }

  private HttpRequest.Builder request(String path, String login) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path));
    return login.isEmpty() ? request : request.header("Authorization", "Basic " + base64(login));
  }

  /** The status, and then the body. */
  private static String send(HttpRequest.Builder request) throws Exception {
    HttpResponse<String> response =
        HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body();
  }

  private HttpRequest.Builder plan(String login, String statement) {
    return request("/plan", login).POST(HttpRequest.BodyPublishers.ofString(statement));
  }

  private String explain(String login, String statement) throws Exception {
    return send(plan(login, statement).header("Quarry-Database", base64("d")));
  }

  @Test
  void givesHealthAndMetricsToAnyone() throws Exception {
    assertThat(send(request("/health", ""))).isEqualTo("200 ok\n");
    assertThat(send(request("/metrics", "")).lines())
        .contains(
            "quarry_statement_seconds_count 5",
            "quarry_statement_seconds_bucket{le=\"+Inf\"} 5",
            "quarry_rows_affected_total 3.0",
            "quarry_connections 1.0")
        .anyMatch(line -> line.startsWith("jvm_memory_used_bytes"));
    assertThat(send(request("/other", ""))).startsWith("404");
    database.close();
    assertThat(send(request("/health", ""))).startsWith("503");
  }

  @Test
  void keepsThePageBehindTheRulesOfALogin() throws Exception {
    for (String login : List.of("", "admin", "admin:", "admin:wrong", "nobody:x", "root:")) {
      assertThat(send(request("/", login))).startsWith("401");
      assertThat(send(request("/state", login))).startsWith("401");
      assertThat(explain(login, "SELECT 1")).startsWith("401");
    }
    assertThat(send(request("/", "admin:pä:ss"))).startsWith("200 <!doctype html>");
    run("ALTER USER admin ACCOUNT LOCK", "ALTER USER guest REQUIRE SSL");
    assertThat(send(request("/", "admin:pä:ss"))).startsWith("401").contains("locked");
    assertThat(send(request("/", "guest:guest"))).startsWith("401");
    assertThat(database.engine().vitals().connections()).isOne();
  }

  @Test
  void showsAnAccountOnlyWhatItMaySee() throws Exception {
    try (Result running = owner.execute("SELECT '<b>\"private' FROM d.t")) {
      assertThat(send(request("/state", "admin:pä:ss")))
          .contains("SELECT '<b>\\\"private' FROM d.t", "INSERT INTO d.t VALUES (...)")
          .doesNotContain("pä:ss", "PROCESSLIST");
      assertThat(send(request("/state", "guest:guest")))
          .contains("\"running\":[]")
          .doesNotContain("private", "INSERT INTO");
      assertThat(running.next()).isNotNull();
    }
    assertThat(explain("guest:guest", "SELECT * FROM t")).contains("Access denied");
  }

  @Test
  void plansAStatementAndRunsNothing() throws Exception {
    assertThat(explain("admin:pä:ss", "DELETE FROM t WHERE id = 1"))
        .contains("-> Delete t", "PointGet t");
    for (String statement : List.of("SELECT 1; DELETE FROM t", "ANALYZE SELECT 1")) {
      assertThat(explain("admin:pä:ss", statement)).contains("error in your SQL syntax");
    }
    assertThat(send(plan("admin:pä:ss", "SELECT 1"))).startsWith("400");
    try (Result left = owner.execute("SELECT COUNT(*) FROM d.t")) {
      assertThat(left.next().column(0).boxed(0)).isEqualTo(2L);
    }
  }
}
