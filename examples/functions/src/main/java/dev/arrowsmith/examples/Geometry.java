package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlType;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.complex.StructVector;

/** Takes and returns structs, as records and as Arrow vectors. */
public final class Geometry {
  /** A point in the plane. */
  public record Point(double x, double y) {}

  /** A point by its distance from the origin and its angle in radians. */
  public record Polar(double radius, double angle) {}

  private Geometry() {}

  /** The point in polar coordinates. */
  @ArrowUdf
  public static Polar toPolar(Point point) {
    return new Polar(Math.hypot(point.x(), point.y()), Math.atan2(point.y(), point.x()));
  }

  /** The point mirrored in the diagonal. NULL coordinates stay NULL. */
  @ArrowUdf
  public static void mirror(
      @SqlType("x double, y double") StructVector points,
      @Out @SqlType("x double, y double") StructVector out) {
    Buffers.validity(out).put(Buffers.validity(points));
    copy(points.getChild("y", Float8Vector.class), out.getChild("x", Float8Vector.class));
    copy(points.getChild("x", Float8Vector.class), out.getChild("y", Float8Vector.class));
  }

  private static void copy(Float8Vector from, Float8Vector to) {
    Buffers.validity(to).put(Buffers.validity(from));
    Buffers.values(to).put(Buffers.values(from));
  }
}
