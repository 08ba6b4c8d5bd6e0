package dev.quarry.server.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.io.Resources;
import java.io.IOException;

/**
 * The status page, put together as one document.
 *
 * @param securityPolicy lets a browser run the page's own script and style, and nothing else
 */
record Page(String html, String securityPolicy) {
  static Page load() throws IOException {
    String style = read("page.css");
    String script = read("page.js");
    return new Page(
        read("page.html").replace("/* page.css */", style).replace("/* page.js */", script),
        "default-src 'none'; connect-src 'self'; img-src data:; frame-ancestors 'none'; form-action 'none'; style-src %s; script-src %s"
            .formatted(hash(style), hash(script)));
  }

  /** A browser hashes the text with its line ends made uniform. */
  private static String read(String name) throws IOException {
    return Resources.toString(Resources.getResource(Page.class, name), UTF_8).replace("\r\n", "\n");
  }

  private static String hash(String text) {
    return "'sha256-"
        + BaseEncoding.base64().encode(Hashing.sha256().hashString(text, UTF_8).asBytes())
        + "'";
  }
}
