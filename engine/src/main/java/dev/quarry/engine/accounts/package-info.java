/** Who may log in. */
package dev.quarry.engine.accounts;
