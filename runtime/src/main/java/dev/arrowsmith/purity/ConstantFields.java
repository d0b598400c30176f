package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.Body;
import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.bytecode.Invocation;
import dev.arrowsmith.purity.bytecode.Operand;
import dev.arrowsmith.purity.bytecode.Trail;
import dev.arrowsmith.purity.bytecode.Unprovable;
import dev.arrowsmith.purity.bytecode.ValueTypes;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.jspecify.annotations.Nullable;

/**
 * Checks access to the fields that outlive a call: static fields and those of enums. Such a field
 * is a constant if pure code builds its value and nothing can change that value afterwards.
 */
final class ConstantFields {
  private final ClassFiles classes;
  private final Reachability reachability;
  private final Findings findings;
  private final Set<Field> checked = new HashSet<>();
  private final Map<Body, List<List<AbstractInsnNode>>> statements = new HashMap<>();

  ConstantFields(ClassFiles classes, Reachability reachability, Findings findings) {
    this.classes = classes;
    this.reachability = reachability;
    this.findings = findings;
  }

  void check(FieldInsnNode access, Reachability.Task task) {
    Body body = task.body();
    Field field = body.field(access);
    boolean ofEnum = ValueTypes.isEnum(field.getDeclaringClass());
    switch (access.getOpcode()) {
      case Opcodes.GETSTATIC -> readStatic(field, access, task);
      case Opcodes.GETFIELD -> {
        if (ofEnum) {
          readEnumField(field, task.trail());
        }
      }
      case Opcodes.PUTSTATIC -> {
        if (!mayWrite(task.initialized(), field)) {
          throw new Unprovable("writes " + ClassFiles.nameOf(field));
        }
      }
      default -> {
        if (ofEnum && !(ValueTypes.isEnum(body.owner()) && body.method().name.equals("<init>"))) {
          throw new Unprovable("writes " + ClassFiles.nameOf(field));
        }
      }
    }
  }

  /** Code that builds one constant may set another too, unless the two could share state. */
  private static boolean mayWrite(@Nullable Field initialized, Field written) {
    return initialized != null
        && (written.equals(initialized)
            || (Modifier.isFinal(written.getModifiers())
                && (ValueTypes.isImmutable(written.getType())
                    || ValueTypes.isImmutable(initialized.getType()))));
  }

  private void readStatic(Field field, FieldInsnNode read, Reachability.Task task) {
    Class<?> owner = field.getDeclaringClass();
    requireFinal(field);
    if (field.isEnumConstant()) {
      reachability.instantiate(owner, task.trail());
    } else if (ClassFiles.isPlatform(owner)) {
      if (!JdkMethods.hasConstant(field)) {
        throw refusal(field, "is not known to be constant");
      }
    } else if (field.isSynthetic() && field.getName().equals("$assertionsDisabled")) {
      throw new Unprovable("has an assert statement, which each JVM may or may not run");
    } else if (!(field.isSynthetic() && field.getName().startsWith("$SwitchMap$"))) {
      int depth = ValueTypes.tableDepth(field.getGenericType());
      if (checked.add(field)) {
        checkValue(field, depth, task.trail());
      }
      if (depth > 0 && depth != ValueTypes.NOT_A_TABLE) {
        TableUses uses = new TableUses(classes, task.body(), read, depth);
        if (uses.isIterated() || !uses.storedIn().isEmpty()) {
          findings.iterates(field, task.trail());
        }
      }
    }
  }

  private void readEnumField(Field field, Trail trail) {
    requireFinal(field);
    if (!ValueTypes.isImmutable(field.getType())) {
      throw refusal(field, "holds an object that could change");
    }
    Class<?> owner = field.getDeclaringClass();
    for (Field constant : (owner.isEnum() ? owner : owner.getSuperclass()).getDeclaredFields()) {
      if (constant.isEnumConstant() && checked.add(constant)) {
        checkValue(constant, 0, trail);
      }
    }
  }

