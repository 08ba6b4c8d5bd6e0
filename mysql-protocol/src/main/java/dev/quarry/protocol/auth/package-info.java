/** The cryptography of MySQL's authentication plugins. */
@NullMarked
package dev.quarry.protocol.auth;

import org.jspecify.annotations.NullMarked;
