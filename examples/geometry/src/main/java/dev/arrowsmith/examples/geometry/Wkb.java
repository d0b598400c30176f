package dev.arrowsmith.examples.geometry;

import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKBWriter;

/** Stores a shape of two dimensions as {@code BINARY}, in the well-known binary format. */
final class Wkb {
  private Wkb() {}

  // Readers and writers are not thread-safe, and are cheap to make.
  static Geometry fromSql(byte[] wkb) throws ParseException {
    return new WKBReader().read(wkb);
  }

  static byte[] toSql(Geometry shape) {
    return new WKBWriter().write(shape);
  }
}
