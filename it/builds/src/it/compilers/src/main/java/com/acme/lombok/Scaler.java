package com.acme.lombok;

import dev.arrowsmith.ArrowUdf;
import lombok.NoArgsConstructor;

/** Has no usable constructor until Lombok has run. */
@NoArgsConstructor
public class Scaler {
  private double factor = 2;

  Scaler(double factor) {
    this.factor = factor;
  }

  @ArrowUdf
  double scaled(double x) {
    return x * factor;
  }
}