  private void checkValue(Field field, int depth, Trail trail) {
    Body initializer = classes.staticInitializer(field.getDeclaringClass());
    if (initializer == null) {
      return;
    }
    List<Operand> values =
        initializer.instructions().stream()
            .filter(instruction -> initializer.accesses(instruction, Opcodes.PUTSTATIC, field))
            .map(store -> initializer.operand(store, 0))
            .toList();
    boolean mutable = depth > 0;
    if (depth == ValueTypes.NOT_A_TABLE) {
      if (!field.getType().isInterface() || !values.stream().allMatch(ConstantFields::isFunction)) {
        throw refusal(field, "holds an object that could change");
      }
      mutable = false;
    } else if (depth == 1 && values.stream().allMatch(ConstantFields::isUnmodifiable)) {
      mutable = false;
    }
    if (mutable) {
      requireNeverChanged(field, depth, initializer);
    }
    findings.readsConstantOf(field.getDeclaringClass(), trail);

    List<AbstractInsnNode> building = new ArrayList<>();
    for (List<AbstractInsnNode> statement :
        statements.computeIfAbsent(initializer, InitializerSlices::of)) {
      for (AbstractInsnNode instruction : statement) {
        if (initializer.accesses(instruction, Opcodes.PUTSTATIC, field)
            || (mutable && changedThrough(initializer, instruction, field, depth) != null)) {
          building.addAll(statement);
          break;
        }
      }
    }
    Trail setUp = trail.thenSetUp("the initializer of " + ClassFiles.nameOf(field));
    reachability.add(new Reachability.Task(initializer, building, setUp, field));
    if (depth > 0) {
      requireNoOtherTableChanged(field, initializer, building);
    }
  }

  /** A statement that has two tables in its hands could make one a part or a view of the other. */
  private void requireNoOtherTableChanged(
      Field field, Body initializer, List<AbstractInsnNode> building) {
    for (AbstractInsnNode instruction : building) {
      if (instruction.getOpcode() == Opcodes.GETSTATIC) {
        Field other = initializer.field((FieldInsnNode) instruction);
        int depth = ValueTypes.tableDepth(other.getGenericType());
        if (!other.equals(field)
            && depth != ValueTypes.NOT_A_TABLE
            && changedThrough(initializer, instruction, other, depth) != null) {
          throw refusal(field, "may share state with " + ClassFiles.nameOf(other));
        }
      }
    }
  }

  private void requireNeverChanged(Field field, int depth, Body initializer) {
    if (!Modifier.isPrivate(field.getModifiers())) {
      throw refusal(field, "is not private, so other classes could change its contents");
    }
    for (Class<?> nestmate : classes.nest(field.getDeclaringClass())) {
      for (Body body : classes.bodies(nestmate)) {
        if (body.equals(initializer)) {
          continue;
        }
        for (AbstractInsnNode instruction : body.instructions()) {
          Body culprit = changedThrough(body, instruction, field, depth);
          if (culprit != null) {
            throw refusal(field, culprit.name() + " changes or hands out");
          }
        }
      }
    }
  }

  private @Nullable Body changedThrough(Body body, AbstractInsnNode read, Field field, int depth) {
    return body.accesses(read, Opcodes.GETSTATIC, field)
        ? new TableUses(classes, body, read, depth).changedIn()
        : null;
  }

  private static boolean isFunction(Operand value) {
    return value.isStatelessFunction()
        && value.types().stream()
            .noneMatch(
                type -> Iterable.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type));
  }

  private static boolean isUnmodifiable(Operand value) {
    return value.alwaysComesFrom(
        source ->
            source instanceof MethodInsnNode call
                && makesUnmodifiable(Invocation.of(value.body(), call)));
  }

  private static boolean makesUnmodifiable(Invocation call) {
    return TableUses.isUnmodifiableView(call)
        || call.is(List.class, "of", "copyOf")
        || call.is(Set.class, "of", "copyOf")
        || call.is(Map.class, "of", "ofEntries", "copyOf")
        || call.is(Stream.class, "toList");
  }

  private static void requireFinal(Field field) {
    if (!Modifier.isFinal(field.getModifiers())) {
      throw refusal(field, "is not final");
    }
  }

  private static Unprovable refusal(Field field, String why) {
    return new Unprovable("reads " + ClassFiles.nameOf(field) + ", which " + why);
  }
}
