package dev.quarry.server.status;

/** Ends a request with an HTTP status and a line of text. */
final class Refusal extends RuntimeException {
  final int status;

  Refusal(int status, String message) {
    super(message);
    this.status = status;
  }
}
