/** What is known about the contents of tables, and how it is gathered. */
package dev.quarry.catalog.statistics;
