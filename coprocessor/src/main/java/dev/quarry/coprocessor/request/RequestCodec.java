package dev.quarry.coprocessor.request;

import com.google.common.collect.MoreCollectors;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.quarry.catalog.Records;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.coprocessor.Fragment;
import dev.quarry.coprocessor.proto.FilterMessage;
import dev.quarry.coprocessor.proto.RangeMessage;
import dev.quarry.coprocessor.proto.RequestMessage;
import dev.quarry.coprocessor.proto.ScanMessage;
import dev.quarry.coprocessor.proto.SettingsMessage;
import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.coprocessor.scan.KeyRanges;
import dev.quarry.coprocessor.scan.ScanSpec;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.KeyRange;
import dev.quarry.operators.join.KeySet;
import dev.quarry.types.SqlMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** Writes and reads the protobuf form of a request. */
public final class RequestCodec {
  private RequestCodec() {}

  /** A run of the fragment with the ranges, filters, parameters and outer rows as they now are. */
  public static byte[] encode(
      Fragment fragment, KeyRanges ranges, List<ColumnFilter> filters, Scope scope) {
    RequestMessage.Builder message =
        RequestMessage.newBuilder().setScan(encode(fragment.scan(), scope));
    fragment.steps().forEach(step -> message.addSteps(StepCodec.encode(step, scope)));

    for (int i = 0; i < ranges.count(); i++) {
      KeyRange range = ranges.get(i).toKeyRange();
      message
          .addRangesBuilder()
          .setLow(ByteString.copyFrom(range.low()))
          .setHigh(ByteString.copyFrom(range.high()))
          .setPoint(ranges.get(i).isPoint());
    }
    for (ColumnFilter filter : filters) {
      KeySet keys = filter.values().keys();
      if (keys != null) {
        long[] bitmap = keys.bitmap();
        message
            .addFiltersBuilder()
            .setColumn(filter.column())
            .setMin(keys.min())
            .setMax(keys.max())
            .addAllBitmap(bitmap == null ? List.of() : Longs.asList(bitmap));
      }
    }
    EvaluationContext context = scope.context();
    message
        .getSettingsBuilder()
        .setTimeZone(context.timeZone().getId())
        .setNow(context.now().toString())
        .setStrict(context.isStrict())
        .setKeepsNotes(context.keepsNotes())
        .setSqlMode(SqlMode.format(context.sqlMode()));
    return message.build().toByteArray();
  }

  private static ScanMessage encode(ScanSpec scan, Scope scope) {
    return ScanMessage.newBuilder()
        .setTable(Records.toRecord(scan.table()))
        .setIndexStorageId(scan.index().storageId())
        .addAllColumnIds(scan.columns().stream().map(Column::id).toList())
        .addAllOutput(ExpressionCodec.encode(scan.output(), scope))
        .setMethod(scan.method().name())
        .build();
  }

  public static Request decode(byte[] bytes) {
    RequestMessage message;
    try {
      message = RequestMessage.parseFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException("Not a coprocessor request", e);
    }
    Fragment fragment =
        new Fragment(
            decode(message.getScan()),
            message.getStepsList().stream().map(StepCodec::decode).toList());
    return new Request(
        fragment,
        ranges -> message.getRangesList().forEach(range -> decode(range, ranges)),
        message.getFiltersList().stream().map(RequestCodec::decode).toList(),
        decode(message.getSettings()));
  }

  private static ScanSpec decode(ScanMessage scan) {
    Table table = (Table) Records.toRelation(scan.getTable());
    Index index =
        table.indexes().stream()
            .filter(each -> each.storageId() == scan.getIndexStorageId())
            .collect(MoreCollectors.onlyElement());
    List<Column> columns =
        scan.getColumnIdsList().stream()
            .map(id -> Records.column(id, table.storedColumns()))
            .toList();
    return new ScanSpec(
        table,
        index,
        columns,
        ExpressionCodec.decodeColumns(scan.getOutputList()),
        ScanSpec.Method.valueOf(scan.getMethod()));
  }

  private static void decode(RangeMessage range, KeyRanges ranges) {
    if (range.getPoint()) {
      ranges.addPoint(range.getLow().toByteArray());
    } else {
      ranges.add(new KeyRange(range.getLow().toByteArray(), range.getHigh().toByteArray()));
    }
  }

  private static ColumnFilter decode(FilterMessage filter) {
    long[] bitmap = filter.getBitmapCount() == 0 ? null : Longs.toArray(filter.getBitmapList());
    return ColumnFilter.required(
        filter.getColumn(), new KeySet(filter.getMin(), filter.getMax(), bitmap));
  }

  private static EvaluationContext decode(SettingsMessage settings) {
    EvaluationContext context = new EvaluationContext();
    context.setTimeZone(ZoneId.of(settings.getTimeZone()));
    context.setNow(Instant.parse(settings.getNow()));
    context.setStrict(settings.getStrict());
    context.setKeepsNotes(settings.getKeepsNotes());
    context.setSqlMode(SqlMode.parse(settings.getSqlMode()));
    return context;
  }
}
