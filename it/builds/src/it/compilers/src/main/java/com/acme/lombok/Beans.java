package com.acme.lombok;

import dev.arrowsmith.ArrowUdf;
import java.util.List;
import lombok.AllArgsConstructor;
import lombok.Data;
import lombok.Getter;
import lombok.Setter;
import lombok.Value;
import lombok.experimental.Accessors;

/** Has no Lombok annotation itself, and its beans look complete before Lombok has run. */
public class Beans {
  @ArrowUdf
  static Parcel sameParcel(Parcel parcel) {
    return parcel;
  }

  @Data
  @Accessors(chain = true)
  static class Parcel {
    public String label;
    private double weightKg;
    private List<Stop> stops;
  }

  @Value
  static class Stop {
    boolean isLast;
    Place place;
  }

  @Getter
  @AllArgsConstructor
  static class Place {
    private final String zipCode;
    @Setter private int floor;
  }
}
