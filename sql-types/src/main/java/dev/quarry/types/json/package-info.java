/** JSON values in their binary form, their text, their order and paths into them. */
package dev.quarry.types.json;
