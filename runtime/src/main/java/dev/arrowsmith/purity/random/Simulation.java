package dev.arrowsmith.purity.random;

import dev.arrowsmith.purity.bytecode.Body;
import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.bytecode.Invocation;
import dev.arrowsmith.purity.bytecode.Trail;
import dev.arrowsmith.purity.bytecode.ValueTypes;
import java.io.OutputStream;
import java.io.Writer;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;

/**
 * Follows calls for {@link Randomness}: into the function's own code in full, and a little way into
 * libraries. For the rest it guesses what becomes of the arguments.
 */
final class Simulation {
  /** For the function's own code, and again for all libraries. */
  private static final int MAX_INSTRUCTIONS = 100_000;

  private static final int MAX_RUNS_PER_LIBRARY_CALL = 150;
  private static final int MAX_DEPTH = 40;

  /** The function's nearest helpers are followed however long the rest took. */
  private static final int SURE_DEPTH = 3;

  /** Methods that return something and yet change their receiver or first argument. */
  private static final Pattern CHANGES =
      Pattern.compile(
          "(add|put|append|set|insert|remove|retain|replace|write|offer|push|pop|poll|merge|compute"
              + "|update|delete|increment|decrement|accumulate|getAnd|compareAnd).*");

  /** Methods that write into an array among their later operands. */
  private static final Pattern FILLS =
      Pattern.compile("nextBytes|arraycopy|get|getChars|read|readFully|doFinal");

  private final Class<?> functionClass;
  private final ClassFiles classes;
  private final Heap heap;
  private final Generators generators;
  private final Set<Class<?>> initialized = new HashSet<>();
  private final Set<Object> running = new HashSet<>();
  private int ownInstructions;
  private int libraryInstructions;
  private int libraryRunsLeft;

  Simulation(Class<?> functionClass, ClassFiles classes, Heap heap, Generators generators) {
    this.functionClass = functionClass;
    this.classes = classes;
    this.heap = heap;
    this.generators = generators;
  }

  /** A value of which only the type is known. */
  Set<Thing> unknown(Class<?> type) {
    if (type.isEnum() && !ClassFiles.isPlatform(type)) {
      return Thing.union(
          Stream.of(type.getDeclaredFields())
              .filter(Field::isEnumConstant)
              .map(this::readStatic)
              .toList());
    }
    return ValueTypes.isPlain(type) ? Set.of() : Set.of(heap.make(Thing.Kind.OPAQUE, type, ""));
  }

  Set<Thing> readStatic(Field field) {
    Class<?> owner = field.getDeclaringClass();
    if (owner == System.class) {
      // What is printed does not come back.
      return Set.of();
    }
    Class<?> element = field.getType();
    while (element.isArray()) {
      element = element.getComponentType();
    }
    boolean mayHoldCode =
        !ValueTypes.isImmutablePlatformType(element) && !ValueTypes.isLogger(element);
    Body initializer = classes.staticInitializer(owner);
    if (mayHoldCode && initializer != null && initialized.add(owner)) {
      int call = heap.enter(0);
      int budget = libraryRunsLeft;
      try {
        libraryRunsLeft = MAX_RUNS_PER_LIBRARY_CALL;
        run(initializer, List.of(), Set.of(), Trail.START);
      } finally {
        libraryRunsLeft = budget;
        heap.enter(call);
      }
    }
    Set<Thing> held = heap.statics.part(field);
    if (held.isEmpty() && Modifier.isFinal(field.getModifiers()) && !field.getType().isEnum()) {
      held.addAll(unknown(field.getType()));
    }
    return new LinkedHashSet<>(held);
  }

  /**
   * Simulates a call.
   *
   * @param chance the draws that decide whether it is made
   */
  Set<Thing> call(Invocation call, List<Set<Thing>> operands, Set<Thing> chance, Trail trail) {
    if (ValueTypes.isLogger(call.owner())) {
      return Set.of();
    }
    if (!isOwn(call.caller().owner()) || isOwn(call.owner())) {
      return dispatch(call, operands, chance, trail);
    }
    libraryRunsLeft = MAX_RUNS_PER_LIBRARY_CALL;
    Set<Thing> result = new LinkedHashSet<>(dispatch(call, operands, chance, trail));
    // A library is not followed to its end, so a draw that goes in is taken to come out.
    Set<Thing> handedOver = surfacedIn(Thing.union(operands));
    if (!handedOver.isEmpty()) {
      change(call, operands, handedOver);
      result.addAll(handedOver);
    }
    result.forEach(thing -> thing.surfaced = thing.isDraw());
    return result;
  }

