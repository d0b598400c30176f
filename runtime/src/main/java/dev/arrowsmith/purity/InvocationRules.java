package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.Body;
import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.bytecode.Invocation;
import dev.arrowsmith.purity.bytecode.Trail;
import dev.arrowsmith.purity.bytecode.Unprovable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;

/** Checks a call: follows it into bytecode, or judges the platform method that it names. */
final class InvocationRules {
  private final ClassFiles classes;
  private final Reachability reachability;
  private final Identity identity;
  private final Findings findings;

  InvocationRules(
      ClassFiles classes, Reachability reachability, Identity identity, Findings findings) {
    this.classes = classes;
    this.reachability = reachability;
    this.identity = identity;
    this.findings = findings;
  }

  void check(Invocation call, Trail trail) {
    Type[] parameters = Type.getArgumentTypes(call.descriptor());
    for (int i = 0; i < parameters.length; i++) {
      identity.assign(call.argument(i).types(), call.caller().load(parameters[i]));
    }
    for (Identity.Exposure exposure : Identity.Exposure.values()) {
      if (exposure.isMadeBy(call)) {
        checkExposure(exposure, call, trail);
        return;
      }
    }
    if (call.isStatic() && call.owner().isEnum() && isCompilerMadeValues(call)) {
      reachability.instantiate(call.owner(), trail);
    } else {
      follow(call, trail);
    }
  }

  private static boolean isCompilerMadeValues(Invocation call) {
    return call.name().equals("values") && call.descriptor().startsWith("()");
  }

  private void checkExposure(Identity.Exposure exposure, Invocation call, Trail trail) {
    Set<Class<?>> receivers = call.operands().get(0).types();
    if (!call.isVirtual()) {
      // A super call skips the receiver's own method.
      receivers = Set.of(call.owner());
      reachability.reachImplementations(call.owner(), call.name(), call.descriptor(), trail);
    }
    identity.expose(exposure, receivers, trail);
  }

  private void follow(Invocation call, Trail trail) {
    Body target = classes.onlyTarget(call);
    if (target != null) {
      reachability.reach(target, trail);
      return;
    }
    // Overrides of platform methods were reached when their class was instantiated.
    if (call.isVirtual() && !ClassFiles.isPlatform(call.owner())) {
      reachability.callVirtual(call.owner(), call.name(), call.descriptor(), trail);
    } else {
      reachability.reachImplementations(call.owner(), call.name(), call.descriptor(), trail);
    }
    Class<?> platformOwner = classes.platformOwner(call);
    if (platformOwner != null) {
      checkPlatform(call, platformOwner, trail);
    }
  }

  private void checkPlatform(Invocation call, Class<?> owner, Trail trail) {
    String readsDefault = Defaults.readBy(call);
    if (readsDefault != null) {
      throw new Unprovable("calls " + call.describe() + ", which " + readsDefault);
    }
    if (!JdkMethods.isPure(owner, call.name(), call.descriptor())) {
      throw new Unprovable("calls " + call.describe() + ", which is not known to be pure");
    }
    checkArgumentExposure(call, trail);
    checkOrder(call, trail);
    findings.keys().note(call);
    // A sorted table runs its comparator on every lookup.
    if ((call.is(TreeMap.class, "<init>") || call.is(TreeSet.class, "<init>"))
        && call.takes(Comparator.class)
        && !call.argument(0).isStatelessFunction()) {
      throw new Unprovable("builds a sorted collection whose comparator may keep state");
    }
    if (hidesIdentity(call)) {
      findings.mayHashByIdentity();
    }
  }

  /** Whether the call yields objects with identity hash codes under no type but {@code Object}. */
  private static boolean hidesIdentity(Invocation call) {
    return call.owner() == EnumSet.class
        || call.owner() == EnumMap.class
        || call.is(Matcher.class, "results")
        || (call.is(Object.class, "<init>")
            && call.operands().get(0).types().contains(Object.class))
        || (call.name().equals("clone")
            && call.instruction().getNext().getOpcode() != Opcodes.CHECKCAST);
  }

  private void checkArgumentExposure(Invocation call, Trail trail) {
    boolean builds = call.owner() == StringBuilder.class || call.owner() == StringBuffer.class;
    if (call.takes(Object[].class)) {
      if (call.is(String.class, "format", "formatted") || call.is(Arrays.class, "toString")) {
        identity.expose(Identity.Exposure.TEXT, call.lastOperand().elementTypes(), trail);
      } else if (call.is(Objects.class, "hash") || call.is(Arrays.class, "hashCode")) {
        identity.expose(Identity.Exposure.HASH, call.lastOperand().elementTypes(), trail);
      }
    } else if (call.takes(Object.class)) {
      if (builds && !call.name().equals("equals")) {
        identity.expose(Identity.Exposure.TEXT, call.lastOperand().types(), trail);
      } else if (call.is(String.class, "valueOf") || call.is(Objects.class, "toString")) {
        identity.expose(Identity.Exposure.TEXT, call.argument(0).types(), trail);
      } else if (call.is(Objects.class, "hashCode")) {
        identity.expose(Identity.Exposure.HASH, call.argument(0).types(), trail);
      }
    }
  }

  private static boolean isSalted(Invocation call) {
    return call.is(Set.class, "copyOf")
        || call.is(Map.class, "ofEntries", "copyOf")
        || (call.is(Set.class, "of") && (call.operands().size() > 1 || call.takes(Object[].class)))
        || (call.is(Map.class, "of") && call.operands().size() > 2);
  }

  /** A set or map without a promised order is harmless for as long as it only serves lookups. */
  private void checkOrder(Invocation call, Trail trail) {
    boolean salted = isSalted(call);
    boolean collects =
        call.is(Collectors.class, "toSet", "toMap", "groupingBy") && !call.takes(Supplier.class);
    if (!salted
        && !collects
        && !call.is(HashMap.class, "<init>")
        && !call.is(HashSet.class, "<init>")) {
      return;
    }
    Findings.Order order = salted ? Findings.Order.SALTED : Findings.Order.HASHED;
    boolean iterated = collects || call.isDeferred();
    if (!iterated) {
      for (AbstractInsnNode source :
          salted ? Set.of(call.instruction()) : call.operands().get(0).sources()) {
        TableUses uses = new TableUses(classes, call.caller(), source, 1);
        uses.storedIn().forEach(field -> findings.holdsUnordered(field, order));
        iterated |= uses.isIterated();
      }
    }
    if (iterated) {
      findings.exposes(order, call.describe(), trail);
    }
  }
}
