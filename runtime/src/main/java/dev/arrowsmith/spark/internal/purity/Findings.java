package dev.arrowsmith.spark.internal.purity;

import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects what the checks find, including facts that only matter together, into a verdict. */
final class Findings {
  /** What decides the iteration order of a set or map that promises none. */
  enum Order {
    /** The keys' hash codes, as in {@code HashMap}. */
    HASHED,
    /** A salt that each JVM picks, as in {@code Set.of}. */
    SALTED
  }

  private final Map<Field, Order> unorderedFields = new LinkedHashMap<>();
  private final Map<Field, Trail> iteratedFields = new LinkedHashMap<>();
  private @Nullable String obstacle;
  private @Nullable String randomness;
  private @Nullable String drawFromUnknownGenerator;
  private @Nullable String hashOrder;
  private boolean seedsGenerator;
  private boolean mayHashByIdentity;

  /** Runs a check, and carries on if it fails, since randomness may yet turn up. */
  void attempt(Trail trail, Runnable check) {
    try {
      check.run();
    } catch (Unprovable e) {
      obstacle(String.valueOf(e.getMessage()), trail);
    } catch (LinkageError | TypeNotPresentException e) {
      obstacle("needs a class that cannot be loaded: " + e, trail);
    }
  }

  void obstacle(String finding, Trail trail) {
    if (obstacle == null) {
      obstacle = trail.explain(finding);
    }
  }

  boolean isObstructed() {
    return obstacle != null;
  }

  void draws(String finding, Trail trail) {
    if (randomness == null) {
      randomness = trail.explain(finding);
    }
  }

  /** Notes a draw that is random unless the generator is one that the call has seeded. */
  void mayDraw(String finding, Trail trail) {
    if (drawFromUnknownGenerator == null) {
      drawFromUnknownGenerator = trail.explain(finding);
    }
  }

  void seedsGenerator() {
    seedsGenerator = true;
  }

  /** Notes that an object without a stable hash code went where it could become a key. */
  void mayHashByIdentity() {
    mayHashByIdentity = true;
  }

  void exposes(Order order, String collection, Trail trail) {
    String finding = "may depend on the order of " + collection;
    if (order == Order.SALTED) {
      obstacle(finding + ", which differs between JVMs", trail);
    } else if (hashOrder == null) {
      hashOrder = trail.explain(finding + ", whose keys may have identity hash codes");
    }
  }

  void holdsUnordered(Field field, Order order) {
    unorderedFields.merge(field, order, (a, b) -> a == b ? a : Order.SALTED);
  }

  void iterates(Field field, Trail trail) {
    iteratedFields.putIfAbsent(field, trail);
  }

  Verdict verdict() {
    iteratedFields.forEach(
        (field, trail) -> {
          Order order = unorderedFields.get(field);
          if (order != null) {
            exposes(order, ClassFiles.nameOf(field), trail);
          }
        });
    if (randomness != null) {
      return new Verdict(Verdict.Kind.VOLATILE, randomness);
    }
    if (drawFromUnknownGenerator != null && !seedsGenerator) {
      return new Verdict(Verdict.Kind.VOLATILE, drawFromUnknownGenerator);
    }
    if (obstacle != null) {
      return new Verdict(Verdict.Kind.UNPROVEN, obstacle);
    }
    if (hashOrder != null && mayHashByIdentity) {
      return new Verdict(Verdict.Kind.UNPROVEN, hashOrder);
    }
    return new Verdict(Verdict.Kind.PURE, "");
  }
}
