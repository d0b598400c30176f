package dev.arrowsmith.purity.random;

import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.bytecode.Invocation;
import dev.arrowsmith.purity.bytecode.Trail;
import dev.arrowsmith.runtime.internal.PerClass;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.xbean.asm9.tree.AbstractInsnNode;

/** Says what a call does to a generator of random numbers: makes one, seeds it or draws from it. */
final class Generators {
  private static final Pattern DRAW = Pattern.compile("next.*|ints|longs|doubles|generateSeed");

  private static final Set<String> INTERFACES =
      Set.of(
          "java.util.random.RandomGenerator",
          "org.apache.commons.math3.random.RandomGenerator",
          "org.apache.commons.rng.UniformRandomProvider");

  private static final ClassValue<Boolean> IS_GENERATOR =
      new PerClass<>(
          type ->
              ClassFiles.supertypes(type).stream().anyMatch(t -> INTERFACES.contains(t.getName())));

  private final Thing clock = new Thing(Thing.Kind.CLOCK, void.class, "", 0);
  private final Map<AbstractInsnNode, Thing> draws = new HashMap<>();
  private final Heap heap;
  private final Class<?> functionClass;
  private boolean used;

  Generators(Heap heap, Class<?> functionClass) {
    this.heap = heap;
    this.functionClass = functionClass;
  }

  static boolean includes(Class<?> type) {
    return IS_GENERATOR.get(type);
  }

  /** Whether a simulated call has drawn anything, at random or not. */
  boolean wereUsed() {
    return used;
  }

  /** The signs of chance in the result of a call whose bytecode is not followed. */
  Set<Thing> apply(Invocation call, List<Set<Thing>> operands, Trail trail) {
    if (heap.isSetUp()) {
      return Set.of();
    }
    boolean onGenerator = !call.isStatic() && includes(call.owner());
    if (call.is(Math.class, "random")
        || call.is(StrictMath.class, "random")
        || call.is(UUID.class, "randomUUID")
        || (call.is(Collections.class, "shuffle") && operands.size() == 1)) {
      return draw(call, "", trail);
    } else if (onGenerator && DRAW.matcher(call.name()).matches()) {
      return drawFrom(operands.get(0), call, trail);
    } else if (call.is(Collections.class, "shuffle")
        || (call.is(BigInteger.class, "<init>", "probablePrime") && call.takes(Random.class))) {
      return drawFrom(operands.get(operands.size() - 1), call, trail);
    } else if (onGenerator && (call.isConstructor() || call.name().equals("setSeed"))) {
      if (call.isConstructor()) {
        operands.get(0).forEach(made -> made.origin = call.describe());
      }
      seed(operands.get(0), operands.subList(1, operands.size()), call.isConstructor());
    } else if (readsClock(call)) {
      return Set.of(clock);
    }
    return Set.of();
  }

  /**
   * Seeds generators, unless the seed is missing or comes from the clock. A drawn seed stays in
   * them.
   */
  void seed(Set<Thing> generators, List<Set<Thing>> seed, boolean atBirth) {
    Set<Thing> sources = Thing.deep(Thing.union(seed));
    boolean repeatable =
        !seed.isEmpty()
            && sources.stream()
                .noneMatch(thing -> thing.kind == Thing.Kind.CLOCK || isUnseeded(thing));
    heap.addContents(generators, Thing.only(sources, Thing::isDraw));
    for (Thing generator : generators) {
      // A seed only adds to the entropy of a SecureRandom, unless it was asked for by algorithm.
      boolean adds = generator.kind == Thing.Kind.BUILT && generator.isA(SecureRandom.class);
      if (repeatable && !adds) {
        heap.markSeeded(generator, atBirth);
      }
    }
  }

  private boolean isUnseeded(Thing thing) {
    return includes(thing.type) && !heap.isSeeded(thing);
  }

  private Set<Thing> drawFrom(Set<Thing> value, Invocation call, Trail trail) {
    used = true;
    Set<Thing> generators = Thing.only(value, thing -> includes(thing.type));
    for (Thing generator : generators) {
      if (isUnseeded(generator)) {
        return draw(call, generator.origin.isEmpty() ? "" : " on " + generator.origin, trail);
      }
    }
    // A library is not followed to its end, so there a generator may have been seeded unseen.
    return generators.isEmpty() && ClassFiles.sameOrigin(call.caller().owner(), functionClass)
        ? draw(call, "", trail)
        : Set.of();
  }

  private Set<Thing> draw(Invocation call, String generator, Trail trail) {
    used = true;
    String finding = trail.explain("draws random numbers with " + call.describe() + generator);
    return Set.of(
        draws.computeIfAbsent(
            call.instruction(), at -> heap.make(Thing.Kind.DRAW, void.class, finding)));
  }

  private static boolean readsClock(Invocation call) {
    return call.is(System.class, "nanoTime", "currentTimeMillis")
        || (call.is(Date.class, "<init>") && call.descriptor().equals("()V"))
        || (call.owner().getPackageName().equals("java.time") && call.name().equals("now"));
  }
}
