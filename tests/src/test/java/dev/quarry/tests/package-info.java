/** Tests of the whole product, through a real driver. May use anything. */
package dev.quarry.tests;
