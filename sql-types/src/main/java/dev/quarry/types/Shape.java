package dev.quarry.types;

/** What a geometry column may hold. */
public enum Shape {
  /** Any of the others. */
  GEOMETRY,
  POINT,
  LINESTRING,
  POLYGON,
  MULTIPOINT,
  MULTILINESTRING,
  MULTIPOLYGON,
  GEOMCOLLECTION;

  public boolean holds(Shape value) {
    return this == value
        || this == GEOMETRY
        || (this == GEOMCOLLECTION && value.compareTo(MULTIPOINT) >= 0);
  }

  /** By its name in upper case, in SQL or in WKT. */
  public static Shape named(String name) {
    return name.equals("GEOMETRYCOLLECTION") ? GEOMCOLLECTION : valueOf(name);
  }
}
