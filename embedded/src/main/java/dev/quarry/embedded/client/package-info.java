/**
 * What the Java API and the JDBC driver share: a connection to an engine in this process, Java
 * values on their way in and out, and failures as {@link java.sql.SQLException}s.
 *
 * <p>Not public API. Every statement runs on its caller's thread, a streamed one too: reading its
 * rows is what drives it.
 */
package dev.quarry.embedded.client;
