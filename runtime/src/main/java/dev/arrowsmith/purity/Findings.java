package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.bytecode.Trail;
import dev.arrowsmith.purity.bytecode.Unprovable;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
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
  private final Map<Class<?>, Trail> constantHolders = new LinkedHashMap<>();
  private final HashKeys keys = new HashKeys();
  private @Nullable String obstacle;
  private @Nullable UnaryOperator<String> hashOrder;
  private boolean mayHashByIdentity;

  /** Runs a check, and notes why it failed if it does. */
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

  /** Notes a class whose static initializer builds something that the function reads. */
  void readsConstantOf(Class<?> type, Trail trail) {
    constantHolders.putIfAbsent(type, trail);
  }

  Map<Class<?>, Trail> constantHolders() {
    return constantHolders;
  }

  HashKeys keys() {
    return keys;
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
      hashOrder = why -> trail.explain(finding + ", whose keys may " + why);
    }
  }

  void holdsUnordered(Field field, Order order) {
    unorderedFields.merge(field, order, (a, b) -> a == b ? a : Order.SALTED);
  }

  void iterates(Field field, Trail trail) {
    iteratedFields.putIfAbsent(field, trail);
  }

  Judgement verdict() {
    iteratedFields.forEach(
        (field, trail) -> {
          Order order = unorderedFields.get(field);
          if (order != null) {
            exposes(order, ClassFiles.nameOf(field), trail);
          }
        });
    if (obstacle != null) {
      return Judgement.unproven(obstacle);
    }
    if (hashOrder != null && mayHashByIdentity) {
      return Judgement.unproven(hashOrder.apply("have identity hash codes"));
    }
    if (hashOrder != null && keys.mayTie()) {
      return Judgement.unproven(hashOrder.apply("collide and not be comparable"));
    }
    return Judgement.PURE;
  }
}
