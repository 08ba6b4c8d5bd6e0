package dev.quarry.executor;

import dev.quarry.coprocessor.Coprocessor;
import dev.quarry.coprocessor.scan.TableAccess;
import dev.quarry.executor.write.LoadFileOperator;
import dev.quarry.executor.write.WriteContext;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.operators.Resources;

/**
 * What the operators of one session run in. They keep hold of it, so none of it is ever replaced.
 *
 * @param largeScanRows from this estimate on, a scan is worth lanes and the column copy
 */
public record ExecutionEnvironment(
    EvaluationContext context,
    TableAccess access,
    WriteContext writes,
    LoadFileOperator.FileSource files,
    Coprocessor coprocessor,
    Resources resources,
    SystemRows systemRows,
    int largeScanRows) {}