  /** Leaves out the draws that a library keeps to itself, as for a sample of its timings. */
  private Set<Thing> surfacedIn(Set<Thing> things) {
    return generators.wereUsed() ? Thing.only(Thing.deep(things), t -> t.surfaced) : Set.of();
  }

  private Set<Thing> dispatch(
      Invocation call, List<Set<Thing>> operands, Set<Thing> chance, Trail trail) {
    Body only = classes.onlyTarget(call);
    if (only != null || call.isStatic() || call.isConstructor()) {
      return only != null && isFollowed(only)
          ? run(only, operands, chance, trail)
          : guess(call, operands, chance, trail);
    }
    Set<Thing> receivers = Thing.only(operands.get(0), thing -> thing.isA(call.owner()));
    if (receivers.isEmpty() && isOwn(call.owner())) {
      receivers = unknown(call.owner());
    }
    Set<Thing> result = Thing.signs(operands.get(0));
    Map<Body, Set<Thing>> targets = new LinkedHashMap<>();
    boolean followsAll = !receivers.isEmpty();
    for (Thing receiver : receivers) {
      Thing.Lambda lambda = receiver.lambda;
      Optional<Body> target = target(call, receiver);
      if (lambda != null && lambda.name().equals(call.name())) {
        result.addAll(apply(lambda, operands.subList(1, operands.size()), chance, trail));
      } else if (target.isPresent()) {
        targets.computeIfAbsent(target.get(), body -> Thing.signs(operands.get(0))).add(receiver);
      } else {
        followsAll = false;
      }
    }
    targets.forEach(
        (target, self) ->
            result.addAll(
                run(target, prepend(self, operands.subList(1, operands.size())), chance, trail)));
    if (!followsAll) {
      result.addAll(guess(call, operands, chance, trail));
    }
    return result;
  }

  private Optional<Body> target(Invocation call, Thing receiver) {
    if (receiver.kind == Thing.Kind.OPAQUE && !isOwn(receiver.type)) {
      return Optional.empty();
    }
    Class<?> type = call.isVirtual() ? receiver.type : call.owner();
    return classes.implementations(type, call.name(), call.descriptor()).stream()
        .findFirst()
        .filter(this::isFollowed);
  }

  private boolean isOwn(Class<?> type) {
    return !ClassFiles.isPlatform(type) && ClassFiles.sameOrigin(type, functionClass);
  }

  private boolean isFollowed(Body body) {
    return !body.has(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)
        && !running.contains(body)
        && running.size() < MAX_DEPTH
        && (isOwn(body.owner())
            ? ownInstructions < MAX_INSTRUCTIONS || running.size() < SURE_DEPTH
            : libraryInstructions < MAX_INSTRUCTIONS
                && libraryRunsLeft > 0
                && !Generators.includes(body.owner()));
  }

  Set<Thing> run(Body body, List<Set<Thing>> operands, Set<Thing> chance, Trail from) {
    if (isOwn(body.owner())) {
      ownInstructions += body.method().instructions.size();
    } else {
      libraryInstructions += body.method().instructions.size();
      libraryRunsLeft--;
    }
    running.add(body);
    try {
      return new Activation(this, heap, body, chance, from.then(body.name())).run(operands);
    } finally {
      running.remove(body);
    }
  }

  private Set<Thing> apply(
      Thing.Lambda lambda, List<Set<Thing>> arguments, Set<Thing> chance, Trail trail) {
    Invocation target = lambda.target();
    List<Set<Thing>> operands = new ArrayList<>(lambda.captured());
    operands.addAll(arguments);
    // An interface can have several methods of the lambda's name.
    boolean fits = operands.size() == target.operands().size() - (target.isConstructor() ? 1 : 0);
    if (!fits || !running.add(target.instruction())) {
      return Set.of();
    }
    try {
      return callOrConstruct(target, operands, chance, trail);
    } finally {
      running.remove(target.instruction());
    }
  }

  Set<Thing> callOrConstruct(
      Invocation call, List<Set<Thing>> operands, Set<Thing> chance, Trail trail) {
    if (!call.isConstructor()) {
      return call(call, operands, chance, trail);
    }
    Set<Thing> made = Set.of(heap.make(Thing.Kind.BUILT, call.owner(), call.describe()));
    call(call, prepend(made, operands), chance, trail);
    return made;
  }

