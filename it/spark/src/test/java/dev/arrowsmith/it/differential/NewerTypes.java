package dev.arrowsmith.it.differential;

import dev.arrowsmith.it.support.JavaValues;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantBuilder;

/** {@code VARIANT} and {@code TIME}. Only some rounds have them, because ORC files cannot. */
final class NewerTypes {
  private static final List<String> DOCUMENTS =
      List.of("null", "7", "\"Straße\"", "[]", "{\"a\":[1.5,{\"b\":true}]}");
  private static final RandomType VARIANT =
      new RandomType(
          Variant.class.getName(),
          "variant",
          false,
          r ->
              JavaValues.external(
                  JavaValues.unchecked(
                      () -> VariantBuilder.parseJson(RandomType.pick(r, DOCUMENTS), false))));
  private static final RandomType TIME =
      new RandomType(
          LocalTime.class.getName(),
          "time",
          false,
          r -> LocalTime.MIDNIGHT.minusNanos(r.nextInt(9) * 1000L));

  private NewerTypes() {}

  static RandomType draw(Random random) {
    boolean hasTime = !SparkBuildInfo.spark_version().startsWith("4.0.");
    RandomType leaf = random.nextBoolean() && hasTime ? TIME : VARIANT;
    return RandomType.pick(random, List.of(leaf, leaf, leaf.inList(), leaf.inMap()));
  }
}
