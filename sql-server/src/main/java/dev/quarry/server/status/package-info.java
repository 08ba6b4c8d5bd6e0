/**
 * The HTTP port for operators: health, metrics and the status page. Whatever the page shows of
 * statements, it gets by SQL in a session of the account that has logged in.
 */
package dev.quarry.server.status;
