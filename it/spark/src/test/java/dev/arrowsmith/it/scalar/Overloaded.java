package dev.arrowsmith.it.scalar;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Default;
import java.math.BigInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Overloads, varargs and defaults. */
final class Overloaded {
  private Overloaded() {}

  @ArrowUdf
  static String kindOf(int x) {
    return "int";
  }

  @ArrowUdf
  static String kindOf(long x) {
    return "long";
  }

  @ArrowUdf
  static String kindOf(float x) {
    return "float";
  }

  @ArrowUdf
  static String kindOf(double x) {
    return "double";
  }

  @ArrowUdf(name = "KIND_OF")
  static String kindOfText(String x) {
    return "string";
  }

  @ArrowUdf
  static String kindOf(long a, double b) {
    return "long, double";
  }

  @ArrowUdf
  static String kindOf(double a, long b) {
    return "double, long";
  }

  @ArrowUdf
  static long total(long... terms) {
    return LongStream.of(terms).sum();
  }

  @ArrowUdf
  static String joined(String separator, @Nullable String... parts) {
    return String.join(separator, parts);
  }

  @ArrowUdf
  static String greeting(
      String firstName, @Default("'it''s'") String word, @Default("2") int times) {
    return (word + " ").repeat(times) + firstName;
  }

  @ArrowUdf
  static long incSlowly(long x) {
    return new BigInteger(Long.toString(x)).add(BigInteger.ONE).longValue();
  }
}
