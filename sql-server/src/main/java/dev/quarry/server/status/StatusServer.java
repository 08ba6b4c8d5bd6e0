package dev.quarry.server.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.quarry.engine.Engine;
import dev.quarry.engine.Session;
import dev.quarry.kv.StoreException;
import dev.quarry.protocol.transport.Tls;
import dev.quarry.types.error.SqlException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Answers the requests of the status port. It is closed before the engine. */
public final class StatusServer implements AutoCloseable {
  private static final int THREADS = 8;
  private static final int MAX_STATEMENT_BYTES = 1 << 20;
  private static final String TEXT = "text/plain";
  private static final String JSON = "application/json";

  /**
   * A page of another site cannot send a header like this, and so cannot use the browser's login.
   */
  private static final String DATABASE_HEADER = "Quarry-Database";

  private record Response(int status, String type, String body) {
    Response(String type, String body) {
      this(HttpURLConnection.HTTP_OK, type, body);
    }
  }

  private final Engine engine;
  private final boolean insecure;
  private final Page page = Page.load();
  private final Metrics metrics;
  private final HttpServer http;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS,
          new ThreadFactoryBuilder().setNameFormat("quarry-status-%d").setDaemon(true).build());

  /**
   * Starts to listen.
   *
   * @param tls null for plain HTTP
   * @param insecure whether root logs in with no password
   */
  public StatusServer(
      Engine engine,
      Path dataDirectory,
      InetSocketAddress address,
      @Nullable Tls tls,
      boolean insecure)
      throws IOException {
    this.engine = engine;
    this.insecure = insecure;
    // In seconds. By default a client that stalls keeps its thread for ever.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "10");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "60");
    if (tls == null) {
      http = HttpServer.create(address, 0);
    } else {
      HttpsServer secured = HttpsServer.create(address, 0);
      secured.setHttpsConfigurator(new HttpsConfigurator(tls.jdkContext()));
      http = secured;
    }
    metrics = new Metrics(engine, dataDirectory);
    http.createContext("/", this::handle);
    http.setExecutor(threads);
    http.start();
  }

  public int port() {
    return http.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Response response;
      try {
        response = answer(exchange);
      } catch (Refusal refusal) {
        response = new Response(refusal.status, TEXT, refusal.getMessage() + "\n");
      } catch (SqlException error) {
        response =
            new Response(HttpURLConnection.HTTP_BAD_REQUEST, TEXT, error.getMessage() + "\n");
      } catch (StoreException failure) {
        response =
            new Response(HttpURLConnection.HTTP_UNAVAILABLE, TEXT, failure.getMessage() + "\n");
      }
      send(response, exchange);
    }
  }

  private Response answer(HttpExchange exchange) throws IOException {
    String method = exchange.getRequestMethod().replace("HEAD", "GET");
    return switch (method + " " + exchange.getRequestURI().getPath()) {
      case "GET /health" -> {
        engine.checkHealth();
        yield new Response(TEXT, "ok\n");
      }
      case "GET /metrics" -> new Response(TEXT + "; version=0.0.4", metrics.scrape());
      case "GET /" -> {
        logIn(exchange).close();
        yield new Response("text/html", page.html());
      }
      case "GET /state" -> {
        try (Session session = logIn(exchange)) {
          yield new Response(JSON, new PageData(engine, session).state());
        }
      }
      case "POST /plan" -> plan(exchange);
      default ->
          throw new Refusal(HttpURLConnection.HTTP_NOT_FOUND, "There are /, /health and /metrics.");
    };
  }

  private Session logIn(HttpExchange exchange) {
    return new WebClient(exchange).logIn(engine, insecure);
  }

  private Response plan(HttpExchange exchange) throws IOException {
    try (Session session = logIn(exchange)) {
      String database = exchange.getRequestHeaders().getFirst(DATABASE_HEADER);
      if (database == null || !BaseEncoding.base64().canDecode(database)) {
        throw new Refusal(
            HttpURLConnection.HTTP_BAD_REQUEST, DATABASE_HEADER + " must be given in Base64.");
      }
      byte[] statement = exchange.getRequestBody().readNBytes(MAX_STATEMENT_BYTES + 1);
      if (statement.length > MAX_STATEMENT_BYTES) {
        throw new Refusal(
            HttpURLConnection.HTTP_ENTITY_TOO_LARGE, "The statement is longer than 1 MB.");
      }
      return new Response(
          JSON,
          new PageData(engine, session)
              .plan(
                  new String(BaseEncoding.base64().decode(database), UTF_8),
                  new String(statement, UTF_8)));
    }
  }

  private void send(Response response, HttpExchange exchange) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", response.type + "; charset=utf-8");
    headers.set("Content-Security-Policy", page.securityPolicy());
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Cache-Control", "no-store");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(response.status, -1);
    } else {
      byte[] body = response.body.getBytes(UTF_8);
      exchange.sendResponseHeaders(response.status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
    metrics.close();
  }
}
