package dev.arrowsmith.it.types;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.SqlName;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.runtime.Carried;
import java.beans.ConstructorProperties;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Functions on beans of every style. */
public final class BeanFunctions {
  /** Has a generic property. */
  public static class Entity<K> {
    private K id;

    public K getId() {
      return id;
    }

    public void setId(K id) {
      this.id = id;
    }
  }

  /** What {@code Encoders.bean} takes too. */
  public static final class Patient extends Entity<Long> {
    private double weightKg;
    private boolean insured;
    private String url;

    public double getWeightKg() {
      return weightKg;
    }

    public void setWeightKg(double weightKg) {
      if (weightKg < 0) {
        throw new IllegalArgumentException();
      }
      this.weightKg = weightKg;
    }

    public boolean isInsured() {
      return insured;
    }

    public Patient setInsured(boolean insured) {
      this.insured = insured;
      return this;
    }

    public String getURL() {
      return url;
    }

    public void setURL(String url) {
      this.url = url;
    }

    public BigDecimal getFee() {
      return BigDecimal.ONE;
    }
  }

  /** Built by a constructor, a copying setter and a field. */
  static final class Visit {
    public List<Patient> patients;

    @SqlName("ref")
    private final UUID id;

    @SqlType("decimal(5,1)")
    private final BigDecimal cost;

    private String note;

    @ConstructorProperties({"id", "cost"})
    Visit(UUID first, BigDecimal second) {
      id = first;
      cost = second;
    }

    public UUID getId() {
      return id;
    }

    public BigDecimal getCost() throws IOException {
      return cost;
    }

    public Optional<String> getNote() {
      return Optional.ofNullable(note);
    }

    Visit setNote(String text) throws IOException {
      Visit copy = new Visit(id, cost);
      copy.note = text;
      return copy;
    }
  }

  static final class Limits {
    public int low;
    public int high;
  }

  interface Stamped {
    long getTime();
  }

  static final class Clock implements Stamped {
    @Override
    public long getTime() {
      return System.nanoTime();
    }
  }

  static final class Counting {
    static int calls;

    public int getValue() {
      return 1;
    }

    void setValue(int value) {
      calls++;
    }
  }

  record Counter(int value) {
    Counter {
      Counting.calls++;
    }
  }

  static final class CounterBox extends Entity<Counter> {}

  private BeanFunctions() {}

  @ArrowUdf
  static Patient olderPatient(Patient patient) {
    patient.setWeightKg(patient.getWeightKg() + 1);
    return patient;
  }

  @ArrowUdf
  static Visit sameVisit(Visit visit) {
    return visit;
  }

  @ArrowUdf
  static Entity<String> clampedEntity(int value, @Const Limits limits) {
    Entity<String> entity = new Entity<>();
    entity.setId("#" + Math.max(limits.low, Math.min(limits.high, value)));
    return entity;
  }

  @ArrowUdf
  static <T> Entity<T> firstEntity(List<Optional<Entity<T>>> entities) {
    return entities.stream().flatMap(Optional::stream).findFirst().orElse(null);
  }

  @ArrowUdf
  static Stamped stampedBean(int unused) {
    return new Clock();
  }

  @ArrowUdf
  static int countedBean(Counting counting) {
    return 1;
  }

  @ArrowUdf
  static int boxedCounter(CounterBox box) {
    return 1;
  }

  @ArrowUdaf
  static Patient heaviest(List<Patient> patients) {
    return patients.stream().reduce((a, b) -> a.getWeightKg() > b.getWeightKg() ? a : b).get();
  }

  @ArrowUdtf
  static Stream<Limits> sameKey(@Key Limits key, @InputTable List<Entity<Long>> rows) {
    return Stream.of(key);
  }

  @ArrowUdtf
  static Stream<Patient> weighAgain(@InputTable Patient patient) {
    return Stream.of(olderPatient(patient));
  }

  @ArrowUdtf
  static Stream<Carried<Limits>> weightLimits(@InputTable Carried<Patient> patient) {
    Limits limits = new Limits();
    limits.high = (int) patient.value().getWeightKg();
    return Stream.of(patient.with(limits));
  }
}
