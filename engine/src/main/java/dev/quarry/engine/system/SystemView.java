package dev.quarry.engine.system;

import dev.quarry.catalog.Catalog;
import dev.quarry.engine.variables.Variables;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What the system tables are computed from. */
public record SystemView(
    Catalog catalog,
    Variables sessionVariables,
    Variables globalVariables,
    Map<String, Long> status,
    Supplier<List<Long>> waitingConnections) {}
