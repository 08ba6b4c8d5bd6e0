/** The command line: {@code quarry serve} and {@code quarry sql}. */
package dev.quarry.server.cli;
