/** Who a session is, what it may do, and the statements that change and show accounts. */
@NullMarked
package dev.quarry.engine.accounts;

import org.jspecify.annotations.NullMarked;
