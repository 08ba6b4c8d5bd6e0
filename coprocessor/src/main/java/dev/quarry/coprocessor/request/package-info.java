/**
 * The serialised form of a fragment, for a store whose data lies in another process. Within one
 * process a fragment is handed over as it is.
 */
package dev.quarry.coprocessor.request;
