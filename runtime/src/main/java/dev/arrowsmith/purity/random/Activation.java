package dev.arrowsmith.purity.random;

import dev.arrowsmith.purity.bytecode.Body;
import dev.arrowsmith.purity.bytecode.Flow;
import dev.arrowsmith.purity.bytecode.Invocation;
import dev.arrowsmith.purity.bytecode.Trail;
import dev.arrowsmith.purity.bytecode.Unprovable;
import dev.arrowsmith.purity.bytecode.ValueTypes;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.LabelNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.TypeInsnNode;
import org.apache.xbean.asm9.tree.VarInsnNode;

/**
 * One simulated run of a method, from top to bottom through all its branches. Whatever is made or
 * changed in code that a draw decides to run depends on that draw.
 */
final class Activation {
  /** Instructions that run or not by chance, from {@code start} up to but without {@code end}. */
  private record Decided(int start, int end, Set<Thing> draws) {}

  private final Simulation simulation;
  private final Heap heap;
  private final Body body;
  private final Flow flow;
  private final List<AbstractInsnNode> code;
  private final Trail trail;
  private final Map<AbstractInsnNode, Set<Thing>> values = new HashMap<>();
  private final Set<Decided> decided = new LinkedHashSet<>();
  private final Set<AbstractInsnNode> entries = new HashSet<>();
  private final Map<AbstractInsnNode, Runnable> optionalEnds = new HashMap<>();
  private boolean loops;

  Activation(Simulation simulation, Heap heap, Body body, Set<Thing> chance, Trail trail) {
    this.simulation = simulation;
    this.heap = heap;
    this.body = body;
    this.flow = body.flowOfEveryValue();
    this.code = body.instructions();
    this.trail = trail;
    decided.add(new Decided(0, code.size(), chance));
    body.method().tryCatchBlocks.forEach(block -> entries.add(block.handler));
  }

  Set<Thing> run(List<Set<Thing>> operands) {
    Iterator<Set<Thing>> next = operands.iterator();
    flow.parameters().forEach(parameter -> values.put(parameter, next.next()));
    pass();
    if (loops && values.values().stream().flatMap(Set::stream).anyMatch(Thing::isDraw)) {
      pass();
    }
    return result();
  }

  private void pass() {
    boolean live = true;
    for (int i = 0; i < code.size(); i++) {
      AbstractInsnNode instruction = code.get(i);
      Optional.ofNullable(optionalEnds.remove(instruction)).ifPresent(Runnable::run);
      if (live || entries.contains(instruction)) {
        Set<Thing> chance = chanceAt(i);
        values.put(instruction, Thing.union(List.of(evaluate(instruction, chance), chance)));
        live = branch(instruction, i);
      }
    }
  }

  private Set<Thing> result() {
    List<AbstractInsnNode> returns = code.stream().filter(Flow::returns).toList();
    List<Set<AbstractInsnNode>> returned =
        returns.stream().map(this::returnedBy).distinct().toList();
    // If all paths return one variable, the choice of path does not matter unless one throws.
    Stream<AbstractInsnNode> results =
        returned.size() == 1
            ? Stream.concat(
                returned.get(0).stream(),
                code.stream().filter(i -> i.getOpcode() == Opcodes.ATHROW))
            : returns.stream();
    return Thing.union(results.map(this::valueOf).toList());
  }

  private Set<AbstractInsnNode> returnedBy(AbstractInsnNode exit) {
    Set<AbstractInsnNode> sources = flow.sources(exit, 0);
    return sources.size() == 1
            && sources.iterator().next() instanceof VarInsnNode load
            && load.getOpcode() <= Opcodes.ALOAD
            && flow.sources(load, 0).size() == 1
        ? flow.sources(load, 0)
        : sources;
  }

  private Set<Thing> valueOf(AbstractInsnNode source) {
    return values.getOrDefault(source, Set.of());
  }

  private Set<Thing> operand(AbstractInsnNode instruction, int slot) {
    return Thing.union(flow.sources(instruction, slot).stream().map(this::valueOf).toList());
  }

  /** All that an instruction takes, from a slot on. Only a call takes more than four. */
  private Set<Thing> operandsFrom(AbstractInsnNode instruction, int slot) {
    return Thing.union(IntStream.range(slot, 4).mapToObj(i -> operand(instruction, i)).toList());
  }

  private List<Set<Thing>> arguments(AbstractInsnNode call, String descriptor) {
    return Invocation.slots(call, descriptor).stream().map(slot -> operand(call, slot)).toList();
  }

