package dev.arrowsmith.purity.random;

import dev.arrowsmith.purity.bytecode.Body;
import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.bytecode.ConstParameters;
import dev.arrowsmith.purity.bytecode.Invocation;
import dev.arrowsmith.purity.bytecode.Trail;
import dev.arrowsmith.purity.bytecode.Unprovable;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.xbean.asm9.Opcodes;

/**
 * Simulates calls of a function to see whether a random draw reaches its result. It only tells
 * volatile from unproven, never from pure, so it may guess where it cannot follow.
 */
public final class Randomness {
  private final Method function;
  private final ClassFiles classes;
  private final Heap heap = new Heap();
  private final Generators generators;
  private final Simulation simulation;

  private Randomness(Method function, ClassFiles classes) {
    this.function = function;
    this.classes = classes;
    this.generators = new Generators(heap, function.getDeclaringClass());
    this.simulation = new Simulation(function.getDeclaringClass(), classes, heap, generators);
  }

  /** The draw on which the function's result depends, as a finding. */
  public static Optional<String> drawnBy(Method function, ClassFiles classes) {
    try {
      return new Randomness(function, classes).simulate();
    } catch (Unprovable unreadable) {
      return Optional.empty();
    }
  }

  private Optional<String> simulate() {
    Body body = classes.body(function);
    Class<?> owner = body.owner();
    List<Set<Thing>> operands = new ArrayList<>();
    if (!body.has(Opcodes.ACC_STATIC)) {
      operands.add(
          Stream.of(owner.getDeclaredConstructors())
              .filter(c -> c.getParameterCount() == 0)
              .findFirst()
              .map(c -> build(c, body))
              .orElseGet(() -> simulation.unknown(owner)));
    }
    // A table function's state is a result too, since terminate emits it.
    boolean emitsState =
        ClassFiles.supertypes(owner).stream()
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .anyMatch(m -> m.getName().equals("terminate"));
    List<Set<Thing>> outputs = new ArrayList<>(emitsState ? operands : List.of());
    for (int i = 0; i < function.getParameterCount(); i++) {
      boolean constant = ConstParameters.includes(body, i);
      List<Executable> factories =
          constant ? ConstParameters.factories(function, body, i) : List.of();
      Set<Thing> argument =
          factories.isEmpty()
              ? simulation.unknown(function.getParameterTypes()[i])
              : build(factories.get(0), body);
      operands.add(argument);
      outputs.add(constant ? Set.of() : argument);
    }
    // The second call sees what the first has left behind, such as a generator seeded only once.
    for (int call = 1; call == 1 || (call == 2 && generators.wereUsed()); call++) {
      heap.enter(call);
      outputs.add(consume(simulation.run(body, operands, Set.of(), Trail.START)));
      Optional<Thing> draw =
          outputs.stream()
              .flatMap(output -> Thing.deep(output).stream())
              .filter(Thing::isDraw)
              .findFirst();
      if (draw.isPresent()) {
        return Optional.of(draw.get().origin);
      }
    }
    return Optional.empty();
  }

  /** The runtime iterates over a result, and reads the components of its records. */
  private Set<Thing> consume(Set<Thing> result) {
    Set<Thing> all = Thing.deep(result);
    all.addAll(simulation.callBack(all, Iterable.class, Set.of(), Set.of(), Trail.START));
    all.addAll(simulation.callBack(all, Iterator.class, Set.of(), Set.of(), Trail.START));
    for (Thing record : Thing.only(all, t -> t.type.isRecord() && !ClassFiles.isPlatform(t.type))) {
      for (RecordComponent component : record.type.getRecordComponents()) {
        all.addAll(
            simulation.run(
                classes.body(component.getAccessor()),
                List.of(Set.of(record)),
                Set.of(),
                Trail.START));
      }
    }
    return all;
  }

  private Set<Thing> build(Executable factory, Body caller) {
    List<Set<Thing>> arguments =
        Stream.of(factory.getParameterTypes()).map(simulation::unknown).toList();
    return simulation.callOrConstruct(
        Invocation.to(caller, factory), arguments, Set.of(), Trail.START);
  }
}
