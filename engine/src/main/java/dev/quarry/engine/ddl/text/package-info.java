/**
 * Prints definitions, expressions and queries as MySQL does. The catalog keeps SQL in this form,
 * and SHOW CREATE shows it.
 */
package dev.quarry.engine.ddl.text;
