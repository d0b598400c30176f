package dev.arrowsmith.examples.geometry;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import dev.arrowsmith.SqlConverters;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.operation.union.UnaryUnionOp;

/** Takes and returns shapes, which SQL sees as well-known binary. */
@SqlConverters(Wkb.class)
public final class Geo {
  private Geo() {}

  /** The shape that well-known text describes, such as POINT (1 2). */
  @ArrowUdf
  public static Geometry shapeOf(String text) throws ParseException {
    return new WKTReader().read(text);
  }

  /** The shape as well-known text. */
  @ArrowUdf
  public static String shapeText(Geometry shape) {
    return shape.toText();
  }

  /** The shape's centre of mass. */
  @ArrowUdf
  public static Point centroid(Geometry shape) {
    return shape.getCentroid();
  }

  /** Whether the shape lies in a region, which is parsed once per task. */
  @ArrowUdf
  public static boolean liesIn(Geometry shape, @Const Geometry region) {
    return region.covers(shape);
  }

  /** The union of a group's shapes, or NULL if it has none. */
  @ArrowUdaf
  public static @Nullable Geometry unionOf(List<Geometry> shapes) {
    return UnaryUnionOp.union(shapes);
  }
}
