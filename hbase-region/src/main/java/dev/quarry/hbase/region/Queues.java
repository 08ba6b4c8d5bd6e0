package dev.quarry.hbase.region;

import com.google.protobuf.ByteString;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * The order in which transactions have come to wait for single keys. They keep their places by
 * asking again. A newcomer may take a free key first, since the next in line may not ask for a
 * while, unless that one has waited long.
 */
final class Queues {
  private static final long ABSENCE_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** By transaction, in the order of arrival. */
  private final Map<Long, Place> places = new LinkedHashMap<>();

  private record Place(ByteString key, long since, long lastAsked) {}

  /** The transaction whose turn at a key comes first, if that is another. */
  synchronized OptionalLong ahead(long transaction, ByteString key) {
    long now = System.nanoTime();
    places.values().removeIf(place -> now - place.lastAsked > ABSENCE_NANOS);
    Place own = places.get(transaction);
    boolean isNewcomer = own == null || !own.key.equals(key);
    for (Map.Entry<Long, Place> first : places.entrySet()) {
      if (first.getValue().key.equals(key)) {
        boolean mayPass = isNewcomer && now - first.getValue().since < PATIENCE_NANOS;
        return (mayPass || first.getKey() == transaction)
            ? OptionalLong.empty()
            : OptionalLong.of(first.getKey());
      }
    }
    return OptionalLong.empty();
  }

  synchronized void stay(long transaction, ByteString key) {
    long now = System.nanoTime();
    Place own = places.get(transaction);
    if (own != null && own.key.equals(key)) {
      places.put(transaction, new Place(key, own.since, now));
    } else {
      places.remove(transaction);
      places.put(transaction, new Place(key, now, now));
    }
  }

  synchronized void leave(long transaction) {
    places.remove(transaction);
  }
}
