package com.acme.lombok;

import dev.arrowsmith.ArrowUdaf;
import lombok.AccessLevel;
import lombok.experimental.FieldDefaults;

/** Looks valid before Lombok has run, but its field then turns private. */
@ArrowUdaf
@FieldDefaults(level = AccessLevel.PRIVATE)
public class Total {
  long sum;

  void add(long x) {
    sum += x;
  }

  void merge(Total other) {
    sum += other.sum;
  }

  long result() {
    return sum;
  }
}
