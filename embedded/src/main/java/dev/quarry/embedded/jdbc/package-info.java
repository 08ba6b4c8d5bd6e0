/**
 * The JDBC interfaces on a {@link dev.quarry.embedded.client.LocalConnection}. Where JDBC leaves a
 * choice, it is that of Connector/J with its default settings.
 *
 * <p>Not public API: programs reach it through {@code dev.quarry.jdbc} and {@code java.sql}.
 */
package dev.quarry.embedded.jdbc;