  private Set<Thing> evaluate(AbstractInsnNode instruction, Set<Thing> chance) {
    try {
      if (instruction instanceof MethodInsnNode method) {
        return simulation.call(
            Invocation.of(body, method), arguments(method, method.desc), chance, trail);
      } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
        return evaluateDynamic(dynamic, chance);
      } else if (instruction instanceof FieldInsnNode access) {
        return access(access, chance);
      }
      return evaluateOther(instruction, chance);
    } catch (Unprovable | LinkageError | TypeNotPresentException missingClass) {
      return Thing.signs(operandsFrom(instruction, 0));
    }
  }

  private Set<Thing> evaluateDynamic(InvokeDynamicInsnNode dynamic, Set<Thing> chance) {
    List<Set<Thing>> arguments = arguments(dynamic, dynamic.desc);
    if (!Invocation.isLambda(dynamic)) {
      Set<Thing> parts = Thing.union(arguments);
      Set<Thing> texts = simulation.callBack(parts, Object.class, Set.of(), chance, trail);
      return Thing.signs(Thing.deep(Thing.union(List.of(parts, texts))));
    }
    Thing function = heap.make(Thing.Kind.BUILT, body.resultOf(dynamic.desc), "");
    function.lambda = new Thing.Lambda(dynamic.name, Invocation.ofLambda(body, dynamic), arguments);
    return Set.of(function);
  }

  private Set<Thing> access(FieldInsnNode access, Set<Thing> chance) {
    Field field = body.field(access);
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    if (access.getOpcode() == Opcodes.GETSTATIC) {
      return simulation.readStatic(field);
    }
    Set<Thing> holders =
        isStatic
            ? Set.of(heap.statics)
            : Thing.only(
                operand(access, 0),
                t -> t.kind != Thing.Kind.BUILT || t.isA(field.getDeclaringClass()));
    if (access.getOpcode() == Opcodes.GETFIELD) {
      Set<Thing> value = heap.read(holders, field);
      return ValueTypes.isPlain(field.getType()) ? Thing.signs(value) : value;
    }
    heap.write(
        holders, field, Thing.union(List.of(operandsFrom(access, isStatic ? 0 : 1), chance)));
    return Set.of();
  }

  private Set<Thing> evaluateOther(AbstractInsnNode instruction, Set<Thing> chance) {
    int opcode = instruction.getOpcode();
    Set<Thing> taken = operandsFrom(instruction, 0);
    if (opcode == Opcodes.ACONST_NULL) {
      return Set.of(heap.nothing);
    } else if (opcode == Opcodes.NEW) {
      Class<?> type = body.load(((TypeInsnNode) instruction).desc);
      return Set.of(heap.make(Thing.Kind.BUILT, type, ""));
    } else if (opcode == Opcodes.NEWARRAY
        || opcode == Opcodes.ANEWARRAY
        || opcode == Opcodes.MULTIANEWARRAY) {
      // An array of arrays stands for its rows too.
      Thing.Kind kind = opcode == Opcodes.MULTIANEWARRAY ? Thing.Kind.OPAQUE : Thing.Kind.BUILT;
      taken.add(heap.make(kind, Object[].class, ""));
      return taken;
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      Set<Thing> element = heap.read(taken, Thing.CONTENTS);
      return opcode == Opcodes.AALOAD ? element : Thing.signs(element);
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      heap.addContents(
          operand(instruction, 0), Thing.union(List.of(operandsFrom(instruction, 1), chance)));
      return Set.of();
    }
    boolean keepsObjects =
        instruction instanceof VarInsnNode
            || opcode == Opcodes.CHECKCAST
            || opcode == Opcodes.ARETURN;
    return keepsObjects ? taken : Thing.signs(taken);
  }

  private Set<Thing> chanceAt(int index) {
    return Thing.union(
        decided.stream()
            .filter(d -> d.start() <= index && index < d.end())
            .map(Decided::draws)
            .toList());
  }

  /** Notes where an instruction may jump, and returns whether the next one may run after it. */
  private boolean branch(AbstractInsnNode instruction, int index) {
    int opcode = instruction.getOpcode();
    List<LabelNode> targets = Flow.jumpTargets(instruction);
    if (targets.isEmpty()) {
      return Flow.fallsThrough(instruction);
    }
    Set<Thing> tested = operandsFrom(instruction, 0);
    // Code that supplies a default generator does not run where one was given.
    if ((opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) && isGiven(tested)) {
      if (opcode == Opcodes.IFNONNULL) {
        entries.addAll(targets);
      }
      return opcode == Opcodes.IFNULL;
    }
    entries.addAll(targets);
    Set<Thing> draws = Thing.only(tested, Thing::isDraw);
    if (!draws.isEmpty()) {
      decided.add(decidedBy(index, draws));
    }
    LabelNode target = targets.get(0);
    if (indexOf(target) < index) {
      loops = true;
    } else if (opcode != Opcodes.GOTO && Flow.fallsThrough(target.getPrevious())) {
      optionalEnds.putIfAbsent(target, heap.startOptional());
    }
    return Flow.fallsThrough(instruction);
  }

  private static boolean isGiven(Set<Thing> value) {
    return !value.isEmpty()
        && value.stream().allMatch(t -> t.lambda != null || Generators.includes(t.type));
  }

  /** The code between a branch and the place where its paths meet again. */
  private Decided decidedBy(int branch, Set<Thing> draws) {
    int start = branch + 1;
    int end = start;
    for (int i = branch; i < end; i++) {
      AbstractInsnNode instruction = code.get(i);
      if (Flow.returns(instruction) || instruction.getOpcode() == Opcodes.ATHROW) {
        end = code.size();
      }
      for (LabelNode target : Flow.jumpTargets(instruction)) {
        int lastJump = lastJumpTo(target);
        end = Math.max(end, Math.max(indexOf(target), lastJump));
        // With the jump that closes a loop, chance decides how often the whole loop runs.
        if (lastJump == i) {
          start = Math.min(start, indexOf(target));
        }
      }
    }
    return new Decided(start, end, draws);
  }

  private int lastJumpTo(LabelNode target) {
    int last = code.size() - 1;
    while (!Flow.jumpTargets(code.get(last)).contains(target)) {
      last--;
    }
    return last;
  }

  private int indexOf(LabelNode label) {
    return body.method().instructions.indexOf(label);
  }
}
