package dev.arrowsmith.purity;

import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;

/** Starts a proof from what the runtime does around a call: its receiver, arguments and result. */
final class Boundary {
  private final ClassFiles classes;
  private final Reachability reachability;
  private final Calls calls;
  private final Uses uses;
  private final Findings findings;
  private final Set<Class<?>> built = new HashSet<>();
  private final Set<Class<?>> takenApart = new HashSet<>();

  Boundary(
      ClassFiles classes, Reachability reachability, Calls calls, Uses uses, Findings findings) {
    this.classes = classes;
    this.reachability = reachability;
    this.calls = calls;
    this.uses = uses;
    this.findings = findings;
  }

  void enter(Method function) {
    Body body = classes.body(function);
    if (body.has(Opcodes.ACC_ABSTRACT)) {
      throw new Unprovable("has no bytecode to analyze");
    }
    reachability.reach(body, Trail.START);
    Trail trail = Trail.START.then(body.name());
    int slot = 0;
    if (!body.has(Opcodes.ACC_STATIC)) {
      findings.attempt(trail, () -> receiver(body.owner(), trail));
      slot++;
    }
    Type[] parameters = Type.getArgumentTypes(function);
    for (int i = 0; i < parameters.length; i++) {
      java.lang.reflect.Type type = function.getGenericParameterTypes()[i];
      findings.attempt(trail, () -> argument(type, trail));
      if (ConstParameters.includes(body, i)) {
        requireUnchanged(type, body, slot, trail);
        for (Executable factory : ConstParameters.factories(function, body, i)) {
          Trail setUp =
              trail.thenSetUp(
                  "the factory of its @Const " + ClassFiles.nameOf(factory.getDeclaringClass()));
          findings.attempt(setUp, () -> build(factory, body, setUp));
        }
      }
      slot += parameters[i].getSize();
    }
    result(function.getGenericReturnType(), trail);
  }

  private void receiver(Class<?> type, Trail trail) {
    ValueTypes.mutableField(type)
        .ifPresent(
            field ->
                findings.obstacle(
                    "has an instance field, "
                        + ClassFiles.nameOf(field)
                        + ", that could change between calls",
                    trail));
    reachability.instantiate(type, trail);
    reachability.reach(classes.body(type, "<init>", "()V"), trail.thenSetUp("its set-up"));
  }

  private void build(Executable factory, Body function, Trail setUp) {
    argument(factory.getGenericParameterTypes()[0], setUp);
    calls.check(Call.to(function, factory), setUp);
  }

  /** A constant argument is built once and seen by many calls. */
  private void requireUnchanged(java.lang.reflect.Type type, Body body, int slot, Trail trail) {
    int depth = ValueTypes.tableDepth(type);
    if (depth == ValueTypes.NOT_A_TABLE
        || uses.of(body, body.flow().parameter(slot), depth).changedIn() != null) {
      findings.obstacle("could change its @Const " + type.getTypeName() + " between calls", trail);
    }
  }

  private void argument(java.lang.reflect.Type type, Trail trail) {
    if (type instanceof Class<?> plain) {
      argumentOfClass(plain, trail);
    } else if (type instanceof GenericArrayType array) {
      argument(array.getGenericComponentType(), trail);
    } else if (type instanceof ParameterizedType generic
        && (generic.getRawType().equals(List.class) || generic.getRawType().equals(Map.class))) {
      for (java.lang.reflect.Type element : generic.getActualTypeArguments()) {
        if (element instanceof GenericArrayType
            || (element instanceof Class<?> plain && !ValueTypes.isPlain(plain))) {
          findings.mayHashByIdentity();
        }
        findings.keys().hide(element instanceof Class<?> plain ? plain : List.class);
        argument(element, trail);
      }
    } else {
      throw notAValue(type);
    }
  }

  private void argumentOfClass(Class<?> type, Trail trail) {
    if (type.isArray()) {
      argumentOfClass(type.getComponentType(), trail);
    } else if (!ValueTypes.isImmutablePlatformType(type)
        && !ValueTypes.isUtf8View(type)
        && built.add(type)) {
      reachability.instantiate(type, trail);
      if (type.isRecord()) {
        reachability.reach(classes.canonicalConstructor(type), trail);
        for (RecordComponent component : type.getRecordComponents()) {
          argument(component.getGenericType(), trail);
        }
      } else if (!type.isEnum()) {
        throw notAValue(type);
      }
    }
  }

  private void result(java.lang.reflect.Type type, Trail trail) {
    if (type instanceof GenericArrayType array) {
      result(array.getGenericComponentType(), trail);
    } else if (type instanceof WildcardType wildcard) {
      result(wildcard.getUpperBounds()[0], trail);
    } else if (type instanceof ParameterizedType generic) {
      result(generic.getRawType(), trail);
      Arrays.stream(generic.getActualTypeArguments()).forEach(element -> result(element, trail));
    } else if (type instanceof Class<?> plain && plain.isArray()) {
      result(plain.getComponentType(), trail);
    } else if (type instanceof Class<?> plain && plain.isRecord() && takenApart.add(plain)) {
      for (RecordComponent component : plain.getRecordComponents()) {
        reachability.reach(classes.body(component.getAccessor()), trail);
        result(component.getGenericType(), trail);
      }
    }
  }

  private static Unprovable notAValue(java.lang.reflect.Type type) {
    return new Unprovable("takes a " + type.getTypeName() + ", which is not a SQL value");
  }
}
