/**
 * The locks on whole tables and on the whole database, which are held in memory. Locks on rows
 * belong to the store.
 */
package dev.quarry.catalog.lock;
