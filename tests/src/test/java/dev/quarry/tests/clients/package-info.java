/**
 * Java's drivers, ORMs and migration tools with their default settings. {@code -Dmysql.port} runs
 * the same tests on a MySQL server, which shows that they expect what MySQL does.
 */
package dev.quarry.tests.clients;
