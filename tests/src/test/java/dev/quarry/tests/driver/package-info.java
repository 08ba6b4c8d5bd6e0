/**
 * What an application sees through Connector/J: statements, transfers of every size, and logins.
 */
package dev.quarry.tests.driver;
