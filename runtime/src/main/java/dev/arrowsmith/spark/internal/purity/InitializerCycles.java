package dev.arrowsmith.spark.internal.purity;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;

/**
 * Finds classes whose static initializers need each other. Their constants depend on which class a
 * JVM happens to touch first.
 */
final class InitializerCycles {
  private final ClassFiles classes;
  private final Map<Class<?>, Set<Class<?>>> triggered = new HashMap<>();

  InitializerCycles(ClassFiles classes) {
    this.classes = classes;
  }

  void requireNone(Class<?> type) {
    for (Class<?> other : triggeredBy(type)) {
      if (other != type && triggeredBy(other).contains(type)) {
        throw new Unprovable(
            "reads a constant of "
                + ClassFiles.nameOf(type)
                + ", whose static initializer and that of "
                + ClassFiles.nameOf(other)
                + " need each other");
      }
    }
  }

  private Set<Class<?>> triggeredBy(Class<?> type) {
    return triggered.computeIfAbsent(type, this::search);
  }

  private Set<Class<?>> search(Class<?> type) {
    Set<Class<?>> found = new LinkedHashSet<>();
    Body initializer = classes.staticInitializer(type);
    if (initializer != null) {
      scan(initializer, found, new HashSet<>());
    }
    return found;
  }

  private void scan(Body body, Set<Class<?>> found, Set<Body> seen) {
    if (!seen.add(body)) {
      return;
    }
    for (AbstractInsnNode instruction : body.instructions()) {
      if (instruction instanceof FieldInsnNode field) {
        touch(body, field.owner, "", "", found, seen);
      } else if (instruction instanceof MethodInsnNode call) {
        touch(body, call.owner, call.name, call.desc, found, seen);
      } else if (instruction instanceof InvokeDynamicInsnNode lambda && Call.isLambda(lambda)) {
        Handle target = (Handle) lambda.bsmArgs[1];
        touch(body, target.getOwner(), target.getName(), target.getDesc(), found, seen);
      }
    }
  }

  private void touch(
      Body from,
      String ownerName,
      String name,
      String descriptor,
      Set<Class<?>> found,
      Set<Body> seen) {
    Class<?> owner = from.load(ownerName);
    // Code from elsewhere was compiled without this class, and so cannot name it.
    if (ClassFiles.isPlatform(owner) || !ClassFiles.sameOrigin(owner, from.owner())) {
      return;
    }
    for (Class<?> supertype : ClassFiles.supertypes(owner)) {
      Body initializer = classes.staticInitializer(supertype);
      if (initializer != null && found.add(supertype)) {
        scan(initializer, found, seen);
      }
    }
    Body callee = classes.inherited(owner, name, descriptor);
    if (callee != null) {
      scan(callee, found, seen);
    }
  }
}
