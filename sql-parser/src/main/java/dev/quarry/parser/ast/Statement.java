package dev.quarry.parser.ast;

/** One SQL statement. */
public sealed interface Statement
    permits Query, Dml, Ddl, Show, Control, Invocation, Dcl, Diagnostics {}
