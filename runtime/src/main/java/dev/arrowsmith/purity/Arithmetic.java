package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.Body;
import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.bytecode.Unprovable;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.JumpInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;

/** Recognizes methods that cost less than looking their result up would. */
public final class Arithmetic {
  private static final Pattern CHEAP_OWNER =
      Pattern.compile("java/lang/(Math|Boolean|Byte|Short|Integer|Long|Float|Double)");

  private Arithmetic() {}

  /** Whether the method only computes on numbers, with no loop and no call but to {@code Math}. */
  public static boolean isAll(Method method) {
    if (!Stream.of(method.getParameterTypes()).allMatch(Arithmetic::isNumber)
        || !isNumber(method.getReturnType())) {
      return false;
    }
    try {
      Body body = new ClassFiles().body(method);
      Set<AbstractInsnNode> passed = new HashSet<>();
      for (AbstractInsnNode step : body.instructions()) {
        passed.add(step);
        if (step instanceof InvokeDynamicInsnNode
            || (step instanceof JumpInsnNode jump && passed.contains(jump.label))
            || (step instanceof MethodInsnNode call
                && !CHEAP_OWNER.matcher(call.owner).matches()
                && !call.owner.endsWith("Exception"))) {
          return false;
        }
      }
      return true;
    } catch (Unprovable unreadable) {
      return false;
    }
  }

  private static boolean isNumber(Class<?> type) {
    return MethodType.methodType(type).unwrap().returnType().isPrimitive();
  }
}
