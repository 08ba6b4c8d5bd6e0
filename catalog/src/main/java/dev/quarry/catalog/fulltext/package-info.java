/**
 * What a full-text index holds: how text is cut into words, and the entry of each word in each row.
 */
package dev.quarry.catalog.fulltext;
