/**
 * The column copy: a derived, disposable copy of the tables that get large scans. Rows stay the
 * truth, and a scan of the copy gives exactly what the rows would at its snapshot.
 *
 * <p>Tiles cover a table's whole key space. A tile may hold a generation: its rows as of one store
 * version, as a base segment and a small patch segment. Three rules make that exact:
 *
 * <ol>
 *   <li>A commit notes its keys in the tile's change sets before it becomes visible.
 *   <li>A builder installs its change set, waits for the commits in flight, and only then takes its
 *       snapshot. So each commit is in the snapshot or in the change set.
 *   <li>A scan takes its snapshot, then pins a generation that is no newer, with a copy of its
 *       change set. It reads the noted keys from the rows and everything else from the segments.
 * </ol>
 */
package dev.quarry.coprocessor.columns;
