package com.acme;

import dev.arrowsmith.ArrowUdaf;

/** An aggregate with primitive state, some of it private. */
@ArrowUdaf
public final class Mean {
  double sum;
  private long rowCount;

  void add(double value) {
    sum += value;
    rowCount++;
  }

  void merge(Mean other) {
    sum += other.sum;
    rowCount += other.rowCount;
  }

  double result() {
    return sum / rowCount;
  }
}
