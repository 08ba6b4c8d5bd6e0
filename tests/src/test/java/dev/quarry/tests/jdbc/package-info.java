/**
 * One suite for two drivers: Quarry's own, and Connector/J on a Quarry server. With {@code
 * -Dmysql=URL}, Connector/J talks to a real MySQL instead, which is where the expected values come
 * from.
 */
package dev.quarry.tests.jdbc;
