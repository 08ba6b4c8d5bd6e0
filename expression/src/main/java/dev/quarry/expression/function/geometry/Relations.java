package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.BYTES;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.text.Slice;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Puntal;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;
import org.locationtech.jts.operation.relateng.TopologyPredicate;

/**
 * How two geometries, or their bounding boxes, lie to each other. It is NULL if one is empty, or if
 * their dimensions rule the relation out.
 */
public final class Relations {
  private Relations() {}

  @Scalar(
      name = "st_contains",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long contains(Call call, Slice left, Slice right) {
    GeometryPair pair = GeometryPair.onPlane(call, left, right);
    return MixedCollections.areIn(pair)
        ? truth(MixedCollections.contains(pair.left(), pair.right()))
        : test(call, pair, RelatePredicate.contains());
  }

  @Scalar(
      name = "st_within",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long within(Call call, Slice left, Slice right) {
    GeometryPair pair = GeometryPair.onPlane(call, left, right);
    return MixedCollections.areIn(pair)
        ? truth(MixedCollections.contains(pair.right(), pair.left()))
        : test(call, pair, RelatePredicate.within());
  }

  @Scalar(
      name = "st_intersects",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long intersects(Call call, Slice left, Slice right) {
    return test(call, GeometryPair.onPlane(call, left, right), RelatePredicate.intersects());
  }

  @Scalar(
      name = "st_disjoint",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long disjoint(Call call, Slice left, Slice right) {
    return test(call, GeometryPair.onPlane(call, left, right), RelatePredicate.disjoint());
  }

  @Scalar(
      name = "st_equals",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long same(Call call, Slice left, Slice right) {
    return equal(call, GeometryPair.onPlane(call, left, right));
  }

  @Scalar(
      name = "st_touches",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long touches(Call call, Slice left, Slice right) {
    GeometryPair pair = GeometryPair.onPlane(call, left, right);
    return comparesPoints(pair.left(), pair.right()) || comparesPoints(pair.right(), pair.left())
        ? call.nullLong()
        : test(call, pair, RelatePredicate.touches());
  }

  @Scalar(
      name = "st_crosses",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long crosses(Call call, Slice left, Slice right) {
    GeometryPair pair = GeometryPair.onPlane(call, left, right);
    return pair.left().getDimension() == 2 || pair.right().getDimension() == 0
        ? call.nullLong()
        : test(call, pair, RelatePredicate.crosses());
  }

  @Scalar(
      name = "st_overlaps",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long overlaps(Call call, Slice left, Slice right) {
    GeometryPair pair = GeometryPair.onPlane(call, left, right);
    if (pair.left().getDimension() != pair.right().getDimension()) {
      return call.nullLong();
    }
    return MixedCollections.areIn(pair)
        ? truth(MixedCollections.overlap(pair.left(), pair.right()))
        : test(call, pair, RelatePredicate.overlaps());
  }

  @Scalar(
      name = "mbrcontains",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long boxContains(Call call, Slice left, Slice right) {
    return test(call, GeometryPair.onPlane(call, left, right).boxes(), RelatePredicate.contains());
  }

  @Scalar(
      name = "mbrwithin",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long boxWithin(Call call, Slice left, Slice right) {
    return test(call, GeometryPair.onPlane(call, left, right).boxes(), RelatePredicate.within());
  }

  @Scalar(
      name = "mbrcovers",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long boxCovers(Call call, Slice left, Slice right) {
    return test(call, GeometryPair.onPlane(call, left, right).boxes(), RelatePredicate.covers());
  }

  @Scalar(
      name = "mbrcoveredby",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long boxCoveredBy(Call call, Slice left, Slice right) {
    return test(call, GeometryPair.onPlane(call, left, right).boxes(), RelatePredicate.coveredBy());
  }

  @Scalar(
      name = "mbrintersects",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long boxIntersects(Call call, Slice left, Slice right) {
    return test(
        call, GeometryPair.onPlane(call, left, right).boxes(), RelatePredicate.intersects());
  }

  @Scalar(
      name = "mbrdisjoint",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long boxDisjoint(Call call, Slice left, Slice right) {
    return test(call, GeometryPair.onPlane(call, left, right).boxes(), RelatePredicate.disjoint());
  }

  @Scalar(
      name = "mbrtouches",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long boxTouches(Call call, Slice left, Slice right) {
    return test(call, GeometryPair.onPlane(call, left, right).boxes(), RelatePredicate.touches());
  }

  @Scalar(
      name = "mbroverlaps",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long boxOverlaps(Call call, Slice left, Slice right) {
    // Unlike ST_Overlaps, this takes a box that is a mere line to overlap what it crosses.
    return test(
        call,
        GeometryPair.onPlane(call, left, right).boxes(),
        RelatePredicate.matches("T*T***T**"));
  }

  @Scalar(
      name = "mbrequals",
      args = {BYTES, BYTES},
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long sameBox(Call call, Slice left, Slice right) {
    return equal(call, GeometryPair.onPlane(call, left, right).boxes());
  }

  /** Points cannot touch each other. MySQL gives up even if the other side has more than points. */
  private static boolean comparesPoints(Geometry points, Geometry other) {
    return points.getDimension() == 0
        && (other.getDimension() == 0
            || (points instanceof Puntal && MixedCollections.hasLonePoint(other)));
  }

  private static long equal(Call call, GeometryPair pair) {
    if (pair.hasEmpty()) {
      return truth(pair.left().isEmpty() && pair.right().isEmpty());
    }
    return MixedCollections.areIn(pair)
        ? truth(MixedCollections.equal(pair.left(), pair.right()))
        : test(call, pair, RelatePredicate.equalsTopo());
  }

  private static long truth(boolean holds) {
    return holds ? 1 : 0;
  }

  private static long test(Call call, GeometryPair pair, TopologyPredicate relation) {
    return pair.hasEmpty()
        ? call.nullLong()
        : truth(RelateNG.relate(pair.left(), pair.right(), relation));
  }
}
