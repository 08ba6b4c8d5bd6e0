/** Functions of strings, which see text as UTF-8 whatever its character set. */
package dev.quarry.expression.function.text;
