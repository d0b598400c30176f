package dev.arrowsmith.purity.bytecode;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.LdcInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;

/**
 * A value that an instruction takes.
 *
 * @param sources the instructions that may have made it; none for a primitive, or for an argument
 *     that a method reference gets later
 * @param types its static type on each path; none for a primitive or {@code null}
 */
public record Operand(Body body, Set<AbstractInsnNode> sources, Set<Class<?>> types) {
  static Operand ofType(Body body, Class<?> type) {
    return new Operand(body, Set.of(), type.isPrimitive() ? Set.of() : Set.of(type));
  }

  public boolean alwaysComesFrom(Predicate<AbstractInsnNode> test) {
    return !sources.isEmpty() && sources.stream().allMatch(test);
  }

  public boolean isLiteral(Predicate<String> test) {
    return alwaysComesFrom(
        source ->
            source instanceof LdcInsnNode ldc && ldc.cst instanceof String text && test.test(text));
  }

  /** The types of an array's elements; for a varargs array, of the arguments themselves. */
  public Set<Class<?>> elementTypes() {
    Set<Class<?>> elements = new LinkedHashSet<>();
    if (alwaysComesFrom(this::isFilledInPlace)) {
      for (AbstractInsnNode array : sources) {
        body.flow().uses(array).stream()
            .filter(Operand::storesElement)
            .forEach(store -> elements.addAll(body.operand(store.instruction(), 2).types()));
      }
    } else {
      types.forEach(type -> elements.add(type.isArray() ? type.getComponentType() : Object.class));
    }
    return elements;
  }

  private boolean isFilledInPlace(AbstractInsnNode source) {
    return source.getOpcode() == Opcodes.ANEWARRAY
        && body.flow().uses(source).stream().filter(use -> !storesElement(use)).count() == 1;
  }

  private static boolean storesElement(Flow.Use use) {
    return use.instruction().getOpcode() == Opcodes.AASTORE && use.slot() == 0;
  }

  /** Whether this is a lambda that captures nothing, or a comparator built from such lambdas. */
  public boolean isStatelessFunction() {
    return isStatelessFunction(new HashSet<>());
  }

  private boolean isStatelessFunction(Set<AbstractInsnNode> seen) {
    return alwaysComesFrom(source -> seen.add(source) && makesStatelessFunction(source, seen));
  }

  private boolean makesStatelessFunction(AbstractInsnNode source, Set<AbstractInsnNode> seen) {
    if (source instanceof InvokeDynamicInsnNode lambda) {
      return Invocation.isLambda(lambda) && lambda.desc.startsWith("()");
    }
    if (source instanceof MethodInsnNode call && call.owner.equals("java/util/Comparator")) {
      return Invocation.of(body, call).operands().stream()
          .allMatch(o -> o.isStatelessFunction(seen));
    }
    if (source instanceof MethodInsnNode call) {
      return Invocation.of(body, call).is(Pattern.class, "asPredicate", "asMatchPredicate");
    }
    // Reading a static field is checked on its own, and passes only for a stateless function.
    return source.getOpcode() == Opcodes.GETSTATIC;
  }
}
