package dev.arrowsmith.purity.bytecode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.IincInsnNode;
import org.apache.xbean.asm9.tree.JumpInsnNode;
import org.apache.xbean.asm9.tree.LabelNode;
import org.apache.xbean.asm9.tree.LookupSwitchInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;
import org.apache.xbean.asm9.tree.TableSwitchInsnNode;
import org.apache.xbean.asm9.tree.TryCatchBlockNode;
import org.apache.xbean.asm9.tree.VarInsnNode;
import org.jspecify.annotations.Nullable;

/**
 * Links each reference in a method from the instruction that makes it to those that take it,
 * through local variables and the stack. A parameter's source is a stand-in load instruction, and a
 * caught exception's is the label of its handler.
 */
public final class Flow {
  /** An instruction that takes a value. For a call, the slot is also the callee's local. */
  public record Use(AbstractInsnNode instruction, int slot) {}

  private static final Set<AbstractInsnNode> NONE = Set.of();

  private final MethodNode method;
  private final boolean everyValue;
  private final List<AbstractInsnNode> parameters = new ArrayList<>();

  /** The sources of each local, and then of each stack slot, before each instruction. */
  private final Map<AbstractInsnNode, List<Set<AbstractInsnNode>>> frames = new HashMap<>();

  private final Map<Use, Set<AbstractInsnNode>> sources = new LinkedHashMap<>();
  private final Map<AbstractInsnNode, List<Use>> uses = new HashMap<>();
  private final Deque<AbstractInsnNode> pending = new ArrayDeque<>();

  /**
   * Follows the values of a method.
   *
   * @param everyValue whether to follow primitives too, and to count each load or store of a local
   *     variable as an instruction that takes a value and makes one
   */
  Flow(MethodNode method, boolean everyValue) {
    this.method = method;
    this.everyValue = everyValue;
    List<Set<AbstractInsnNode>> entry =
        new ArrayList<>(Collections.nCopies(method.maxLocals, NONE));
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      addParameter(entry, Type.getType(Object.class));
    }
    for (Type type : Type.getArgumentTypes(method.desc)) {
      addParameter(entry, type);
    }
    merge(method.instructions.getFirst(), entry);
    while (!pending.isEmpty()) {
      step(pending.pop());
    }
    sources.forEach(
        (use, from) -> from.forEach(s -> uses.computeIfAbsent(s, k -> new ArrayList<>()).add(use)));
  }

  public AbstractInsnNode parameter(int slot) {
    return parameters.get(slot);
  }

  /** The source of each parameter, the receiver first. */
  public List<AbstractInsnNode> parameters() {
    return parameters.stream().distinct().toList();
  }

  public Set<AbstractInsnNode> sources(AbstractInsnNode instruction, int slot) {
    return sources.getOrDefault(new Use(instruction, slot), NONE);
  }

  public List<Use> uses(AbstractInsnNode source) {
    return uses.getOrDefault(source, List.of());
  }

  public boolean hasEmptyStackBefore(AbstractInsnNode instruction) {
    List<Set<AbstractInsnNode>> frame = frames.get(instruction);
    return frame != null && frame.size() == method.maxLocals;
  }

  public static boolean fallsThrough(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    // GOTO to RETURN spans the unconditional jumps, the switches and the returns.
    return opcode != Opcodes.ATHROW && (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN);
  }

  public static boolean returns(AbstractInsnNode instruction) {
    return instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN;
  }

  public static List<LabelNode> jumpTargets(AbstractInsnNode instruction) {
    if (instruction instanceof JumpInsnNode jump) {
      return List.of(jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      return Stream.concat(table.labels.stream(), Stream.of(table.dflt)).toList();
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      return Stream.concat(lookup.labels.stream(), Stream.of(lookup.dflt)).toList();
    }
    return List.of();
  }

  private void addParameter(List<Set<AbstractInsnNode>> entry, Type type) {
    int slot = parameters.size();
    AbstractInsnNode standIn = new VarInsnNode(Opcodes.ALOAD, slot);
    parameters.addAll(Collections.nCopies(type.getSize(), standIn));
    if (everyValue || type.getSort() >= Type.ARRAY) {
      entry.set(slot, Set.of(standIn));
    }
  }

  private void step(AbstractInsnNode instruction) {
    List<Set<AbstractInsnNode>> frame = new ArrayList<>(frames.get(instruction));
    int index = method.instructions.indexOf(instruction);
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (method.instructions.indexOf(block.start) <= index
          && index < method.instructions.indexOf(block.end)) {
        List<Set<AbstractInsnNode>> caught = new ArrayList<>(frame.subList(0, method.maxLocals));
        caught.add(Set.of(block.handler));
        merge(block.handler, caught);
      }
    }
    execute(instruction, frame);
    jumpTargets(instruction).forEach(target -> merge(target, frame));
    if (fallsThrough(instruction)) {
      merge(instruction.getNext(), frame);
    }
  }

  private void execute(AbstractInsnNode instruction, List<Set<AbstractInsnNode>> frame) {
    int opcode = instruction.getOpcode();
    int top = frame.size();
    if (instruction instanceof VarInsnNode variable) {
      move(variable, frame);
    } else if (everyValue && instruction instanceof IincInsnNode increment) {
      sources.put(new Use(increment, 0), frame.set(increment.var, Set.of(increment)));
    } else if (opcode >= Opcodes.DUP && opcode <= Opcodes.DUP2_X2) {
      int copied = 1 + (opcode - Opcodes.DUP) / 3;
      int skipped = (opcode - Opcodes.DUP) % 3;
      frame.addAll(top - copied - skipped, List.copyOf(frame.subList(top - copied, top)));
    } else if (opcode == Opcodes.SWAP) {
      Collections.swap(frame, top - 1, top - 2);
    } else {
      StackEffect effect = StackEffect.of(instruction);
      for (int slot = effect.pops() - 1; slot >= 0; slot--) {
        sources.put(new Use(instruction, slot), frame.remove(frame.size() - 1));
      }
      frame.addAll(
          Collections.nCopies(
              effect.pushes(),
              everyValue || effect.pushesReference() ? Set.of(instruction) : NONE));
    }
  }

  private void move(VarInsnNode variable, List<Set<AbstractInsnNode>> frame) {
    int size =
        switch (variable.getOpcode()) {
          case Opcodes.LLOAD, Opcodes.DLOAD, Opcodes.LSTORE, Opcodes.DSTORE -> 2;
          default -> 1;
        };
    for (int i = 0; i < size; i++) {
      boolean loads = variable.getOpcode() <= Opcodes.ALOAD;
      Set<AbstractInsnNode> value =
          loads ? frame.get(variable.var + i) : frame.remove(frame.size() - 1);
      if (everyValue) {
        sources.put(new Use(variable, i), value);
        value = Set.of(variable);
      }
      if (loads) {
        frame.add(value);
      } else {
        frame.set(variable.var + i, value);
      }
    }
  }

  private void merge(@Nullable AbstractInsnNode target, List<Set<AbstractInsnNode>> frame) {
    if (target == null) {
      return;
    }
    List<Set<AbstractInsnNode>> known = frames.putIfAbsent(target, new ArrayList<>(frame));
    boolean changed = known == null;
    for (int i = 0; known != null && i < frame.size(); i++) {
      if (!known.get(i).containsAll(frame.get(i))) {
        Set<AbstractInsnNode> union = new LinkedHashSet<>(known.get(i));
        union.addAll(frame.get(i));
        known.set(i, union);
        changed = true;
      }
    }
    if (changed) {
      pending.push(target);
    }
  }
}
