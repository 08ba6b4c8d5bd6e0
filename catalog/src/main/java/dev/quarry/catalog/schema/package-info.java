/** The immutable description of databases, tables, indexes and views. */
package dev.quarry.catalog.schema;
