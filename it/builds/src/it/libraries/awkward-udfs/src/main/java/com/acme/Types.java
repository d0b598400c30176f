package com.acme;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.SqlType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;

/** Takes a value of each type that Python has, and gives them back. */
public class Types {
  record Pair(int z, String a) {}

  record Everything(
      boolean flag,
      byte tiny,
      float single,
      byte[] data,
      @SqlType("decimal(20,3)") BigDecimal amount,
      LocalDate day,
      Instant instant,
      LocalDateTime local,
      Duration span,
      List<Long> items,
      Map<String, Double> weights,
      Pair pair) {}

  @ArrowUdf
  static Everything everything(
      boolean flag,
      byte tiny,
      float single,
      byte[] data,
      BigDecimal amount,
      LocalDate day,
      Instant instant,
      LocalDateTime local,
      Duration span,
      List<Long> items,
      Map<String, Double> weights,
      Pair pair) {
    return new Everything(
        flag, tiny, single, data, amount, day, instant, local, span, items, weights, pair);
  }
}