  /** What unseen code gets from the objects that it is handed as a {@code type}. */
  Set<Thing> callBack(
      Set<Thing> things, Class<?> type, Set<Thing> argument, Set<Thing> chance, Trail trail) {
    Set<Thing> results = new LinkedHashSet<>();
    for (Thing thing : Thing.only(things, t -> t.kind == Thing.Kind.BUILT && t.isA(type))) {
      Thing.Lambda lambda = thing.lambda;
      if (lambda != null && type.isInterface()) {
        Invocation target = lambda.target();
        int count =
            target.operands().size() - lambda.captured().size() - (target.isConstructor() ? 1 : 0);
        results.addAll(apply(lambda, Collections.nCopies(count, argument), chance, trail));
      } else if (isOwn(thing.type)) {
        for (Method method : type.getDeclaredMethods()) {
          if (Modifier.isAbstract(method.getModifiers())
              || method.getName().matches("toString|initialValue")) {
            List<Set<Thing>> operands =
                prepend(Set.of(thing), Collections.nCopies(method.getParameterCount(), argument));
            classes.implementations(thing.type, method).stream()
                .limit(1)
                .filter(this::isFollowed)
                .forEach(body -> results.addAll(run(body, operands, chance, trail)));
          }
        }
      }
    }
    return results;
  }

  /** Code that is not followed may return or keep anything that it gets, and calls what it can. */
  private Set<Thing> guess(
      Invocation call, List<Set<Thing>> operands, Set<Thing> chance, Trail trail) {
    Set<Thing> given = Thing.union(operands);
    Set<Thing> known = Thing.union(List.of(given, heap.read(given, Thing.CONTENTS), chance));
    known.addAll(surfacedIn(given));
    known.addAll(generators.apply(call, operands, trail));
    List<Class<?>> types = new ArrayList<>(call.isStatic() ? List.of() : List.of(call.owner()));
    Stream.of(Type.getArgumentTypes(call.descriptor()))
        .forEach(type -> types.add(call.caller().load(type)));
    for (int i = call.isConstructor() ? 1 : 0; i < types.size(); i++) {
      known.addAll(
          callBack(
              operands.get(i),
              types.get(i),
              Thing.only(known, t -> t.lambda == null),
              Thing.only(known, Thing::isDraw),
              trail));
    }
    change(call, operands, known);
    return resultOf(call, call.caller().resultOf(call.descriptor()), operands, known);
  }

  /** Puts things into the operands that a method of this name is likely to write. */
  private void change(Invocation call, List<Set<Thing>> operands, Set<Thing> written) {
    if (FILLS.matcher(call.name()).matches()) {
      for (Set<Thing> argument : operands.subList(Math.min(1, operands.size()), operands.size())) {
        heap.addContents(Thing.only(argument, thing -> thing.type.isArray()), written);
      }
    } else if (!operands.isEmpty()
        && !Generators.includes(call.owner())
        && (call.descriptor().endsWith(")V") || CHANGES.matcher(call.name()).matches())) {
      heap.addContents(operands.get(0), written);
      // Streams and writers pass on what they get to those that they wrap.
      Set<Thing> given = Thing.union(operands);
      given.addAll(heap.read(given, Thing.CONTENTS));
      heap.addContents(
          Thing.only(given, t -> t.isA(OutputStream.class) || t.isA(Writer.class)),
          Thing.signs(written));
    }
  }

  private Set<Thing> resultOf(
      Invocation call, Class<?> type, List<Set<Thing>> operands, Set<Thing> known) {
    if (ValueTypes.isPlain(type)) {
      return Thing.signs(known);
    }
    Thing made = heap.make(Thing.Kind.OPAQUE, type, call.describe());
    if (!Generators.includes(type)) {
      made.part(Thing.CONTENTS).addAll(known);
      // It may be an element or a view of what was given.
      return Thing.union(List.of(Set.of(made), known));
    }
    // The argument of a method such as SecureRandom.getInstance is a name, and no seed.
    generators.seed(Set.of(made), call.takes(String.class) ? List.of() : operands, true);
    return Set.of(made);
  }

  private static List<Set<Thing>> prepend(Set<Thing> receiver, List<Set<Thing>> arguments) {
    return Stream.concat(Stream.of(receiver), arguments.stream()).toList();
  }
}
