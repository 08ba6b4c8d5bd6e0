/** Functions of dates and times. They see a TIMESTAMP only as the session's local time. */
package dev.quarry.expression.function.time;
