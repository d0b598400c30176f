package dev.arrowsmith.examples.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.runtime.FunctionException;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.io.ParseException;

class GeoTest {
  private static byte[] square(int left) throws ParseException {
    String text = "POLYGON ((%d 0, %d 0, %2$d 2, %1$d 2, %1$d 0))".formatted(left, left + 2);
    return Wkb.toSql(Geo.shapeOf(text));
  }

  @Test
  void shapesPassAsWellKnownBinary() throws ParseException {
    try (RootAllocator allocator = new RootAllocator();
        VarBinaryVector shapes = new VarBinaryVector("shapes", allocator)) {
      shapes.setSafe(0, square(0));
      shapes.setSafe(2, square(1));
      shapes.setValueCount(3);
      try (VarBinaryVector centres = GeoArrow.centroid(shapes, allocator);
          VarCharVector texts = GeoArrow.shapeText(centres, allocator);
          GeoArrow.LiesInKernel inFirst = GeoArrow.liesIn(square(0));
          BitVector inside = inFirst.apply(shapes, allocator)) {
        assertThat(texts).hasToString("[POINT (1 1), null, POINT (2 1)]");
        assertThat(inside).hasToString("[true, null, false]");
      }
      assertThat(GeoArrow.unionOf(shapes).getArea()).isEqualTo(6);

      shapes.setSafe(2, new byte[] {1});
      assertThatThrownBy(() -> GeoArrow.centroid(shapes, allocator))
          .isInstanceOf(FunctionException.class)
          .hasMessageContainingAll("centroid", "Wkb.fromSql", "while converting shape")
          .hasCauseInstanceOf(ParseException.class);
    }
  }
}
