/** Accounts, their passwords and privileges, and what follows from them. */
@NullMarked
package dev.quarry.catalog.access;

import org.jspecify.annotations.NullMarked;
