package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.Flow;
import dev.arrowsmith.purity.bytecode.Invocation;
import dev.arrowsmith.purity.bytecode.Operand;
import dev.arrowsmith.purity.bytecode.ValueTypes;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;

/**
 * Watches what may become a key of a hash table. A crowded bucket is a tree, which orders keys with
 * equal hash codes by {@code compareTo} or, failing that, by identity. So lists or dates as keys
 * can make the table's order differ from run to run.
 */
final class HashKeys {
  private static final Set<String> INSERTS =
      Set.of("add", "put", "putIfAbsent", "merge", "compute", "computeIfAbsent");

  private boolean insertsTying;
  private boolean insertsUnknown;
  private boolean hidesTying;

  /** Whether a hash table may have keys that it can only order by identity. */
  boolean mayTie() {
    return insertsTying || (insertsUnknown && hidesTying);
  }

  /** Notes a value whose type is lost in an {@code Object}. */
  void hide(Class<?> type) {
    hidesTying |= type != Object.class && !ValueTypes.breaksTies(type);
  }

  /** Notes a call of a platform method. */
  void note(Invocation call) {
    if (call.is(Collectors.class, "toMap", "groupingBy")) {
      insertResultOf(call.argument(0));
    } else if (mayBeHashed(call.owner()) && INSERTS.contains(call.name())) {
      call.argument(0).types().forEach(this::insert);
    } else if (call.is(Collectors.class, "toSet", "toCollection")
        || call.is(Collections.class, "addAll")
        || (mayBeHashed(call.owner())
            && (call.isConstructor() || call.name().endsWith("All"))
            && (call.takes(Collection.class) || call.takes(Map.class)))) {
      insertsUnknown = true;
    }
    hidesTying |= makesElements(call);
  }

  private static boolean mayBeHashed(Class<?> owner) {
    return owner != Object.class
        && (owner.isAssignableFrom(HashMap.class) || owner.isAssignableFrom(HashSet.class));
  }

  private void insertResultOf(Operand function) {
    insertsUnknown |= function.sources().isEmpty();
    for (AbstractInsnNode source : function.sources()) {
      insert(
          source instanceof InvokeDynamicInsnNode lambda && Invocation.isLambda(lambda)
              ? function.body().load(((Type) lambda.bsmArgs[2]).getReturnType())
              : Object.class);
    }
  }

  private void insert(Class<?> key) {
    insertsUnknown |= key == Object.class;
    insertsTying |= key != Object.class && !ValueTypes.breaksTies(key);
  }

  /** Whether the platform itself puts dates, entries or collections in a stream or a collection. */
  private static boolean makesElements(Invocation call) {
    if (call.is(Collectors.class, "groupingBy", "partitioningBy")) {
      return !call.lastOperand()
          .alwaysComesFrom(
              source ->
                  source instanceof MethodInsnNode downstream
                      && downstream.owner.equals(Type.getInternalName(Collectors.class))
                      && downstream.name.matches("counting|joining|summing.*|averaging.*"));
    }
    return call.name().equals("datesUntil") || (call.name().equals("entrySet") && !isLoop(call));
  }

  /** In a loop over a map's entries, each has a type again before it goes anywhere. */
  private static boolean isLoop(Invocation entrySet) {
    Flow flow = entrySet.caller().flow();
    return !entrySet.isDeferred()
        && flow.uses(entrySet.instruction()).stream()
            .allMatch(
                set ->
                    calls(set, "iterator")
                        && flow.uses(set.instruction()).stream().allMatch(HashKeys::isStep));
  }

  private static boolean isStep(Flow.Use iterator) {
    return calls(iterator, "hasNext")
        || (calls(iterator, "next")
            && iterator.instruction().getNext().getOpcode() == Opcodes.CHECKCAST);
  }

  private static boolean calls(Flow.Use use, String name) {
    return use.instruction() instanceof MethodInsnNode call && call.name.equals(name);
  }
}
