package dev.quarry.engine.system;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.variables.Variables;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What the system tables are computed from. */
public record SystemView(
    Catalog catalog,
    Collection<Table> temporaryTables,
    Variables sessionVariables,
    Variables globalVariables,
    Map<String, Long> status,
    Supplier<List<Long>> waitingConnections) {}
