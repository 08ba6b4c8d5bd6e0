package dev.quarry.planner.bind;

import java.util.List;

/** A FROM clause whose views have been merged where they can be, and the tables that it names. */
record Sources(BoundQuery rows, List<Source> named) {}
