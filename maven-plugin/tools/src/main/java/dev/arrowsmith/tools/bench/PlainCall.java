package dev.arrowsmith.tools.bench;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.tools.Catalog;
import dev.arrowsmith.tools.input.TrialCall;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * The body of a plain UDF: it unpacks Spark's objects and calls the user's method.
 *
 * <p>It is one composed method handle, which the JIT compiles much as it would handwritten code.
 * Like an instance or a constant in Arrowsmith, it is built once per task.
 */
final class PlainCall implements Serializable {
  static final int MOST_ARGUMENTS = 6;
  private static final long serialVersionUID = 1L;

  private final Recipe recipe;
  private transient @Nullable MethodHandle handle;

  /**
   * @param takesState whether the instance comes with each call, before the arguments
   */
  private record Recipe(
      Class<?> owner,
      Class<?> declaring,
      String name,
      List<Class<?>> types,
      List<Parameter> parameters,
      Map<Integer, @Nullable Object> constants,
      boolean takesState)
      implements Serializable {}

  private PlainCall(Recipe recipe) {
    this.recipe = recipe;
  }

  static PlainCall of(TrialCall call, Method method, boolean takesState) {
    List<Parameter> parameters = call.overload().parameters();
    if (method.getParameterCount() != parameters.size()) {
      throw new NoPlainForm("it takes more than its arguments");
    }
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      if (parameter.isConstant()) {
        String sql =
            "CAST(" + call.constantAt(i) + " AS " + SparkTypes.of(parameter.type()).sql() + ")";
        constants.put(
            i,
            call.spark()
                .sql("SELECT " + (parameter.isVariadic() ? "array(" + sql + ")" : sql))
                .head()
                .get(0));
      }
    }
    if (takesState && parameters.size() - constants.size() == MOST_ARGUMENTS) {
      throw new NoPlainForm("it has too many arguments");
    }
    PlainCall plain =
        new PlainCall(
            new Recipe(
                call.overload().owner(),
                method.getDeclaringClass(),
                method.getName(),
                List.of(method.getParameterTypes()),
                parameters,
                constants,
                takesState));
    // Here, where what cannot be built is reported as such and not as a failed task.
    plain.handle = plain.build();
    return plain;
  }

  @Nullable Object call(
      @Nullable Object a,
      @Nullable Object b,
      @Nullable Object c,
      @Nullable Object d,
      @Nullable Object e,
      @Nullable Object f) {
    if (handle == null) {
      handle = build();
    }
    try {
      return handle.invokeExact(a, b, c, d, e, f);
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
  }

  private MethodHandle build() {
    try {
      Method method =
          recipe
              .declaring()
              .getDeclaredMethod(recipe.name(), recipe.types().toArray(Class<?>[]::new));
      MethodHandle call = Conversions.handle(method);
      if (!Modifier.isStatic(method.getModifiers()) && !recipe.takesState()) {
        call = call.bindTo(Conversions.newInstance(recipe.owner()));
      }
      Type result = Catalog.asSeenBy(recipe.owner(), method, method.getGenericReturnType());
      call = Conversions.toSpark(call.asType(call.type().generic()), result);
      List<Type> types = Catalog.sqlParameterTypes(recipe.owner(), method);
      for (int i = recipe.parameters().size() - 1; i >= 0; i--) {
        call = withArgument(call, i, types.get(i));
      }
      int count = call.type().parameterCount();
      return MethodHandles.dropArguments(
          call, count, Collections.nCopies(MOST_ARGUMENTS - count, Object.class));
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private MethodHandle withArgument(MethodHandle call, int index, Type type)
      throws ReflectiveOperationException {
    int position = index + (recipe.takesState() ? 1 : 0);
    if (recipe.constants().containsKey(index)) {
      Object[] value = {
        Failable.get(() -> Conversions.constant(recipe.constants().get(index), type))
      };
      return MethodHandles.insertArguments(call, position, value);
    }
    MethodHandle converting = Conversions.fromSpark(call, position, type);
    if (recipe.parameters().get(index).isNullable()) {
      return converting;
    }
    MethodHandle isNull =
        MethodHandles.lookup()
            .findStatic(
                Objects.class, "isNull", MethodType.methodType(boolean.class, Object.class));
    return MethodHandles.guardWithTest(
        MethodHandles.dropArguments(isNull, 0, Collections.nCopies(position, Object.class)),
        MethodHandles.empty(call.type()),
        converting);
  }
}
