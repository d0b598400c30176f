package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.Body;
import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.bytecode.Flow;
import dev.arrowsmith.purity.bytecode.Invocation;
import dev.arrowsmith.purity.bytecode.Unprovable;
import dev.arrowsmith.purity.bytecode.ValueTypes;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.JumpInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.TypeInsnNode;
import org.jspecify.annotations.Nullable;

/**
 * Follows an array or collection to all that is done with it, into helpers and lambdas too. A table
 * that gets out of sight may be both changed and iterated.
 */
final class TableUses {
  private record Tracked(Body body, AbstractInsnNode source, int depth) {}

  private static final Set<String> SIZES = names("size isEmpty containsKey hasNext");
  private static final Set<String> SEARCHES =
      names("contains containsAll containsValue indexOf lastIndexOf");
  private static final Set<String> ELEMENTS =
      names(
          "get getOrDefault next getKey getValue first last floor ceiling floorKey ceilingKey firstKey lastKey getFirst getLast");
  private static final Set<String> ENTRIES =
      names("floorEntry ceilingEntry lowerEntry higherEntry firstEntry lastEntry");
  private static final Set<String> VIEWS = names("keySet values subList");
  private static final Set<String> COPIES = names("clone stream forEach toArray");
  private static final Set<String> UPDATES =
      names(
          "<init> add addAll put putAll putIfAbsent merge compute computeIfAbsent computeIfPresent remove clear");
  private static final Set<String> ARRAY_READERS =
      names("binarySearch copyOf copyOfRange equals stream toString hashCode mismatch compare");

  private final ClassFiles classes;
  private final Set<Tracked> seen = new HashSet<>();
  private final Set<Field> storedIn = new LinkedHashSet<>();
  private @Nullable Body changedIn;
  private boolean iterated;

  /** Follows a value, and the tables inside it down to the given {@link ValueTypes#tableDepth}. */
  TableUses(ClassFiles classes, Body body, AbstractInsnNode source, int depth) {
    this.classes = classes;
    follow(body, source, depth);
  }

  /** A method that writes the table or lets it go where anything could. */
  @Nullable Body changedIn() {
    return changedIn;
  }

  /** Whether its order can be seen, other than through the fields it is stored in. */
  boolean isIterated() {
    return iterated;
  }

  Set<Field> storedIn() {
    return storedIn;
  }

  static boolean isUnmodifiableView(Invocation call) {
    return call.owner() == Collections.class && call.name().startsWith("unmodifiable");
  }

  private static Set<String> names(String spaced) {
    return Set.of(spaced.split(" ", -1));
  }

  private void follow(Body body, AbstractInsnNode source, int depth) {
    if (depth > 0 && seen.add(new Tracked(body, source, depth))) {
      body.flow().uses(source).forEach(use -> use(body, use, depth));
    }
  }

  private void use(Body body, Flow.Use use, int depth) {
    AbstractInsnNode instruction = use.instruction();
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      pass(Invocation.of(body, call), use.slot(), depth);
    } else if (instruction instanceof InvokeDynamicInsnNode lambda && Invocation.isLambda(lambda)) {
      Invocation call = Invocation.ofLambda(body, lambda);
      pass(call, use.slot() + (call.isConstructor() ? 1 : 0), depth);
    } else if (opcode == Opcodes.CHECKCAST) {
      if (!ValueTypes.isImmutable(body.load(((TypeInsnNode) instruction).desc))) {
        follow(body, instruction, depth);
      }
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      follow(body, instruction, depth - 1);
    } else if (opcode == Opcodes.PUTSTATIC) {
      changedIn = body;
      storedIn.add(body.field((FieldInsnNode) instruction));
    } else if (!(instruction instanceof JumpInsnNode)
        && !Set.of(Opcodes.ARRAYLENGTH, Opcodes.INSTANCEOF, Opcodes.POP).contains(opcode)) {
      escape(body);
    }
  }

  private void pass(Invocation call, int slot, int depth) {
    Body target = classes.onlyTarget(call);
    if (target != null && !target.has(Opcodes.ACC_NATIVE)) {
      follow(target, target.flow().parameter(slot), depth);
    } else if (!ClassFiles.isPlatform(call.owner())) {
      escape(call.caller());
    } else if (slot == 0 && !call.isStatic()) {
      receive(call, depth);
    } else if (slot == 0
        && (isUnmodifiableView(call)
            || call.is(Arrays.class, "asList")
            || call.is(Objects.class, "requireNonNull"))) {
      followResult(call, depth);
    } else if (depth == 1 && copiesArgument(call, slot)) {
      iterated = true;
    } else {
      escape(call.caller());
    }
  }

  private void receive(Invocation call, int depth) {
    String name = call.name();
    // A search shows the elements to its argument's equals, so they must be immutable.
    if (SIZES.contains(name) || (depth == 1 && SEARCHES.contains(name))) {
      return;
    }
    if (ELEMENTS.contains(name)) {
      followResult(call, depth - 1);
    } else if (VIEWS.contains(name) || ENTRIES.contains(name)) {
      followResult(call, depth);
    } else if (name.equals("iterator") || name.equals("entrySet")) {
      iterated = true;
      followResult(call, name.equals("entrySet") ? entrySetDepth(depth) : depth);
    } else if (depth == 1 && COPIES.contains(name)) {
      iterated = true;
    } else if (UPDATES.contains(name)) {
      changedIn = call.caller();
    } else {
      escape(call.caller());
    }
  }

  /** Entries are a layer of their own. The cap ends loops such as {@code x = f(x.entrySet())}. */
  private int entrySetDepth(int mapDepth) {
    if (mapDepth > 255) {
      throw new Unprovable("nests tables too deeply");
    }
    return mapDepth + 1;
  }

  private boolean copiesArgument(Invocation call, int slot) {
    Class<?> owner = call.owner();
    boolean collection =
        Collection.class.isAssignableFrom(owner) || Map.class.isAssignableFrom(owner);
    return (owner == Arrays.class && ARRAY_READERS.contains(call.name()))
        || (call.is(System.class, "arraycopy") && slot == 0)
        || call.is(String.class, "<init>", "join", "valueOf")
        || call.is(Collections.class, "min", "max", "binarySearch")
        || call.is(IntStream.class, "of")
        || (collection && (call.isConstructor() || call.name().equals("copyOf")))
        || (collection && Set.of("addAll", "putAll", "containsAll").contains(call.name()));
  }

  private void followResult(Invocation call, int depth) {
    if (!call.isDeferred()) {
      follow(call.caller(), call.instruction(), depth);
    } else if (depth > 0) {
      escape(call.caller());
    }
  }

  private void escape(Body body) {
    changedIn = body;
    iterated = true;
  }
}
