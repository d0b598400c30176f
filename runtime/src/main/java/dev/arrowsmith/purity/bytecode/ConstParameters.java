package dev.arrowsmith.purity.bytecode;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.xbean.asm9.tree.AnnotationNode;
import org.apache.xbean.asm9.tree.MethodNode;

/** Reads a method's {@code @Const} parameters, and finds what builds their values. */
public final class ConstParameters {
  private static final String CONST = "Ldev/arrowsmith/Const;";

  private ConstParameters() {}

  public static boolean includes(Body function, int parameter) {
    return annotation(function, parameter).isPresent();
  }

  /** The constructors and static methods that may build the parameter from a SQL constant. */
  public static List<Executable> factories(Method method, Body function, int parameter) {
    List<Object> settings = annotation(function, parameter).map(a -> a.values).orElse(List.of());
    int key = settings.indexOf("factory");
    String name = key < 0 ? "" : (String) settings.get(key + 1);
    Class<?> type = method.getParameterTypes()[parameter];
    if (name.isEmpty() && ValueTypes.isSqlValue(method.getGenericParameterTypes()[parameter])) {
      return List.of();
    }
    Stream<Executable> constructors =
        Stream.<Executable>of(type.getDeclaredConstructors())
            .filter(way -> name.isEmpty() || name.equals("new"));
    Stream<Method> methods =
        Stream.of(type.getDeclaredMethods())
            .filter(way -> name.isEmpty() || name.equals(way.getName()))
            .filter(way -> Modifier.isStatic(way.getModifiers()))
            .filter(way -> type.isAssignableFrom(way.getReturnType()));
    return Stream.concat(constructors, methods)
        .filter(way -> isAccessible(way) && way.getParameterCount() == 1)
        .filter(way -> ValueTypes.isSqlValue(way.getGenericParameterTypes()[0]))
        .toList();
  }

  private static boolean isAccessible(Executable way) {
    return ClassFiles.isPlatform(way.getDeclaringClass())
        ? Modifier.isPublic(way.getModifiers())
        : !Modifier.isPrivate(way.getModifiers());
  }

  private static Optional<AnnotationNode> annotation(Body function, int parameter) {
    MethodNode method = function.method();
    return Stream.of(method.visibleParameterAnnotations, method.invisibleParameterAnnotations)
        .filter(all -> all != null && all[parameter] != null)
        .flatMap(all -> all[parameter].stream())
        .filter(annotation -> annotation.desc.equals(CONST))
        .findFirst();
  }
}
