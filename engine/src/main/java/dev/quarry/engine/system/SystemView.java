package dev.quarry.engine.system;

import dev.quarry.catalog.Catalog;
import dev.quarry.engine.variables.Variables;
import java.util.Map;

/** What the system tables are computed from. */
public record SystemView(
    Catalog catalog,
    Variables sessionVariables,
    Variables globalVariables,
    Map<String, Long> status) {}
